"""The lines of one page, grouped into paragraphs by spacing, indents and type."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from summaries.core.document import BlockKind
from summaries.core.words import WIDE, is_finished
from workers.engine.text.boxes import ANY_BOX
from workers.engine.text.draft import DraftBlock
from workers.readers.line_breaks import DANGLING

from .columns import flows
from .layout import Line, Page, group_rows, merge, usual_size
from .marks import line_text

BULLET = re.compile(r"[•◦▪▫■●○‣⁃∙·►▶➢➤✓✔❖◆\ue000-\uf8ff\x00-\x1f\x7f\ufffd]\s*|[-–*o]\s+")
ENUMERATOR = re.compile(
    r"\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)]\s|\[\d+\]\s|[(（]?[\d一二三四五六七八九十]+[、）]"
)
CAPTION = re.compile(
    r"(?i:figure|fig\.|table|example(?= \d+-)|abbildung|tabelle|图|表)\s?[A-Z]?\d+(?:[.-]\d+)*[:.]?\s[^a-z]"
)
_FIGURE = re.compile(r"[-−+(]?[$€£]?\d(?:[\d.,]*\d)?[%)]?")
_FULLEST_SLIDE = 1_000  # characters
LEADER = re.compile(r"(?:\. ?){5}\s*\w{1,5}$")


@dataclass(slots=True)
class TextLine:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    monospace: bool
    tabular: bool
    label: str
    full: bool = True  # the next word would not have fitted
    table: list[DraftBlock] = field(default_factory=list)


@dataclass(slots=True)
class Paragraph:
    rows: list[TextLine]
    flow: tuple[int, int]  # page, and column within it
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int = 0
    cited: bool = False  # opens with a mark that the page's text also carries

    @property
    def text(self) -> str:
        return " ".join(row.text for row in self.rows)

    @property
    def size(self) -> float:
        return self.rows[0].size

    @property
    def finished(self) -> bool:
        return is_finished(self.rows[-1].text)


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= 0.07 * max(first, second)


def page_paragraphs(page: Page) -> list[Paragraph]:
    columns = [[merge(row) for row in group_rows(flow)] for flow in flows(page.lines)]
    lines = [line for column in columns for line in column if not line.table]
    texts = [line_text(line) for line in lines]
    raised = {text.label for text in texts if text.label}
    small = 0.93 * usual_size(span for line in lines for span in line.spans)
    # Many footnotes open with a number that is not raised.
    level = {
        line.baseline: first
        for line, text in zip(lines, texts, strict=True)
        if not raised and line.baseline > 0.6 * page.height and line.size < small
        if (first := text.text.partition(" ")[0].rstrip(".")) and not first.isalpha()
    }
    notes = raised | set(level.values())
    cited = {mark for line in lines for mark in line_text(line, notes).marks}
    flows_of_rows = [[_row(line, page, notes) for line in column] for column in columns]
    for row in (row for rows in flows_of_rows for row in rows):
        if (first := level.get(row.baseline, "")) in cited and row.text.startswith(first):
            row.label = first
    pitches = _pitches(flows_of_rows)
    # On a slide, the longest point is no sign of where lines wrap.
    is_slide = page.width > 1.2 * page.height and page.length < _FULLEST_SLIDE
    paragraphs = []
    for index, rows in enumerate(flows_of_rows):
        for run in _runs([row for row in rows if row.text], pitches):
            for group in _split(
                run, max(row.right for row in rows), page.width * (is_slide and _are_points(run))
            ):
                paragraphs.append(Paragraph(group, (page.number, index), cited=group[0].label in cited))
    for picture in sorted(page.pictures, key=lambda one: one.baseline):
        _insert_picture(paragraphs, picture, page.number)
    if page.sideways:
        row = TextLine(page.sideways, page.number, 0, 0, 0, 0, False, False, True, "")
        paragraphs.append(Paragraph([row], (page.number, len(columns))))
    return paragraphs


def _insert_picture(paragraphs: list[Paragraph], picture: Line, page: int) -> None:
    """After the paragraph above it, so that it cuts no sentence that flows around it."""
    above = [
        (row.baseline, at)
        for at, paragraph in enumerate(paragraphs, 1)
        for row in paragraph.rows
        if row.baseline < picture.baseline and row.left < picture.right and row.right > picture.left
    ]
    place = picture.left, picture.right, picture.baseline
    row = TextLine(picture.plain, page, *place, 0, False, False, True, "", table=picture.table)
    _, at = max(above, default=(0, 0))
    paragraphs.insert(at, Paragraph([row], paragraphs[at - 1].flow if at else (page, 0)))


def _row(line: Line, page: Page, notes: set[str]) -> TextLine:
    text, label, _ = line_text(line, notes)
    return TextLine(
        text=line.plain if line.table else text,
        page=page.number,
        left=line.left,
        right=line.right,
        baseline=line.baseline,
        size=_type_size(line),
        bold=sum(len(span.text) for span in line.spans if span.bold) > 0.9 * line.length,
        monospace=sum(len(span.text) for span in line.spans if span.monospace) > 0.9 * line.length,
        tabular=bool(line.table) or _is_table_row(line, text),
        label=label,
        table=line.table,
    )


def _type_size(line: Line) -> float:
    """Small capitals do not make a line of running text smaller."""
    with_lower_case = (span for span in line.spans if span.text != span.text.upper())
    return max(line.size, usual_size(with_lower_case))


def _is_table_row(line: Line, text: str) -> bool:
    """For the tables that liteparse misses."""
    if ANY_BOX.search(text):
        return False
    words = text.split()
    gaps = [(after.left - span.right) / line.size for span, after in pairwise(line.spans)]
    figures = sum(bool(_FIGURE.fullmatch(word)) for word in words)
    if sum(gap > 1.8 for gap in gaps) >= max(2, len(words) / 6) or figures >= max(3, 0.7 * len(words)):
        return True
    return max(gaps, default=0) > 5 and len(words) <= 8 and len(line.spans[0].text) > 10


def _pitches(columns: list[list[TextLine]]) -> dict[int, float]:
    """The distance between a paragraph's lines, for each type size."""
    steps = defaultdict(list)
    for rows in columns:
        for above, row in pairwise(rows):
            if same_size(above.size, row.size) and not (above.tabular or row.tabular):
                steps[round(row.size)].append(row.baseline - above.baseline)
    return {size: min(sorted(found)[len(found) // 4], 2.6 * size) for size, found in steps.items()}


def _runs(rows: list[TextLine], pitches: dict[int, float]) -> list[list[TextLine]]:
    """Rows in one style at an even distance."""
    runs = [[row] for row in rows[:1]]
    edge = max((row.right for row in rows), default=0)
    for above, row in pairwise(rows):
        pitch = max(pitches.get(round(row.size), 0), 1.1 * row.size)
        runs_on = row.text[0].islower() and not is_finished(above.text)
        reach = pitch * (1.6 if runs_on else 1.25)
        if above.right > max(edge - 4 * row.size, above.left + 25 * row.size) and not is_finished(above.text):
            reach = max(reach, 2.4 * row.size)  # a double-spaced passage
        if (
            (same_size(above.size, row.size) or (runs_on and abs(above.size - row.size) < 0.15 * row.size))
            and row.baseline - above.baseline < reach
            and above.tabular == row.tabular
            and not (above.table or row.table)
            and (runs_on or (above.bold, above.monospace) == (row.bold, row.monospace))
        ):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def _split(run: list[TextLine], column_edge: float, slide_width: float) -> list[list[TextLine]]:
    edge = max(row.right for row in run)
    run[-1].full = run[-1].right > column_edge - 6 * run[-1].size
    groups = [[run[0]]]
    for above, row in pairwise(run):
        word = 2 if WIDE.match(row.text) else len(row.text.partition(" ")[0]) + 3
        above.full = above.right + word * (row.right - row.left) / len(row.text) > edge
        is_point = slide_width and not (row.bold or _goes_on(above, row, slide_width - above.left))
        if not row.tabular and (is_point or _begins_paragraph(groups[-1], row, edge)):
            groups.append([row])
        else:
            groups[-1].append(row)
    return groups


def _are_points(run: list[TextLine]) -> bool:
    """Wrapped prose has a stop, or a line that begins in lower case."""
    return not any(row.text.partition(" ")[0].islower() or row.text.endswith(".") for row in run)


def _goes_on(above: TextLine, row: TextLine, edge: float) -> bool:
    first_word = (len(row.text.partition(" ")[0]) + 1) * (row.right - row.left) / len(row.text)
    return above.right + first_word > edge or bool(DANGLING.search(above.text))


def _begins_paragraph(group: list[TextLine], row: TextLine, edge: float) -> bool:
    above = group[-1]
    finished = is_finished(above.text)
    in_list = bool(BULLET.match(group[0].text) or ENUMERATOR.match(group[0].text))
    indent = (row.left - above.left) / row.size
    if row.label or ANY_BOX.match(row.text) or LEADER.search(above.text[-30:]):
        return True
    if BULLET.match(row.text) or ENUMERATOR.match(row.text):
        aligned = in_list and abs(row.left - group[0].left) < row.size
        if finished or aligned or not above.full or indent > 0.6 or row.text[0] in "•●▪":
            return True
    if row.text[0].islower() and not finished:
        return False
    if not above.full:
        centred = abs((row.left + row.right) - (above.left + above.right)) < row.size and abs(indent) > 0.5
        return finished or (not centred and above.right - above.left < 0.7 * (edge - above.left))
    # After a single line, a change of indent is that of a first line or of a hanging item.
    return finished and len(group) > 1 and abs(indent) > 0.6
