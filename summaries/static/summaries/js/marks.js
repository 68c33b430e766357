// Marks spans of the source. Offsets count code points, as Python does; the DOM counts UTF-16 units.

export function clearMarks(pane) {
  for (const mark of pane.querySelectorAll("mark")) {
    const block = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    block.normalize();
  }
}

/** Returns the separate passages in reading order, each with its `marks` and its `place`. */
export function markSpans(pane, spans) {
  return mergeOverlaps(spans).map((span) => {
    const blocks = pane.querySelectorAll(`[data-document="${span.document}"] [data-start]`);
    const marks = [...blocks]
      .filter(({ dataset }) => Number(dataset.start) < span.end && span.start < Number(dataset.end))
      .flatMap((block) => markBlock(block, span));
    return { marks, place: span.place };
  });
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

function markBlock(block, span) {
  const ranges = [];
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  let offset = Number(block.dataset.start);
  while (walker.nextNode()) {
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
    const mark = document.createElement("mark");
    range.surroundContents(mark);
    return mark;
  });
}
