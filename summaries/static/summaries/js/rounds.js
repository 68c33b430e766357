// The trace sits at the foot of the summaries, where unfolding it would happen out of sight.

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".rounds[open]")) target.scrollIntoView({ block: "nearest" });
  },
  { capture: true }, // the event does not bubble
);
