// Shows a cited passage on the PDF's own page, in place of the text as read.
import { ask } from "./ask.js";
import { isStacked } from "./parts.js";

const byId = (id) => document.getElementById(id);
const ZOOMS = [1, 1.5, 2, 3];
let zoom = 0; // an index into those
let mark = null;
let choice = null; // the reader's. Until they choose, a narrow screen gets the text, since a page is too small there
let latest = 0;

const wantsPage = () => choice ?? !isStacked();

export function toggle() {
  choice = byId("page-view").hidden;
}

export function showText() {
  latest++;
  if (!byId("page-view")) return;
  byId("page-view").hidden = byId("page-zoom").hidden = true;
  byId("source-text").hidden = false;
  byId("page-toggle").textContent = "Show the original page";
}

/** Offers the page of this passage, if it has one. Returns whether that is being shown. */
export function showPage(passage) {
  const pages = passage?.pages ?? [];
  byId("page-toggle").hidden = !pages.length;
  if (!pages.length || !wantsPage()) {
    showText();
    return false;
  }
  byId("source-text").hidden = true;
  byId("page-view").hidden = byId("page-zoom").hidden = false;
  mark = null;
  zoomBy(0);
  byId("page-toggle").textContent = "Show the text";
  fill(byId("page-view"), pages, ++latest);
  return true;
}

async function fill(view, pages, turn) {
  view.replaceChildren(caption(`Drawing page ${pages[0].number}…`));
  try {
    const drawn = await Promise.all(pages.map(draw));
    if (turn !== latest) return;
    view.replaceChildren(...drawn.flatMap(({ label, canvas }) => [caption(label), canvas]));
    mark = drawn.find(({ top }) => top !== null) ?? { ...drawn[0], top: 0 };
    scrollToMark();
  } catch ({ message }) {
    if (turn === latest) view.replaceChildren(caption(`${message} Choose “Show the text”.`));
  }
}

function scrollToMark() {
  const [view, { canvas, left, top }] = [byId("page-view"), mark];
  const down = canvas.offsetTop + canvas.offsetHeight * top;
  view.scrollLeft = canvas.offsetWidth * left - view.clientWidth / 10;
  if (isStacked()) scrollBy(0, view.getBoundingClientRect().top + down - innerHeight / 3);
  else view.scrollTop = down - view.clientHeight / 3;
}

function zoomBy(steps) {
  zoom = Math.min(Math.max(zoom + steps, 0), ZOOMS.length - 1);
  byId("page-view").style.setProperty("--zoom", ZOOMS[zoom]);
  byId("page-scale").textContent = `${100 * ZOOMS[zoom]}%`;
  // Not `disabled`, which would drop the focus.
  for (const button of byId("page-zoom").querySelectorAll("button")) button.ariaDisabled = !ZOOMS[zoom + Number(button.dataset.zoom)];
  if (mark) scrollToMark();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-zoom]")) zoomBy(Number(target.dataset.zoom));
});

async function draw({ number, address }) {
  const response = await ask(address, {}, "This document");
  const picture = await createImageBitmap(await response.blob());
  const top = response.headers.has("Mark-Top") ? Number(response.headers.get("Mark-Top")) : null;
  const label = `Page ${number}${top === null ? ". The passage could not be marked on it: “Show the text” has it." : ", with the passage marked"}`;
  const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height, role: "img", ariaLabel: label });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  return { label, canvas, top, left: Number(response.headers.get("Mark-Left")) };
}

const caption = (text) => Object.assign(document.createElement("p"), { className: "hint", textContent: text });
