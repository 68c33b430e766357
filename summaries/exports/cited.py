"""A summary's text with numbered citations. Every export format is written from this."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain

from summaries.core.errors import InputError
from summaries.core.summary import Figure, SentenceKind, Source, SummarySentence
from summaries.core.summary import Summary as Result
from summaries.models import Document, Status, Summary, Version
from summaries.presentation.overview import Overview, overview_of
from summaries.presentation.reading import left_out_titles
from summaries.presentation.support import headings
from summaries.presentation.wording import counted

EXTRACTIVE = "extractive"

# XML cannot hold the controls, and the direction overrides would reorder the citation after them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")
_NUMBERS_A_DOCUMENT = re.compile(r"\bdocuments? \d", re.IGNORECASE)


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
class CitedFigure:
    text: str
    sources: str  # such as "Evening wire [4]; Town paper [5]"


@dataclass(frozen=True)
class CitedParagraph:
    heading: str  # the aspect's label, if this paragraph starts one
    sentences: list[CitedSentence]
    disputes: list[list[CitedFigure]]  # of its last sentence


@dataclass(frozen=True)
class CitedText:
    overview: Overview
    result: Result
    sentences: tuple[SummarySentence, ...]
    side: str
    version: Version | None
    most_listed: int | None = None  # of backing sources and left-out sections, for the copy inside a page

    @property
    def key(self) -> str:
        parts = {
            "A sentence with only a number is in the source’s own words. A rewritten one is a model’s "
            "wording; “checks passed” means that automatic checks found no fault, which is not proof. "
            "An edited one is a person’s wording.": True,
            "A compressed one is the source’s clauses, some dropped.": any(
                s.compressed for s in self.sentences
            ),
            "“Backed by” counts reprints once.": any(s.backing for s in self.sentences),
            "“New” means that no document of an earlier digest says it.": any(
                s.is_new for s in self.sentences
            ),
        }
        return " ".join(part for part, applies in parts.items() if applies)

    @property
    def title(self) -> str:
        return one_line(self.overview.title)

    @property
    def written_at(self) -> datetime:
        return self.overview.summary.finished_at or self.overview.summary.created_at

    @property
    def models(self) -> str:
        names = self.result.models.items()
        return ", ".join(f"{role} as shipped" if name == "shipped" else name for role, name in names)

    @property
    def facts(self) -> list[tuple[str, str]]:
        choice, options = self.overview.choice, self.overview.summary.options
        facts = {
            "Method": f"{choice.label} ({choice.method.name})" + (", extractive side" if self.side else ""),
            "Models": self.models,
            "Focus": options["focus"],
            "Written": _date(self.written_at),
            "Version": f"{self.version.name}, saved {_date(self.version.created_at)}" if self.version else "",
        }
        return [(name, one_line(value)) for name, value in facts.items() if value]

    @cached_property
    def notes(self) -> list[str]:
        notes = [*self.overview.omissions, *self.result.notes]
        if titles := left_out_titles(self.overview.contents, self.overview.summary.options["left_out"]):
            notes.append(f"Left out: {'; '.join(titles[: self.most_listed])}{self._unlisted(len(titles))}")
        if any(_NUMBERS_A_DOCUMENT.search(note) for note in self.result.notes):
            documents = enumerate(self.overview.documents, 1)
            notes += [f"Document {number} is {item.title} ({item.file_name})." for number, item in documents]
        return list(map(one_line, notes))

    @cached_property
    def citations(self) -> dict[Source, Citation]:
        """Numbered in order of first use: the sentences' own, then those that dispute or back them."""
        documents, contents = self.overview.documents, self.overview.contents
        figures = (figure for s in self.sentences for dispute in s.disputes for figure in dispute)
        groups = chain(
            (sentence.sources for sentence in self.sentences),
            (figure.sources for figure in figures),
            (sentence.backing[: self.most_listed] for sentence in self.sentences),
        )
        sources = dict.fromkeys(chain.from_iterable(groups))
        return {
            source: Citation(
                number, documents[source.document], contents[source.document].place_at(source.start), source
            )
            for number, source in enumerate(sources, 1)
        }

    @property
    def paragraphs(self) -> list[CitedParagraph]:
        paragraphs: list[CitedParagraph] = []
        for sentence, heading in zip(self.sentences, headings(self.sentences), strict=True):
            if sentence.starts_paragraph or heading or not paragraphs or paragraphs[-1].disputes:
                paragraphs.append(CitedParagraph(one_line(heading), [], []))
            paragraphs[-1].sentences.append(CitedSentence(one_line(sentence.text), self._marker(sentence)))
            paragraphs[-1].disputes.extend(list(map(self._figure, figures)) for figures in sentence.disputes)
        return paragraphs

    def _marker(self, sentence: SummarySentence) -> str:
        parts = [self._numbers(sentence.sources) or "no source", ", ".join(_marks(sentence))]
        if backing := sentence.backing:
            listed = self._numbers(backing[: self.most_listed]) + self._unlisted(len(backing))
            parts.append(f"backed by {counted(len(backing), 'source')}: {listed}")
        return f"[{'; '.join(filter(None, parts))}]"

    def _unlisted(self, count: int) -> str:
        return (
            f" and {count - self.most_listed:,} more" if self.most_listed and count > self.most_listed else ""
        )

    def _numbers(self, sources: tuple[Source, ...]) -> str:
        return ", ".join(map(str, sorted({self.citations[source].number for source in sources})))

    def _figure(self, figure: Figure) -> CitedFigure:
        citations = (self.citations[source] for source in figure.sources)
        sources = "; ".join(f"{citation.document.title} [{citation.number}]" for citation in citations)
        return CitedFigure(one_line(figure.text), one_line(sources))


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
        "new": sentence.is_new,
        "rewritten": sentence.kind == SentenceKind.REWRITTEN and not sentence.compressed,
        "compressed": sentence.compressed,
        "shortened": sentence.shortened,
        "checks passed": sentence.checks_passed is True,
        "check failed": sentence.checks_passed is False,
    }
    return [mark for mark, applies in marks.items() if applies]


def _date(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
