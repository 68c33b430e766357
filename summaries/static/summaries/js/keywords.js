// Marks the chosen keyword, topic or headline in the text, and steps through its places.
import { reveal } from "./locator.js";
import { unwrap, wrapSpan } from "./marks.js";
import { loadSpans } from "./parts.js";

const byId = (id) => document.getElementById(id);
const STEPS = { ArrowRight: 1, ArrowLeft: -1 };

let chosen = null;
let places = [];
let current = 0;

const unmark = () => unwrap(byId("source-text").querySelectorAll("mark:not(.found)"));

function clear() {
  unmark();
  chosen?.setAttribute("aria-pressed", "false");
  [chosen, places, current] = [null, [], 0];
  byId("locator").hidden = true;
}

function choose(button) {
  clear();
  chosen = button;
  button.setAttribute("aria-pressed", "true");
  places = button.dataset.places.split(" ").map((place) => {
    const [start, end] = place.split("-").map(Number);
    return { document: 0, start, end };
  });
  byId("locator").hidden = false;
  byId("locator-previous").hidden = byId("locator-next").hidden = places.length < 2;
  step(0);
}

/** Marks the places in the parts that are loaded, and returns the marks of the current one. */
function draw() {
  unmark();
  const marks = places.map((place) => wrapSpan(place, "mark"))[current] ?? [];
  for (const mark of marks) mark.classList.add("current");
  return marks;
}

async function step(by) {
  current = (current + by + places.length) % places.length;
  const place = places[current];
  if (!(await loadSpans([place])) || place !== places[current]) return;
  const { name, count } = chosen.dataset;
  const total = Number(count) > places.length ? `the first ${places.length} (${Number(count).toLocaleString("en")} in all)` : places.length;
  byId("locator-place").textContent = count ? `${name}: ${current + 1} of ${total}` : name;
  reveal(draw()[0]);
}

function goBack() {
  chosen.focus();
  chosen.scrollIntoView({ block: "center" });
}

// On the document, since the panel is replaced when its job ends.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-places]");
  if (button && button === chosen) clear();
  else if (button) choose(button);
});

document.addEventListener("keydown", (event) => {
  const isOurs = chosen && event.target.closest(".analysis, #locator");
  if (!isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in STEPS) {
    event.preventDefault();
    step(STEPS[event.key]);
  } else if (event.key === "Escape") {
    goBack();
    clear();
  }
});

byId("locator-previous").addEventListener("click", () => step(-1));
byId("locator-next").addEventListener("click", () => step(1));
byId("locator-back").addEventListener("click", goBack);
document.addEventListener("part:loaded", draw);
byId("linked-passage")?.click();
