// Marks spans of the source. Offsets count code points, as Python does; the DOM counts UTF-16 units.
import { partsAt } from "./parts.js";

export function unwrap(elements) {
  for (const element of elements) {
    const parent = element.parentNode;
    element.replaceWith(...element.childNodes);
    parent.normalize();
  }
}

/** Returns the separate passages in reading order, each a span with its `marks`. */
export function markSpans(spans) {
  return mergeOverlaps(spans).map((span) => ({ ...span, marks: wrapSpan(span, "mark") }));
}

/** Returns the new elements: several where the span crosses a block or another mark, none in a part not loaded. */
export function wrapSpan(span, tag) {
  return blocksAt(span).flatMap((block) => wrapInBlock(block, span, tag));
}

export function blocksAt(span) {
  return partsAt(span)
    .flatMap((part) => [...part.querySelectorAll("[data-start]")])
    .filter(({ dataset }) => Number(dataset.start) < span.end && span.start < Number(dataset.end));
}

/** The offset of the character under the pointer, or null. */
export function offsetAt(block, x, y) {
  const position = document.caretPositionFromPoint?.(x, y);
  const caret = position ? null : document.caretRangeFromPoint(x, y);
  const node = position?.offsetNode ?? caret?.startContainer;
  if (!node || !block.contains(node)) return null;
  const before = new Range();
  before.setStart(block, 0);
  before.setEnd(node, position?.offset ?? caret.startOffset);
  return Number(block.dataset.start) + [...before.toString()].length;
}

function mergeOverlaps(spans) {
  const merged = [];
  for (const span of [...spans].sort((a, b) => a.document - b.document || a.start - b.start)) {
    const last = merged.at(-1);
    if (last?.document === span.document && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

function wrapInBlock(block, span, tag) {
  const ranges = [];
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  let offset = Number(block.dataset.start);
  while (offset < span.end && walker.nextNode()) {
    const node = walker.currentNode;
    const points = [...node.data];
    const from = Math.max(span.start - offset, 0);
    const to = Math.min(span.end - offset, points.length);
    if (from < to) {
      const range = new Range();
      range.setStart(node, points.slice(0, from).join("").length);
      range.setEnd(node, points.slice(0, to).join("").length);
      ranges.push(range);
    }
    offset += points.length;
  }
  return ranges.map((range) => {
    const wrapper = document.createElement(tag);
    range.surroundContents(wrapper);
    return wrapper;
  });
}
