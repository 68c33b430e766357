"""One text with numbered citations. Every format is written from this."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from summaries.core.errors import InputError
from summaries.core.summary import SentenceKind, Source, SummarySentence
from summaries.core.summary import Summary as Result
from summaries.models import Document, Status, Summary, Version
from summaries.presentation.overview import Overview, overview_of
from summaries.presentation.reading import left_out_titles

EXTRACTIVE = "extractive"

# XML cannot hold the controls, and the direction overrides would reorder the citation after them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")


class NothingToExportError(InputError):
    pass


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", text).split())


@dataclass(frozen=True)
class Citation:
    number: int
    document: Document
    place: str  # such as "page 3" or "2:05"; empty where the document has none
    source: Source

    @property
    def reference(self) -> str:
        name = f"{self.document.title} ({self.document.file_name})"
        return one_line(f"{name}, {self.place}" if self.place else name)

    @property
    def quote(self) -> str:
        return one_line(self.source.quote)

    def __str__(self) -> str:
        return f"[{self.number}] {self.reference}: “{self.quote}”"


@dataclass(frozen=True)
class CitedSentence:
    text: str
    marker: str  # such as "[1, 2; rewritten, checks passed]"


@dataclass(frozen=True)
class CitedText:
    overview: Overview
    result: Result
    sentences: tuple[SummarySentence, ...]
    side: str
    version: Version | None

    key = (
        "A sentence with only a number is in the source’s own words. A rewritten one is a model’s wording; "
        "“checks passed” means that automatic checks found no fault, which is not proof. "
        "An edited one is a person’s wording."
    )

    @property
    def title(self) -> str:
        return one_line(self.overview.title)

    @property
    def written_at(self) -> datetime:
        return self.overview.summary.finished_at or self.overview.summary.created_at

    @property
    def facts(self) -> list[tuple[str, str]]:
        method, options = self.overview.method, self.overview.summary.options
        facts = {
            "Method": f"{method.label} ({method.name})" + (", extractive side" if self.side else ""),
            "Models": ", ".join(self.result.models.values()),
            "Focus": options["focus"],
            "Written": _date(self.written_at),
            "Version": f"{self.version.name}, saved {_date(self.version.created_at)}" if self.version else "",
        }
        return [(name, one_line(value)) for name, value in facts.items() if value]

    @cached_property
    def notes(self) -> list[str]:
        notes = list(self.result.notes)
        if titles := left_out_titles(self.overview.contents, self.overview.summary.options["left_out"]):
            notes.append(f"Left out: {'; '.join(titles)}")
        return list(map(one_line, notes))

    @cached_property
    def citations(self) -> dict[Source, Citation]:
        """Numbered in order of first use."""
        documents, contents = self.overview.documents, self.overview.contents
        sources = dict.fromkeys(source for sentence in self.sentences for source in sentence.sources)
        return {
            source: Citation(
                number, documents[source.document], contents[source.document].place_at(source.start), source
            )
            for number, source in enumerate(sources, 1)
        }

    @property
    def paragraphs(self) -> list[list[CitedSentence]]:
        paragraphs: list[list[CitedSentence]] = []
        for sentence in self.sentences:
            if sentence.starts_paragraph or not paragraphs:
                paragraphs.append([])
            numbers = ", ".join(map(str, self.numbers_of(sentence))) or "no source"
            marker = "; ".join(filter(None, (numbers, ", ".join(_marks(sentence)))))
            paragraphs[-1].append(CitedSentence(one_line(sentence.text), f"[{marker}]"))
        return paragraphs

    def numbers_of(self, sentence: SummarySentence) -> list[int]:
        return sorted({self.citations[source].number for source in sentence.sources})


def cite(summary: Summary, side: str = "", version: Version | None = None) -> CitedText:
    if summary.status != Status.SUCCEEDED:
        raise NothingToExportError(f"There is nothing to export: the summary’s status is {summary.status}.")
    result = summary.content()
    if side not in ("", EXTRACTIVE):
        raise InputError(f"There is no side {side!r}. Leave it out, or choose {EXTRACTIVE!r}.")
    if side and not result.extractive:
        raise NothingToExportError("There is nothing to export: this summary has no extractive side.")
    sentences = version.content() if version else result.extractive if side else result.sentences
    return CitedText(overview_of(summary), result, sentences, side, version)


def _marks(sentence: SummarySentence) -> list[str]:
    if sentence.kind == SentenceKind.EDITED:
        return ["edited", "not checked"]
    marks = {
        "rewritten": sentence.kind == SentenceKind.REWRITTEN,
        "shortened": sentence.shortened,
        "checks passed": sentence.checks_passed is True,
        "check failed": sentence.checks_passed is False,
    }
    return [mark for mark, applies in marks.items() if applies]


def _date(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
