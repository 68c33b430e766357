// Marks spans of the source. Offsets count code points, as Python does; the DOM counts UTF-16 units.

export const articleOf = (pane, position) => pane.querySelector(`[data-document="${position}"]`);

export function unwrap(elements) {
  for (const element of elements) {
    const parent = element.parentNode;
    element.replaceWith(...element.childNodes);
    parent.normalize();
  }
}

/** Returns the separate passages in reading order, each a span with its `marks`. */
export function markSpans(pane, spans) {
  return mergeOverlaps(spans).map((span) => ({ ...span, marks: wrapSpan(pane, span, "mark") }));
}

/** Returns the new elements: several where the span crosses a block, a page or another mark. */
export function wrapSpan(pane, span, tag) {
  return blocksOf(articleOf(pane, span.document))
    .filter(({ start, end }) => start < span.end && span.start < end)
    .flatMap(({ element }) => wrapInBlock(element, span, tag));
}

const knownBlocks = new WeakMap();

export function blocksOf(article) {
  if (!knownBlocks.has(article)) {
    const measure = (element) => ({ element, start: Number(element.dataset.start), end: Number(element.dataset.end) });
    knownBlocks.set(article, [...article.querySelectorAll("[data-start]")].map(measure));
  }
  return knownBlocks.get(article);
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
