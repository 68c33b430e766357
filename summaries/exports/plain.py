"""Plain text, which is also what the clipboard gets, and Markdown."""

import re
from collections.abc import Callable, Iterator

from summaries.exports.cited import CitedParagraph, CitedText

# Inline syntax of CommonMark and GitHub's additions, then what would open a list or a rule.
_SYNTAX = re.compile(r"[\\`*_\[\]<>#|~$]|&(?! )|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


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
    return [f"[{one.number}] {line}" for one in cited.footnotes for line in one.footnote]


def body(cited: CitedText) -> str:
    blocks = []
    for paragraph in cited.paragraphs:
        disputes = (
            "Sources differ: " + " | ".join(f"{figure.text} ({figure.sources})" for figure in figures)
            for figures in paragraph.disputes
        )
        gap = "\n" if paragraph.is_point and not paragraph.heading else "\n\n"
        blocks += [
            gap,
            "\n".join(filter(None, (paragraph.heading, _prose(paragraph, str, " [{}]"), *disputes))),
        ]
    return "".join(blocks[1:])


def _markdown_body(cited: CitedText) -> Iterator[str]:
    for paragraph in cited.paragraphs:
        if paragraph.heading:
            yield f"## {escape_markdown(paragraph.heading)}"
        yield _prose(paragraph, escape_markdown, "[^{}]")
        for figures in paragraph.disputes:
            rows = [
                ["Sources differ", *(escape_markdown(figure.text) for figure in figures)],
                ["---"] * (len(figures) + 1),
                ["Given by", *(escape_markdown(figure.sources) for figure in figures)],
            ]
            yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _prose(paragraph: CitedParagraph, escape: Callable[[str], str], marker: str) -> str:
    sentences = (escape(one.text) + marker.format(one.number) for one in paragraph.sentences)
    return " ".join(filter(None, ("-" * paragraph.is_point, escape(paragraph.lead), *sentences)))


def escape_markdown(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _SYNTAX.sub(r"\\\g<0>", line))
