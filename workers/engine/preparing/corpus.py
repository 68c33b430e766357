"""The input documents as one list of sentences, analysed once and shared by every step."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median

import numpy as np
from numpy.typing import NDArray

from summaries.core.document import BlockKind, Document
from summaries.core.speakers import Senders, speakers_of
from summaries.core.summary import SentenceKind, Source, SummarySentence
from summaries.core.text.qualifiers import FORMER_VIEW
from summaries.core.words import count_words, ends_sentence
from workers.engine.common.arrays import Floats
from workers.engine.common.cached import cached_property
from workers.engine.preparing.chronology import Chronology
from workers.engine.text.captions import captions_of
from workers.engine.text.credit import credits_in
from workers.engine.text.language import language_of_phrase, sentence_language
from workers.engine.text.lists import lead_ins
from workers.engine.text.tagging import words_of
from workers.engine.text.terms import content_terms, pairs_of, terms_of
from workers.engine.text.tidy import tidy

# In ordinary prose, a sentence's typical pair of words occurs in no more than three sentences.
_ORDINARY_RARITY = 1 / 3
_FULL_STATEMENT = 8  # content words
_BACKGROUND = 0.6  # for others' work and former plans, which a summary would seem to give as the outcome
_EARLIEST = 0.45  # for the start of a thread, since later messages often take it back
_ROW = 0.5  # the text around a table usually gives its point


@dataclass(frozen=True, order=True)
class SourceSentence:
    """A sentence of the input. Sentences sort into reading order."""

    index: int  # in Corpus.sentences
    source: Source
    place: int  # among its document's sentences
    paragraph: int  # among its document's prose blocks
    section: int  # how many headings precede it
    heading: str
    speaker: str  # in a transcript
    language: str
    caption: str = ""  # of the table that it is a row of, which may give the units

    @property
    def text(self) -> str:
        return self.source.quote

    @cached_property
    def words(self) -> int:
        return count_words(self.text)

    @cached_property
    def tidied(self) -> str:
        """As the rewriter reads it."""
        return tidy(self.text, self.speaker)

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return tuple(terms_of(self.tidied))

    @property
    def said(self) -> str:
        """The tidied text without its speaker's name."""
        return self.tidied.removeprefix(f"{self.speaker}: ")

    def copied(self) -> SummarySentence:
        return SummarySentence(self.text, SentenceKind.COPIED, (self.source,))


class Corpus:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.sentences: list[SourceSentence] = []
        self._lead_ins: dict[int, int] = {}
        self._rows: list[int] = []
        for position, document in enumerate(documents):
            self._add(position, document)

    def _add(self, position: int, document: Document) -> None:
        sections, section, heading = [], 0, ""
        for block in document.blocks:
            if block.kind is BlockKind.HEADING:
                section, heading = section + 1, document.text[block.start : block.end]
            sections.append((section, heading))
        speakers, captions = speakers_of(document), captions_of(document)
        first = len(self.sentences)
        self._lead_ins |= {first + item: first + opening for item, opening in lead_ins(document).items()}
        # The speakers of a recording may take turns in two languages.
        languages = {
            place: language_of_phrase(document.text[block.start : block.end], document.language)
            for place, block in enumerate(document.blocks if document.times else ())
        }
        paragraphs: dict[int, int] = {}
        for place, sentence in enumerate(document.sentences):
            if document.blocks[sentence.block].kind is BlockKind.ROW:
                self._rows.append(first + place)
            source = self.source(position, sentence.start, sentence.end)
            paragraph = paragraphs.setdefault(sentence.block, len(paragraphs))
            speaker = speakers.get(sentence.block, "")
            language = sentence_language(source.quote, languages.get(sentence.block, document.language))
            fields = (
                place,
                paragraph,
                *sections[sentence.block],
                speaker,
                language,
                captions.get(sentence.block, ""),
            )
            self.sentences.append(SourceSentence(len(self.sentences), source, *fields))

    def source(self, position: int, start: int, end: int) -> Source:
        return Source.of(self.documents[position], position, start, end)

    def sentence_at(self, source: Source) -> SourceSentence:
        """The sentence in which a source begins."""
        place = (source.document, source.start)
        return self.sentences[
            bisect_right(self.sentences, place, key=lambda one: (one.source.document, one.source.start)) - 1
        ]

    def cited_by(self, sentence: SummarySentence) -> list[SourceSentence]:
        return list(map(self.sentence_at, sentence.sources))

    def cited_by_any(self, sentences: Iterable[SummarySentence]) -> set[SourceSentence]:
        return {one for sentence in sentences for one in self.cited_by(sentence)}

    @cached_property
    def senders(self) -> Senders:
        return Senders(self.documents)

    @cached_property
    def _chronology(self) -> Chronology:
        return Chronology(self.documents, self.senders.messages)

    @cached_property
    def time_ranks(self) -> NDArray[np.intp]:
        """Each sentence's place in the order of writing."""
        in_order = sorted(self.sentences, key=lambda one: self._chronology.moment(one.source))
        return np.argsort([one.index for one in in_order])

    def in_time_order(self, sentences: Iterable[SourceSentence]) -> list[SourceSentence]:
        return sorted(sentences, key=lambda one: self.time_ranks[one.index])

    def lead_in(self, sentence: SourceSentence) -> SourceSentence | None:
        """The line that opens its list, or the question that it is ticked under."""
        index = self._lead_ins.get(sentence.index)
        return None if index is None else self.sentences[index]

    def with_lead_ins(self, sentence: SourceSentence) -> list[SourceSentence]:
        members = [sentence]
        while before := self.lead_in(members[0]):
            members.insert(0, before)
        return members

    def leads_in(self, sentence: SourceSentence) -> bool:
        """Whether it says nothing without what follows it."""
        is_open = sentence.index in self._openings and not ends_sentence(sentence.text, ".!。！")
        return is_open or sentence.text.endswith((":", "："))

    @cached_property
    def _openings(self) -> frozenset[int]:
        return frozenset(self._lead_ins.values())

    def copies(self, sentences: Iterable[SourceSentence]) -> tuple[SummarySentence, ...]:
        """In reading order. What follows a list starts a paragraph, or it would read as one more item."""
        ordered = sorted(set(sentences))
        return tuple(
            replace(
                one.copied(), starts_paragraph=bool(before and self.lead_in(before)) and not self.lead_in(one)
            )
            for before, one in zip([None, *ordered], ordered, strict=False)
        )

    @cached_property
    def content_words(self) -> list[tuple[str, ...]]:
        """For each sentence, its terms without stop words or its speaker's name. Chinese is segmented."""
        words = (words_of(sentence.said, sentence.language) for sentence in self.sentences)
        return [tuple(word.term for word in own if not word.is_stop) for own in words]

    @cached_property
    def distinct(self) -> list[SourceSentence]:
        """The first of each group of sentences with the same terms."""
        first: dict[tuple[str, ...], SourceSentence] = {}
        for sentence in self.sentences:
            first.setdefault(sentence.terms, sentence)
        return list(first.values())

    @cached_property
    def non_boilerplate(self) -> Floats:
        """For each sentence: 1 for ordinary prose, near 0 for wording that its document keeps repeating.

        Without this, boilerplate would look like the main topic.
        """
        pairs = [
            [(sentence.source.document, pair) for pair in pairs_of(sentence.terms)]
            for sentence in self.sentences
        ]
        counts = Counter(pair for found in pairs for pair in set(found))
        rarity = [median(1 / counts[pair] for pair in found) if found else 1.0 for found in pairs]
        return np.minimum(1.0, np.array(rarity) / _ORDINARY_RARITY)

    @cached_property
    def prior(self) -> Floats:
        """A factor on each sentence's score: below 1 for boilerplate, background, rows and short remarks.

        Most of a meeting is remarks with few content words, and the models were fitted on prose.
        """
        content = [
            len(content_terms(one.terms).difference(terms_of(one.speaker))) if one.speaker else np.inf
            for one in self.sentences
        ]
        prior = self.non_boilerplate * np.minimum(1.0, (np.array(content) + 0.5) / _FULL_STATEMENT)
        former = (one.index for one in self.sentences if FORMER_VIEW.search(one.text))
        prior[[*self.credits, *former]] *= _BACKGROUND
        prior[self._rows] *= _ROW
        for document, own in groupby(self.sentences, lambda one: one.source.document):
            if self._chronology.is_dated_thread(document):
                thread = [one.index for one in self.in_time_order(own)]
                prior[thread] *= np.sqrt(np.linspace(_EARLIEST**2, 1, len(thread)))
        return prior

    @cached_property
    def credits(self) -> dict[int, SourceSentence]:
        """For the index of each sentence about other people's work, the sentence that names them."""
        found: dict[int, SourceSentence] = {}
        if not any("et al" in one.text for one in self.sentences):  # elsewhere, "Act (2018)" credits nobody
            return found
        for _, members in groupby(self.sentences, lambda one: (one.source.document, one.paragraph)):
            paragraph = list(members)
            for place, naming in credits_in([one.text for one in paragraph]).items():
                found[paragraph[place].index] = paragraph[naming]
        return found

    @cached_property
    def words(self) -> int:
        return words_in(self.sentences)

    @cached_property
    def main_language(self) -> str:
        words: Counter[str] = Counter()
        for sentence in self.sentences:
            words[sentence.language] += sentence.words
        return max(words, key=words.__getitem__, default="en")

    @cached_property
    def is_english(self) -> bool:
        return all(sentence.language == "en" for sentence in self.sentences)


def words_in(sentences: Iterable[SourceSentence]) -> int:
    return sum(sentence.words for sentence in sentences)


def leading(sentences: Iterable[SourceSentence], words: int, fewest: int = 1) -> list[SourceSentence]:
    """The first sentences, until they hold this many words."""
    taken = []
    for sentence in sentences:
        taken.append(sentence)
        if (words := words - sentence.words) <= 0 and len(taken) >= fewest:
            break
    return taken
