"""The numbers in the margin of a manuscript, a bill or a pleading."""

from collections import defaultdict

from workers.readers.line_breaks import are_line_numbers

from .layout import Line, Page, Span, group_rows


def drop_line_numbers(page: Page) -> None:
    columns: dict[int, list[tuple[Span, str]]] = defaultdict(list)
    for row in group_rows(page.lines):
        spans = [span for line in row for span in line.spans]
        for place, span in enumerate(spans):
            if (
                span.text.strip().isdecimal()
                and len(span.text) < 6
                and not span.cell
                and _stands_apart(spans, place)
            ):
                beside = "".join(one.text for one in spans[place + 1 :] or spans[:place]).strip()
                near = next((x for x in columns if abs(x - span.right) < 1.5 * span.size), round(span.right))
                columns[near].append((span, beside))
    dropped = {
        id(span)
        for numbers in columns.values()
        if are_line_numbers([(int(span.text), beside) for span, beside in numbers])
        for span, _ in numbers
    }
    if dropped:
        kept = ([span for span in line.spans if id(span) not in dropped] for line in page.lines)
        page.lines = [Line.of(spans) for spans in kept if spans]


def _stands_apart(spans: list[Span], place: int) -> bool:
    span = spans[place]
    gaps = [span.left - one.right for one in spans[:place][-1:]] + [
        one.left - span.right for one in spans[place + 1 :][:1]
    ]
    return all(gap > 0.4 * span.size for gap in gaps)
