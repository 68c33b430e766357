"""A summary's text with a footnote for each sentence. Every export format is written from this."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from summaries.core.errors import InputError
from summaries.core.layout import disputes_to_show, overall_ratings, parts_in, tally
from summaries.core.styles import DEFAULT_STYLE
from summaries.core.summary import Figure, SentenceKind, Source, SummarySentence
from summaries.core.summary import Summary as Result
from summaries.exports.about import about, unnamed_files
from summaries.exports.notes import notes_to_send, without_advice
from summaries.models import Status, Summary, Version
from summaries.presentation.lines import line_starts
from summaries.presentation.overview import Overview, overview_of
from summaries.presentation.reading import left_out_titles
from summaries.presentation.sentences import label_of

EXTRACTIVE = "extractive"

# XML cannot hold the controls, and the direction overrides would reorder the citation after them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")
_NUMBERS_A_DOCUMENT = re.compile(r"\bdocuments? \d", re.IGNORECASE)
_KEY = (
    "A rewritten sentence is a model’s wording. “Checks passed” means that automatic checks were sure of it, "
    "which is not proof. A shortened sentence is the source’s words, some dropped."
)


class NothingToExportError(InputError):
    pass


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", text).split())


@dataclass(frozen=True)
class Citation:
    reference: str  # such as "Flood report (flood.pdf), pages 3–4"
    quote: str

    def __str__(self) -> str:
        return f"{self.reference}: “{self.quote}”"


@dataclass(frozen=True)
class CitedSentence:
    text: str
    number: int  # of its footnote
    citations: list[Citation]
    warning: str  # in its footnote
    starts_line: bool = False

    @property
    def footnote(self) -> list[str]:
        return [*filter(None, [self.warning]), *map(str, self.citations)] or ["No source."]


@dataclass(frozen=True)
class CitedFigure:
    text: str
    sources: str  # such as "Evening wire, page 1; Town paper"


@dataclass(frozen=True)
class CitedParagraph:
    heading: str  # if this paragraph starts one
    sentences: list[CitedSentence]
    disputes: list[list[CitedFigure]]  # of its last sentence
    lead: str = ""  # whose words they are, or why there are none
    is_point: bool = False  # of a list


@dataclass(frozen=True)
class CitedText:
    overview: Overview
    result: Result
    sentences: tuple[SummarySentence, ...]
    side: str
    version: Version | None
    has_appendix: bool = False
    most_listed: int | None = None  # of left-out sections, for the copy inside a page

    @property
    def title(self) -> str:
        is_passages = self.overview.summary.is_question and self.side
        return one_line(f"Nearest passages: {self.overview.title}" if is_passages else self.overview.title)

    @property
    def about(self) -> str:
        return one_line(about(self.overview, self.sentences, self.side, self.version))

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
            "Style": self.overview.style.label if self.overview.style.name != DEFAULT_STYLE else "",
            "Models": self.models,
            "Focus": options["focus"],
            "Read": "in full" if options.get("read_all") else "",
            "Written": _date(self.written_at),
            "Version": f"{self.version.name}, saved {_date(self.version.created_at)}" if self.version else "",
        }
        return [(name, one_line(value)) for name, value in facts.items() if value]

    @cached_property
    def notes(self) -> list[str]:
        own = notes_to_send(self.result, self.sentences)
        notes = [*map(without_advice, self.overview.omissions), *own]
        if titles := left_out_titles(self.overview.contents, self.overview.summary.options["left_out"]):
            notes.append(f"Left out: {'; '.join(titles[: self.most_listed])}{self._unlisted(len(titles))}")
        if any(_NUMBERS_A_DOCUMENT.search(note) for note in own):
            documents = enumerate(self.overview.documents, 1)
            notes += [f"Document {number} is {item.title} ({item.file_name})." for number, item in documents]
        else:
            notes += unnamed_files(self.overview)
        return list(map(one_line, notes))

    @property
    def subtitle(self) -> str:
        """What the title does not say."""
        summary = self.overview.summary
        focus = summary.options["focus"] if summary.options["focus"] != self.overview.title else ""
        return one_line(" ".join(filter(None, (focus and f"On: {focus}", overall_ratings(self.result)))))

    @cached_property
    def footnotes(self) -> list[CitedSentence]:
        """A document is named in full once, and then by its file."""
        named: set[int] = set()
        cited, starts = [], line_starts(self.sentences, self.overview.contents)
        for number, sentence in enumerate(self.sentences, 1):
            citations = []
            for source in sentence.sources:
                citations.append(self._citation(source, in_full=source.document not in named))
                named.add(source.document)
            marks = ["new"] * sentence.is_new + [tally(sentence)] * bool(
                self.overview.has_themes and sentence.backing
            )
            text = one_line(sentence.with_warning().text) + "".join(f" ({mark})" for mark in marks)
            cited.append(CitedSentence(text, number, citations, _warning(sentence), starts[number - 1]))
        return cited

    @cached_property
    def paragraphs(self) -> list[CitedParagraph]:
        if self.overview.summary.is_question and not self.sentences:
            return [CitedParagraph("", [], [], self.result.text)]
        paragraphs, tables = [], disputes_to_show(self.sentences)
        for part in parts_in(self.sentences, self.result, bool(self.version)):
            heading = one_line(part.heading)
            paragraphs += [CitedParagraph(heading, [], [], f"{part.lack}.")] * bool(part.lack)
            for places in part.paragraphs:
                first = self.sentences[places[0]]
                disputes = [list(map(self._figure, figures)) for figures in tables[places[-1]]]
                lead = f"{one_line(first.origin)}:" if first.origin else ""
                sentences = [self.footnotes[place] for place in places]
                paragraphs.append(CitedParagraph(heading, sentences, disputes, lead, self.result.is_list))
                heading = ""
        return paragraphs

    @property
    def appendix(self) -> list[str]:
        """How it was written and checked, and every source that backs or disputes a sentence."""
        if not self.has_appendix:
            return []
        lines = [f"{name}: {value}" for name, value in self.facts]
        for number, sentence in enumerate(self.sentences, 1):
            lines.append(f"Sentence {number}: {', '.join(_marks(sentence))}.")
            figures = (source for dispute in sentence.disputes for one in dispute for source in one.sources)
            backing = sentence.backing if len(sentence.backing) > 1 else ()  # one is only its own source
            for relation, sources in (("backed by", backing), ("compared with", figures)):
                lines += (f"Sentence {number} is {relation} {self._citation(source)}" for source in sources)
        return [*lines, _KEY]

    def place_of(self, source: Source) -> str:
        return self.overview.contents[source.document].place_of(source.start, source.end)

    def _citation(self, source: Source, in_full: bool = True) -> Citation:
        document, documents = self.overview.documents[source.document], self.overview.documents
        is_ambiguous = sum(other.file_name == document.file_name for other in documents) > 1
        name = f"{document.title} ({document.file_name})" if in_full or is_ambiguous else document.file_name
        return Citation(
            one_line(", ".join(filter(None, (name, self.place_of(source))))), one_line(source.quote)
        )

    def _unlisted(self, count: int) -> str:
        return (
            f" and {count - self.most_listed:,} more" if self.most_listed and count > self.most_listed else ""
        )

    def _figure(self, figure: Figure) -> CitedFigure:
        references = dict.fromkeys(self._citation(source).reference for source in figure.sources)
        return CitedFigure(one_line(figure.text), "; ".join(references))


def cite(
    summary: Summary, side: str = "", version: Version | None = None, appendix: bool = False
) -> CitedText:
    if summary.status != Status.SUCCEEDED:
        raise NothingToExportError(f"There is nothing to export: the summary’s status is {summary.status}.")
    result = summary.content()
    if side not in ("", EXTRACTIVE):
        raise InputError(f"There is no side {side!r}. Leave it out, or choose {EXTRACTIVE!r}.")
    if side and not result.extractive:
        raise NothingToExportError("There is nothing to export: this summary has no extractive side.")
    sentences = version.content() if version else result.extractive if side else result.sentences
    return CitedText(overview_of(summary), result, sentences, side, version, appendix)


def _warning(sentence: SummarySentence) -> str:
    if sentence.kind == SentenceKind.EDITED:
        return "Edited by hand from the following."
    if not sentence.is_in_doubt:
        return ""
    if sentence.doubtful:
        return one_line(f"The check did not confirm this sentence. {sentence.doubt}")
    return "This sentence failed the check against its source."


def _marks(sentence: SummarySentence) -> list[str]:
    if sentence.kind == SentenceKind.EDITED:
        return ["edited", "not checked"]
    label = label_of(sentence).lower()
    marks = {
        "the source’s own words" if label == SentenceKind.COPIED else label: True,
        "checks passed": sentence.checks_passed is True,
        "not confirmed by the check": sentence.doubtful,
        "check failed": sentence.checks_passed is False and not sentence.doubtful,
        "kept in a review": sentence.reviewed,
    }
    return [mark for mark, applies in marks.items() if applies]


def _date(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
