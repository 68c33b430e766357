// Which summary sentences use each source sentence. A source sentence's id is "DOCUMENT-START".
import { articleOf, unwrap, wrapSpan } from "./marks.js";

const knownBounds = new WeakMap();
let uses = new Map();
let signature = "";

function sentencesOf(article) {
  if (!knownBounds.has(article)) knownBounds.set(article, JSON.parse(article.dataset.sentences));
  return knownBounds.get(article);
}

const describe = (position, [start, end]) => ({ id: `${position}-${start}`, document: position, start, end });

export const letterOf = (sentence) => sentence.closest(".column").dataset.letter;

/** The source sentence at an offset. If it is used, with its `users`, `place` and `link`. */
export function sourceSentenceAt(pane, position, offset) {
  const article = articleOf(pane, position);
  const bounds = article && sentencesOf(article).findLast(([start, end]) => start <= offset && offset <= end);
  if (!bounds) return null;
  const sentence = describe(position, bounds);
  return uses.get(sentence.id) ?? { ...sentence, users: new Set() };
}

/** Underlines the cited source sentences, and adds them to the tab order. */
export function showUses(pane) {
  uses = new Map();
  for (const user of document.querySelectorAll(".sentence")) {
    for (const span of JSON.parse(user.dataset.spans)) {
      for (const bounds of sentencesOf(articleOf(pane, span.document))) {
        if (bounds[0] >= span.end) break;
        if (bounds[1] <= span.start) continue;
        const sentence = { ...span, ...describe(span.document, bounds), users: new Set() };
        if (!uses.has(sentence.id)) uses.set(sentence.id, sentence);
        uses.get(sentence.id).users.add(user);
      }
    }
  }
  const lettersOf = ({ users }) => [...new Set([...users].map(letterOf))].join(" ");
  const previous = signature;
  signature = [...uses.values()].map((use) => use.id + lettersOf(use)).join();
  if (signature === previous) return; // so that an update of progress does not take the focus away

  unwrap(pane.querySelectorAll(".used"));
  for (const use of uses.values()) {
    const parts = wrapSpan(pane, use, "span");
    for (const part of parts) {
      part.className = "used";
      part.dataset.passage = use.id;
    }
    Object.assign(parts[0], { id: `passage-${use.id}`, tabIndex: 0, role: "button" });
    parts.at(-1).dataset.letters = lettersOf(use);
  }
}
