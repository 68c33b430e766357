// Leads from a summary sentence to its passages in the source, and back.
import { clearMarks, markSpans } from "./marks.js";

const byId = (id) => document.getElementById(id);

let selectedId = null;
let passages = [];
let current = 0;

function select(sentence) {
  byId(selectedId)?.setAttribute("aria-pressed", "false");
  clearMarks(byId("source-text"));
  selectedId = sentence?.id ?? null;
  byId("locator").hidden = !sentence;
  if (!sentence) return;
  sentence.setAttribute("aria-pressed", "true");
  passages = markSpans(byId("source-text"), JSON.parse(sentence.dataset.spans));
  byId("locator-next").hidden = passages.length < 2;
  show(0);
}

function show(index) {
  current = index % passages.length;
  const { marks, place } = passages[current];
  const passage = passages.length > 1 ? `Passage ${current + 1} of ${passages.length}` : "Source marked";
  byId("locator-place").textContent = place ? `${passage}, ${place}` : passage;
  for (const mark of passages.flatMap((passage) => passage.marks)) {
    mark.classList.toggle("current", marks.includes(mark));
  }
  scrollToMark(marks[0]);
}

function scrollToMark(mark) {
  const pane = byId("source-text");
  if (getComputedStyle(pane).overflowY === "visible") {
    // On a narrow screen the source is below the summary, so the keyboard has to follow.
    byId(passages.length > 1 ? "locator-next" : "locator-back").focus({ preventScroll: true });
    mark.scrollIntoView({ block: "center" });
  } else {
    const below = mark.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    pane.scrollBy({ top: below - pane.clientHeight / 3 });
  }
}

function backToSummary() {
  const sentence = byId(selectedId);
  sentence.focus({ preventScroll: true });
  sentence.scrollIntoView({ block: "center" });
}

document.addEventListener("click", ({ target }) => {
  const sentence = target.closest(".sentence");
  // Dragging over a sentence to copy it is not a request to go elsewhere.
  const isCopying = sentence?.contains(getSelection().anchorNode) && !getSelection().isCollapsed;
  if (sentence && !isCopying) select(sentence);
  if (target.id === "locator-next") show(current + 1);
  if (target.id === "locator-back") backToSummary();
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".sentence") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    select(event.target);
  } else if (event.key === "Escape" && selectedId) {
    backToSummary();
    select(null);
  }
});

// A newer draft replaces the summaries, and may or may not keep the selected sentence.
document.addEventListener("htmx:afterSwap", () => {
  if (byId(selectedId)) byId(selectedId).setAttribute("aria-pressed", "true");
  else if (selectedId) select(null);
});
