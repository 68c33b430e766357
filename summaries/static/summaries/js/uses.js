// Which summary sentences use each source sentence. A source sentence's id is "DOCUMENT-START".
import { unwrap, wrapSpan } from "./marks.js";
import { partsAt } from "./parts.js";

const knownBounds = new WeakMap();
const drawn = new WeakMap(); // by part, what its underlines show
let uses = new Map();

function sentencesOf(part) {
  if (!part.dataset.sentences) return []; // not loaded yet
  if (!knownBounds.has(part)) knownBounds.set(part, JSON.parse(part.dataset.sentences));
  return knownBounds.get(part);
}

const describe = (position, [start, end]) => ({ id: `${position}-${start}`, document: position, start, end });

export const letterOf = (sentence) => sentence.closest(".column").dataset.letter;

/** The source sentence at an offset. If it is used, with its `users`, `place` and `link`. */
export function sourceSentenceAt(position, offset) {
  const near = partsAt({ document: position, start: offset - 1, end: offset + 1 }).flatMap(sentencesOf);
  const bounds = near.findLast(([start, end]) => start <= offset && offset <= end);
  if (!bounds) return null;
  const sentence = describe(position, bounds);
  return uses.get(sentence.id) ?? { ...sentence, users: new Set() };
}

/** Underlines the cited source sentences, and adds them to the tab order. */
export function showUses(pane) {
  uses = new Map();
  const byPart = new Map([...pane.querySelectorAll(".part[data-sentences]")].map((part) => [part, new Set()]));
  for (const user of document.querySelectorAll(".sentence")) {
    for (const span of JSON.parse(user.dataset.spans)) {
      for (const part of partsAt(span)) {
        for (const bounds of sentencesOf(part).filter(([start, end]) => start < span.end && span.start < end)) {
          const sentence = { ...span, ...describe(span.document, bounds), users: new Set() };
          if (!uses.has(sentence.id)) uses.set(sentence.id, sentence);
          uses.get(sentence.id).users.add(user);
          byPart.get(part).add(uses.get(sentence.id));
        }
      }
    }
  }
  for (const [part, own] of byPart) underline(part, [...own]);
}

function underline(part, own) {
  const lettersOf = ({ users }) => [...new Set([...users].map(letterOf))].join(" ");
  const signature = own.map((use) => use.id + lettersOf(use)).join();
  if (signature === drawn.get(part)) return; // so that an update of progress does not take the focus away
  drawn.set(part, signature);

  unwrap(part.querySelectorAll(".used"));
  for (const use of own) {
    const [start, end] = [Math.max(use.start, part.dataset.from), Math.min(use.end, part.dataset.to)];
    const pieces = wrapSpan({ ...use, start, end }, "span");
    for (const piece of pieces) {
      piece.className = "used";
      piece.dataset.passage = use.id;
    }
    if (start === use.start) Object.assign(pieces[0], { id: `passage-${use.id}`, tabIndex: 0, role: "button" });
    if (end === use.end) pieces.at(-1).dataset.letters = lettersOf(use);
  }
}
