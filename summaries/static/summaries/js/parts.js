// Loads the parts of a long source as they come into view, or are jumped to. Each new one sends "part:loaded".
import { ask } from "./ask.js";

const LINE_REM = 1.7;
const pane = () => document.getElementById("source-text");
const loading = new WeakMap();

/** On a narrow screen the source is below the summaries, and the whole page scrolls. */
export const isStacked = () => getComputedStyle(pane()).overflowY === "visible";

export const articleOf = (position) => pane().querySelector(`[data-document="${position}"]`);

export function partsAt({ document: position, start, end }) {
  const parts = articleOf(position)?.querySelectorAll(":scope > .part") ?? [];
  return [...parts].filter(({ dataset }) => Number(dataset.from) < end && start < Number(dataset.to));
}

/** False if a part could not be had, in which case it says why and is scrolled to. */
export async function loadSpans(spans) {
  const waiting = spans.flatMap(partsAt).filter((part) => part.dataset.lines);
  await Promise.all(waiting.map(load));
  const failed = waiting.find((part) => part.dataset.lines);
  failed?.scrollIntoView({ block: "start" });
  return !failed;
}

function load(part) {
  if (!loading.has(part)) loading.set(part, fill(part));
  return loading.get(part);
}

async function fill(part) {
  const { from: start, to: end } = part.dataset;
  const sent = document.createElement("template");
  try {
    const response = await ask(`${part.parentNode.dataset.address}?${new URLSearchParams({ start, end })}`, {}, "This document");
    sent.innerHTML = await response.text();
  } catch ({ message }) {
    loading.delete(part);
    const again = Object.assign(document.createElement("button"), { className: "button", textContent: "Load this part" });
    again.addEventListener("click", () => load(part));
    const notice = Object.assign(document.createElement("p"), { className: "notice warning", textContent: `${message} ` });
    notice.append(again);
    return part.replaceChildren(notice);
  }
  keepingPlace(part, () => {
    part.replaceChildren(...sent.content.firstChild.childNodes);
    part.dataset.sentences = sent.content.firstChild.dataset.sentences;
    delete part.dataset.lines;
    part.style.minHeight = "";
    part.dispatchEvent(new Event("part:loaded", { bubbles: true }));
  });
}

/** A part's height was only guessed, and what is being read below it must not move. */
function keepingPlace(part, change) {
  const view = isStacked() ? { top: 0, bottom: innerHeight } : pane().getBoundingClientRect();
  const before = part.getBoundingClientRect();
  const scroller = isStacked() ? document.scrollingElement : pane();
  change();
  if (before.top < view.top && before.bottom < view.bottom) scroller.scrollBy(0, part.getBoundingClientRect().bottom - before.bottom);
}

// After a pause, so that dragging the scroll bar does not load everything that it passes.
const timers = new WeakMap();
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    clearTimeout(timers.get(target));
    if (isIntersecting) timers.set(target, setTimeout(load, 60, target));
  }
}, { rootMargin: "1000px", scrollMargin: "1000px" });

export function watchParts() {
  for (const part of document.querySelectorAll(".part[data-lines]")) {
    part.style.minHeight = `${part.dataset.lines * LINE_REM}rem`;
    observer.observe(part);
  }
}

watchParts();
