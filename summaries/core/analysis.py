"""A document's keywords, topics, headline and contents, and a collection's keyword pairs."""

from dataclasses import dataclass

from summaries.core.summary import Source

Place = tuple[int, int]  # start and end, in code points


@dataclass(frozen=True)
class Keyword:
    text: str
    count: int
    places: tuple[Place, ...]  # only the first few hundred, if there are more


@dataclass(frozen=True)
class Topic:
    words: tuple[str, ...]
    count: int  # of the sentences that are mostly about it
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Headline:
    text: str
    source: Source


@dataclass(frozen=True)
class DocumentAnalysis:
    keywords: tuple[Keyword, ...]
    topics: tuple[Topic, ...]
    sentence: Headline
    title: Headline | None  # cut from a sentence; None where none can be shortened safely
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Chapter:
    title: str
    source: Source  # its first sentence


@dataclass(frozen=True)
class Mention:
    kind: str  # "amount", "date" or "deadline"
    text: str
    place: Place
    source: Source  # its sentence


@dataclass(frozen=True)
class Contents:
    chapters: tuple[Chapter, ...]
    mentions: tuple[Mention, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class KeywordPair:
    english: str
    chinese: str
    similarity: float


@dataclass(frozen=True)
class Pairing:
    pairs: tuple[KeywordPair, ...]
    english_alone: tuple[str, ...]
    chinese_alone: tuple[str, ...]
    notes: tuple[str, ...] = ()
