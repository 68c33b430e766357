"""A summary, its links to the source, and the trace of the loop that wrote it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import Any, Self

from summaries.core.catalog import ASK
from summaries.core.document import Document
from summaries.core.words import UNSPACED, WIDE_PUNCTUATION, ends_sentence

_ENDS_UNSPACED = re.compile(rf"[{UNSPACED}{WIDE_PUNCTUATION}][”’]?$")
NO_ANSWER = "The documents do not say."

Spread = tuple[tuple[float, int], ...]  # each rating with its number of rows, the highest first


class SentenceKind(StrEnum):
    COPIED = "copied"
    REWRITTEN = "rewritten"
    EDITED = "edited"  # by a person, in a saved version; never checked


class StopReason(StrEnum):
    """Why the loop ended. `explanation` is for readers."""

    NOTHING_UNREAD = "nothing_unread"
    UNCHANGED = "unchanged"
    NO_GAIN = "no_gain"
    ROUND_CAP = "round_cap"
    NOTHING_TO_REPAIR = "nothing_to_repair"

    @property
    def explanation(self) -> str:
        return {
            StopReason.NOTHING_UNREAD: "The writer had read everything that matters to this summary.",
            StopReason.UNCHANGED: "The new pseudo-title mostly chose sentences that had been read already.",
            StopReason.NO_GAIN: "The last round gained little or nothing.",
            StopReason.ROUND_CAP: "The limit on rounds was reached.",
            StopReason.NOTHING_TO_REPAIR: "The draft needed no repair, and had no room to fill.",
        }[self]


@dataclass(frozen=True)
class Source:
    document: int  # position among the inputs
    start: int
    end: int
    page: int | None
    quote: str
    last_page: int | None = None

    @classmethod
    def of(cls, document: Document, position: int, start: int, end: int) -> Self:
        quote = document.text[start:end]
        return cls(position, start, end, document.page_at(start), quote, document.page_at(end - 1))


@dataclass(frozen=True)
class Figure:
    """One value of a disputed quantity, with the sources that give it."""

    text: str  # as written, such as "15 dead"
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class SummarySentence:
    text: str
    kind: SentenceKind
    sources: tuple[Source, ...]
    shortened: bool = False  # a clause, because no whole sentence fitted
    starts_paragraph: bool = False
    checks_passed: bool | None = None  # True only where it is sure. None for the source's own words
    doubtful: bool = False  # shown although the check is not sure
    doubt: str = ""  # the reason
    doubted_words: tuple[tuple[int, int], ...] = ()  # spans of `text`. With none, all of it is in doubt
    reviewed: bool = False  # a person kept it, beside its evidence
    fell_back: bool = False  # stands in for a rewrite that failed the check
    compressed: bool = False  # made of the source's clauses, with no generator
    aspect: str = ""  # its heading
    sender: str = ""  # who wrote or said its sources, in a thread or a transcript
    origin: str = ""  # printed before it: its sender or its document, where its heading does not say
    ratings: Spread = ()  # of the rows that back a theme
    # In a digest of several documents:
    backing: tuple[Source, ...] = ()  # this sentence's source, then one from each agreeing document
    disputes: tuple[tuple[Figure, ...], ...] = ()  # for each disputed quantity, its figures, this one's first
    is_new: bool = False  # added since the collection's first digest, and shown by no digest before

    @property
    def is_in_doubt(self) -> bool:
        return self.checks_passed is False and not self.reviewed

    def with_warning(self) -> Self:
        """For a reader who has only the text."""
        return replace(self, text=f"[Unconfirmed] {self.text}") if self.is_in_doubt else self

    def in_place_of(self, old: "SummarySentence") -> Self:
        """As new wording for `old`: in its place, and with what a digest says about it."""
        kept = ("starts_paragraph", "aspect", "sender", "origin", "backing", "disputes", "is_new")
        return replace(self, **{name: getattr(old, name) for name in kept})

    def renumbered(self, positions: Sequence[int]) -> Self:
        """A copy in which each source's document number `n` becomes `positions[n]`."""
        moved = partial(renumbered, positions=positions)
        disputes = tuple(
            tuple(Figure(one.text, moved(one.sources)) for one in group) for group in self.disputes
        )
        return replace(self, sources=moved(self.sources), backing=moved(self.backing), disputes=disputes)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return replace(
            cls(**data),
            kind=SentenceKind(data["kind"]),
            sources=_sources(data["sources"]),
            doubted_words=tuple((start, end) for start, end in data.get("doubted_words", ())),
            backing=_sources(data["backing"]),
            ratings=_spread(data),
            disputes=tuple(
                tuple(Figure(figure["text"], _sources(figure["sources"])) for figure in dispute)
                for dispute in data["disputes"]
            ),
        )


@dataclass(frozen=True)
class Candidate:
    """One hypothesis of the beam search over one window of the extract."""

    window: int
    text: str
    log_probability: float  # per token


@dataclass(frozen=True)
class Rejection:
    """A rewritten sentence that failed the check."""

    text: str
    sources: tuple[Source, ...]
    reasons: tuple[str, ...]

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return cls(data["text"], _sources(data["sources"]), tuple(data["reasons"]))


@dataclass(frozen=True)
class Round:
    pseudo_title: str  # what guided this round's extraction
    extract: tuple[Source, ...]  # what the rewriter was given
    candidates: tuple[Candidate, ...]
    summary: str  # the best summary of this round, and the next one's pseudo-title
    score: float
    rejected: tuple[Rejection, ...] = ()

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        extract = _sources(data["extract"])
        candidates = tuple(Candidate(**candidate) for candidate in data["candidates"])
        rejected = tuple(map(Rejection.from_dict, data["rejected"]))
        return replace(cls(**data), extract=extract, candidates=candidates, rejected=rejected)


@dataclass(frozen=True)
class Reading:
    """How much of the text a chat model read, in words."""

    read: int
    total: int
    limit: int | None  # the worker's setting. None if it was lifted

    @property
    def is_partial(self) -> bool:
        return self.read < self.total


@dataclass(frozen=True)
class Summary:
    sentences: tuple[SummarySentence, ...]
    method: str = ""
    seconds: float = 0.0
    notes: tuple[str, ...] = ()
    models: dict[str, str] = field(default_factory=dict)  # role to model name
    revisions: dict[str, str] = field(default_factory=dict)  # by the name of each pretrained model
    extractive: tuple[SummarySentence, ...] = ()  # the loop's last extraction, at the same budget
    rounds: tuple[Round, ...] = ()
    best_round: int | None = None  # index into rounds
    stop_reason: StopReason | None = None
    headings: tuple[str, ...] = ()  # of its style, in order, whether or not they have sentences
    not_found: tuple[str, ...] = ()  # those for which the source has nothing
    is_list: bool = False
    ratings: Spread = ()  # of all rows, in the style `reviews`
    key_points: tuple[Source, ...] = ()  # the source's weightiest sentences, used or not, the best first
    reading: Reading | None = None  # None if no chat model wrote it
    language: str = ""  # that a chat model wrote it in
    # Spans whose news this digest did not show, as in `Options.still_new`. None if it did not look for news.
    still_new: Sequence[Sequence[int]] | None = None

    @property
    def text(self) -> str:
        return join_sentences(self.sentences) if self.sentences or self.method != ASK.name else NO_ANSWER

    def with_warnings(self) -> Self:
        return replace(self, sentences=tuple(one.with_warning() for one in self.sentences))

    def as_answer(self) -> dict[str, Any]:
        fields = self.to_dict()
        shared = {
            name: fields[name]
            for name in (
                "text",
                "sentences",
                "notes",
                "seconds",
                "models",
                "revisions",
                "reading",
                "language",
            )
        }
        return {"answered": bool(self.sentences), **shared, "passages": fields["extractive"]}

    def renumbered(self, positions: Sequence[int]) -> Self:
        moved = partial(renumbered, positions=positions)
        rounds = tuple(
            replace(
                round_,
                extract=moved(round_.extract),
                rejected=tuple(replace(one, sources=moved(one.sources)) for one in round_.rejected),
            )
            for round_ in self.rounds
        )
        sentences, extractive = (
            tuple(one.renumbered(positions) for one in side) for side in (self.sentences, self.extractive)
        )
        still_new = self.still_new and tuple((positions[owner], *span) for owner, *span in self.still_new)
        summary = replace(self, rounds=rounds, key_points=moved(self.key_points), still_new=still_new)
        return replace(summary, sentences=sentences, extractive=extractive)

    def to_dict(self) -> dict[str, Any]:
        return {"method": self.method, "text": self.text} | asdict(self)

    def to_stored(self) -> dict[str, Any]:
        """Lists quote the stored `text` without its sentences, so it carries their warnings."""
        return self.to_dict() | {"text": self.with_warnings().text}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        fields = {name: value for name, value in data.items() if name != "text"}
        fields |= {
            "sentences": tuple(map(SummarySentence.from_dict, data["sentences"])),
            "extractive": tuple(map(SummarySentence.from_dict, data["extractive"])),
            "rounds": tuple(map(Round.from_dict, data["rounds"])),
            **{name: tuple(data.get(name, ())) for name in ("notes", "headings", "not_found")},
            "ratings": _spread(data),
            "key_points": _sources(data.get("key_points", ())),
            "reading": data.get("reading") and Reading(**data["reading"]),
            "stop_reason": data["stop_reason"] and StopReason(data["stop_reason"]),
        }
        return cls(**fields)


def join_sentences(sentences: Iterable[SummarySentence]) -> str:
    parts: list[str] = []
    for sentence in sentences:
        if parts:
            parts.append("\n\n" if sentence.starts_paragraph else _separator_after(parts[-1]))
        parts.append(sentence.text)
    return "".join(parts)


def renumbered(sources: Iterable[Source], positions: Sequence[int]) -> tuple[Source, ...]:
    return tuple(replace(source, document=positions[source.document]) for source in sources)


def _sources(data: Iterable[dict[str, Any]]) -> tuple[Source, ...]:
    return tuple(Source(**source) for source in data)


def _spread(data: dict[str, Any]) -> Spread:
    return tuple((rating, count) for rating, count in data.get("ratings", ()))


def _separator_after(text: str) -> str:
    if not ends_sentence(text):
        return "\n"  # a list item has no stop, and a space would run it into the next sentence
    return "" if _ENDS_UNSPACED.search(text[-2:]) else " "
