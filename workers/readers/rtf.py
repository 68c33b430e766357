"""Rich Text, with revisions as if accepted. Runs of text become HTML."""

from collections import defaultdict
from html import escape
from itertools import groupby
from pathlib import Path

from workers.engine.text.draft import Draft
from workers.readers.containers import guarded
from workers.readers.html_blocks import draft_from_html, mark_unstyled_headings
from workers.readers.rtf_runs import PICTURE, GroupState, runs, with_pairs_joined

_TAG_OF_STYLE = {"title": "h1", "subtitle": "h2", "caption": "figcaption"}
_TAG_OF_STYLE |= {f"heading {level}": f"h{min(level, 6)}" for level in range(1, 10)}
_TAG_OF_STYLE |= {f"{name} {level}": "nav" for level in range(1, 10) for name in ("toc", "contents")}


def read(path: Path) -> Draft:
    with guarded(path, ".rtf", "a Rich Text document"):
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf").lstrip()
        if not content.startswith(b"{\\rtf"):
            raise ValueError("no RTF header")
        markup = html_from_rtf(content)
    draft = draft_from_html(markup)
    mark_unstyled_headings(draft)
    return draft


class _Flow:
    """The body, the footnotes or the text boxes. They interrupt each other in the file."""

    def __init__(self) -> None:
        self.runs: list[tuple[str, str]] = []
        self.html: list[str] = []
        self._cell: list[str] = []
        self._row: list[str] = []
        self._rows: list[str] = []

    def end(self, unit: str, tag: str, in_table: bool, depth: int = 0) -> None:
        inline = ""
        for look, group in groupby(self.runs, key=lambda run: run[0]):
            text = escape("".join(text for _, text in group)).replace("\n", "<br>").replace(PICTURE, "<img>")
            inline += f"<{look}>{text}</{look.split()[0]}>" if look else text
        self.runs = []
        paragraph = f"{'<ul>' * depth}<{tag}>{inline}</{tag}>{'</ul>' * depth}"
        if unit == "row":
            self._rows.append(f"<tr>{''.join(self._row)}</tr>")
            self._row = []
        elif unit == "cell":
            self._row.append(f"<td>{''.join(self._cell)}{paragraph}</td>")
            self._cell = []
        elif in_table:
            self._cell.append(paragraph)
        else:
            if self._rows:
                self.html.append(f"<table>{''.join(self._rows)}</table>")
            self.html += [*self._row, *self._cell, paragraph]
            self._rows, self._row, self._cell = [], [], []


def html_from_rtf(content: bytes) -> str:
    flows = {place: _Flow() for place in ("body", "shptxt", "footnote")}
    style_names: dict[int, str] = defaultdict(str)
    for state, text, unit in runs(content):
        if state.place == "stylesheet":
            style_names[state.style] += text
        elif state.place in flows and not state.deleted:
            flow = flows[state.place]
            if unit and not state.hidden:
                flow.end(unit, _tag(state, style_names[state.style]), state.in_table, min(state.depth, 8))
            elif text:
                unseen = "span hidden" if state.hidden else "s" if state.struck else ""
                flow.runs.append((unseen or state.position or "b" * state.bold, text))
    for flow in flows.values():
        flow.end("par", "p", in_table=False)
    body, boxes, footnotes = ("".join(flow.html) for flow in flows.values())
    return with_pairs_joined(f'{body}{boxes}<div class="footnotes">{footnotes}</div>')


def _tag(state: GroupState, style_name: str) -> str:
    if tag := _TAG_OF_STYLE.get(style_name.partition(";")[0].strip().lower()):
        return tag
    if 0 <= state.outline_level < 9:
        return f"h{min(state.outline_level + 1, 6)}"
    return "li" if state.in_list else "p"
