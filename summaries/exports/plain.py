"""Plain text, which is also what the clipboard gets, and Markdown."""

import re
from collections.abc import Callable, Iterator

from summaries.exports.cited import CitedParagraph, CitedText

# Inline syntax of CommonMark and GitHub's additions, then what would open a list or a rule.
_SYNTAX = re.compile(r"[\\`*_\[\]<>#|~$]|&(?! )|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def as_text(cited: CitedText) -> str:
    blocks = [
        cited.title,
        "\n".join(f"{name}: {value}" for name, value in cited.facts),
        body(cited),
        "\n".join(["Notes", *cited.notes]) if cited.notes else "",
        "\n".join(["Sources", *map(str, cited.citations.values())]),
        cited.key,
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def as_markdown(cited: CitedText) -> str:
    blocks = [
        f"# {escape_markdown(cited.title)}",
        "\n".join(f"- **{name}:** {escape_markdown(value)}" for name, value in cited.facts),
        *_markdown_body(cited),
    ]
    if cited.notes:
        blocks += ["## Notes", "\n".join(f"- {escape_markdown(note)}" for note in cited.notes)]
    blocks.append("## Sources")
    for citation in cited.citations.values():
        blocks.append(f"[{citation.number}] {escape_markdown(citation.reference)}")
        blocks.append(f"> {escape_markdown(citation.quote)}")
    return "\n\n".join([*blocks, f"*{cited.key}*"]) + "\n"


def body(cited: CitedText) -> str:
    blocks = []
    for paragraph in cited.paragraphs:
        disputes = (
            "Sources differ: " + " | ".join(f"{figure.text} ({figure.sources})" for figure in figures)
            for figures in paragraph.disputes
        )
        blocks.append("\n".join(filter(None, (paragraph.heading, _prose(paragraph, str), *disputes))))
    return "\n\n".join(blocks)


def _markdown_body(cited: CitedText) -> Iterator[str]:
    for paragraph in cited.paragraphs:
        if paragraph.heading:
            yield f"## {escape_markdown(paragraph.heading)}"
        yield _prose(paragraph, escape_markdown)
        for figures in paragraph.disputes:
            rows = [
                ["Sources differ", *(escape_markdown(figure.text) for figure in figures)],
                ["---"] * (len(figures) + 1),
                ["Given by", *(escape_markdown(figure.sources) for figure in figures)],
            ]
            yield "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _prose(paragraph: CitedParagraph, escape: Callable[[str], str]) -> str:
    return " ".join(f"{escape(sentence.text)} {sentence.marker}" for sentence in paragraph.sentences)


def escape_markdown(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _SYNTAX.sub(r"\\\g<0>", line))
