// Links a summary sentence to its passages in the source, and a source sentence to the sentences citing it.
// The URL holds the selection: `sentence` for a summary sentence, `passage` for a source sentence.
import { describePassage, describeUses, reveal } from "./locator.js";
import { blocksAt, markSpans, offsetAt, unwrap } from "./marks.js";
import { showPage, toggle } from "./pages.js";
import { articleOf, isStacked, loadSpans, watchParts } from "./parts.js";
import { showUses, sourceSentenceAt } from "./uses.js";

const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const pane = () => byId("source-text");
const numbersOf = (id) => id.split("-").map(Number);

const asked = new URLSearchParams(location.search);
let selection = { sentence: asked.get("sentence"), passage: asked.get("passage") };
let passages = [];
let current = null;

const selectedSentence = () => byId(selection.sentence)?.closest(".sentence");

/** Gives false if the text could not be loaded, or something else was selected meanwhile. */
function select(next) {
  selection = next;
  current = null;
  const address = new URL(location);
  for (const name of ["sentence", "passage"]) {
    if (next[name]) address.searchParams.set(name, next[name]);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
  return loadAndDraw();
}

const spanAt = (position, offset) => ({ document: position, start: offset, end: offset + 1 });

async function loadAndDraw() {
  const [drawing, sentence] = [selection, selectedSentence()];
  const passage = selection.passage ? [spanAt(...numbersOf(selection.passage))] : [];
  const isLoaded = await loadSpans(sentence ? JSON.parse(sentence.dataset.spans) : passage);
  if (drawing !== selection) return false;
  draw();
  return isLoaded;
}

function draw() {
  unwrap(pane().querySelectorAll("mark:not(.found)"));
  const sentence = selectedSentence();
  const source = selection.passage && sourceSentenceAt(...numbersOf(selection.passage));
  const lit = new Set([...(sentence ? [sentence] : (source?.users ?? []))].map(({ id }) => id));
  for (const each of all(".sentence")) {
    each.setAttribute("aria-pressed", each === sentence);
    each.classList.toggle("uses", !sentence && lit.has(each.id));
  }
  for (const tick of all(".strip rect")) tick.classList.toggle("lit", lit.has(tick.dataset.goesTo));

  passages = markSpans(sentence ? JSON.parse(sentence.dataset.spans) : source ? [source] : []);
  if (!sentence) showPage(null);
  if (!passages.length) byId("locator").hidden = true;
  else if (sentence) step(0);
  else describeUses(source, Boolean(selection.link));
}

function step(by) {
  // It opens at the passage that gave the sentence most words, and not at one that only gave it a name.
  current ??= passages.reduce((best, { shared }, index) => (shared > passages[best].shared ? index : best), 0);
  current = (current + by) % passages.length;
  passages.forEach(({ marks }, index) => marks.forEach((mark) => mark.classList.toggle("current", index === current)));
  describePassage(passages, current);
}

const revealPassage = () => showPage(selectedSentence() && passages[current]) || reveal(passages[current ?? 0].marks[0]);

/** Choosing the selected sentence again goes on to its next passage. */
async function followSentence(sentence) {
  if (sentence === selectedSentence() && passages.length && passages.every(({ marks }) => marks.length)) step(1);
  else if (!(await select({ sentence: sentence.id }))) return;
  if (!passages.length) return;
  if (isStacked()) byId(passages.length > 1 ? "locator-next" : "locator-back").focus({ preventScroll: true });
  else for (const shown of [sentence.nextElementSibling, sentence]) shown.scrollIntoView({ block: "nearest" });
  revealPassage();
}

async function followSource(position, offset) {
  const source = offset === null ? null : sourceSentenceAt(position, offset);
  if (!source) return;
  await select({ passage: source.id });
  if (!isStacked()) [...source.users][0]?.scrollIntoView({ block: "nearest" });
}

/** Follows a link in a digest's list of the sources that back a sentence or give a figure. */
async function followLink(link) {
  if (!(await select({ passage: link.dataset.source, link })) || !passages.length) return;
  if (isStacked()) byId("locator-back").focus({ preventScroll: true });
  reveal(passages[0].marks[0]);
}

function goTo(element) {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: isStacked() ? "center" : "nearest" });
}

async function goToSentence(sentence) {
  if ((await select({ sentence: sentence.id })) && !isStacked()) revealPassage();
  goTo(sentence);
}

async function goToSection(position, offset) {
  if (!(await loadSpans([spanAt(position, offset)]))) return;
  reveal(blocksAt({ document: position, start: offset, end: Infinity })[0], 0.1);
  if (isStacked()) pane().focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const { target, clientX, clientY } = event;
  const near = (selector) => target.closest(selector);
  // Dragging over text to copy it is not a request to go elsewhere.
  if (!getSelection().isCollapsed && near(".sentence, #source-text")?.contains(getSelection().anchorNode)) return;
  if (near("[data-source]") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    followLink(near("[data-source]"));
  } else if (near(".sentence")) followSentence(near(".sentence"));
  else if (near(".used")) followSource(...numbersOf(near(".used").dataset.passage));
  else if (near("[data-start]")) {
    followSource(Number(near("article").dataset.document), offsetAt(near("[data-start]"), clientX, clientY));
  } else if (near("[data-goes-to]")) goToSentence(byId(target.dataset.goesTo));
  else if (near("[data-gap]")) goToSection(...numbersOf(near("[data-gap]").dataset.gap));
  else if (target.id === "locator-back") goTo(selectedSentence() ?? selection.link);
  else if (target.id === "locator-next") {
    step(1);
    revealPassage();
  } else if (target.id === "page-toggle") {
    toggle();
    revealPassage();
  }
});

document.addEventListener("keydown", async (event) => {
  const { target, key } = event;
  if (target.matches(".sentence, .used") && ["Enter", " "].includes(key)) {
    event.preventDefault();
    if (target.matches(".sentence")) return followSentence(target);
    await followSource(...numbersOf(target.dataset.passage));
    byId("locator-users").firstChild.focus({ preventScroll: true });
  } else if (key === "Escape" && passages.length && !target.closest("#find") && !document.querySelector(":popover-open")) {
    const origin = selectedSentence() ?? selection.link ?? byId(`passage-${selection.passage}`);
    select({});
    goTo(origin);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "document-choice") reveal(articleOf(target.value).firstElementChild, 0.02);
});

async function refresh() {
  if (!pane()) return false;
  watchParts();
  showUses(pane());
  return loadAndDraw();
}

document.addEventListener("part:loaded", () => {
  showUses(pane());
  if (passages.some(({ marks }) => !marks.length) || (selection.passage && !passages.length)) draw();
});

// An update replaces the unfinished columns, and may or may not keep the selected sentence.
let gapsWereOpen = false;
document.addEventListener("htmx:beforeSwap", () => (gapsWereOpen = byId("gaps")?.open));
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "summaries") return;
  if (gapsWereOpen) byId("gaps")?.setAttribute("open", "");
  refresh();
});

if ((await refresh()) && passages.length) {
  revealPassage();
  if (!isStacked()) selectedSentence()?.scrollIntoView({ block: "center" });
}
