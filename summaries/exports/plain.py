"""Plain text, which is also what the clipboard gets, and Markdown."""

import re
from collections.abc import Callable, Iterator

from summaries.exports.cited import CitedParagraph, CitedText

# Inline syntax of CommonMark and GitHub's additions, then what would open a list or a rule.
_SYNTAX = re.compile(r"[\\`*_\[\]<>#|~$]|&(?! )|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_BRACKETED_NUMBER = re.compile(r"[\[［]\s*\d")
_OWN_NUMBERS = "A number alone in square brackets is the document’s own reference, and is not listed here."


def as_text(cited: CitedText) -> str:
    lists = {"Sources": source_lines(cited), "Notes": cited.notes, "Appendix": cited.appendix}
    blocks = [
        f"{cited.title}\n{cited.about}",
        cited.subtitle,
        body(cited),
        *("\n".join([name, *own]) for name, own in lists.items() if own),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def as_markdown(cited: CitedText) -> str:
    blocks = [f"# {escape_markdown(cited.title)}", f"*{escape_markdown(cited.about)}*"]
    blocks += [escape_markdown(cited.subtitle), *_markdown_body(cited)]
    for name, lines in (("Notes", cited.notes), ("Appendix", cited.appendix)):
        blocks += [f"## {name}", "\n".join(f"- {escape_markdown(line)}" for line in lines)] * bool(lines)
    blocks += (f"[^{one.number}]: {' '.join(map(escape_markdown, one.footnote))}" for one in cited.footnotes)
    return "\n\n".join(filter(None, blocks)) + "\n"


def source_lines(cited: CitedText) -> list[str]:
    marker = _marker(cited)
    lines = [f"{marker.format(one.number)} {line}" for one in cited.footnotes for line in one.footnote]
    return lines + [_OWN_NUMBERS] * _has_own_numbers(cited)


def _has_own_numbers(cited: CitedText) -> bool:
    return any(_BRACKETED_NUMBER.search(one.text) for one in cited.footnotes)


def _marker(cited: CitedText) -> str:
    """The document's words are never altered, so it is our citations that give way to its "[3]"."""
    return "[source {}]" if _has_own_numbers(cited) else "[{}]"


def body(cited: CitedText) -> str:
    blocks, marker = [], f" {_marker(cited)}"
    for paragraph in cited.paragraphs:
        disputes = (
            "Sources differ: " + " | ".join(f"{figure.text} ({figure.sources})" for figure in figures)
            for figures in paragraph.disputes
        )
        gap = "\n" if paragraph.is_point and not paragraph.heading else "\n\n"
        blocks += [
            gap,
            "\n".join(filter(None, (paragraph.heading, _prose(paragraph, str, marker, "\n"), *disputes))),
        ]
    return "".join(blocks[1:])


def _markdown_body(cited: CitedText) -> Iterator[str]:
    for paragraph in cited.paragraphs:
        if paragraph.heading:
            yield f"## {escape_markdown(paragraph.heading)}"
        yield _prose(paragraph, escape_markdown, "[^{}]", "  \n")
        for figures in paragraph.disputes:
            rows = [
                ["Sources differ", *(escape_markdown(figure.text) for figure in figures)],
                ["---"] * (len(figures) + 1),
                ["Given by", *(escape_markdown(figure.sources) for figure in figures)],
            ]
            yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _prose(paragraph: CitedParagraph, escape: Callable[[str], str], marker: str, new_line: str) -> str:
    sentences = ""
    for one in paragraph.sentences:
        gap = new_line + "  " * paragraph.is_point if one.starts_line else " "
        sentences += gap * bool(sentences) + escape(one.text) + marker.format(one.number)
    return " ".join(filter(None, ("-" * paragraph.is_point, escape(paragraph.lead), sentences)))


def escape_markdown(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _SYNTAX.sub(r"\\\g<0>", line))
