"""The sentences that another needs beside it, so as not to mislead."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np

from summaries.core.speakers import HEADER_FIELD
from summaries.core.summary import Source
from summaries.core.text.lang import any_of, en
from summaries.core.text.qualifiers import FORMER_VIEW
from workers.engine.common.cached import cached_property
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.text.readability import LONGEST_CHAIN, dangles
from workers.engine.text.terms import content_terms, terms_of

_CHANGE = re.compile(rf"\b{any_of(en.CHANGES | en.RETRACTIONS)}\b", re.IGNORECASE)
_RETRACTION = re.compile(rf"\b{any_of(en.RETRACTIONS)}\b", re.IGNORECASE)
_EXCEPTION = re.compile(rf"{any_of(en.EXCEPTIONS)}\b|Th(?:is|ese|at)\b[^.,]{{0,40}} not apply\b")
_ADDRESSES_SOMEONE = re.compile(r"\b(?:your?|please)\b", re.IGNORECASE)
_SAME_SUBJECT, _SAME_SUBJECT_IN_THREAD = 0.45, 0.3  # cosines. A reply leaves its subject unsaid
_RARE_UP_TO, _SHARED_WORD = 4, 0.12  # a word in so few sentences adds this to it


class Context:
    def __init__(self, task: Task) -> None:
        self._task, self._sentences = task, task.corpus.sentences
        self._senders = task.corpus.senders
        self._changes = np.array(
            [one.index for one in self._sentences if _CHANGE.search(one.text)], dtype=int
        )

    def needed_by(self, sentence: SourceSentence) -> list[SourceSentence]:
        found = (self.lead_in(sentence), self.exception(sentence), self.change(sentence))
        return [member for one in found if one for member in self._task.corpus.with_lead_ins(one)]

    def unit(self, sentence: SourceSentence) -> list[SourceSentence]:
        """The sentence with all that a copy of it must come with, in source order."""
        members = [sentence]
        while len(members) < LONGEST_CHAIN and (before := self.lead_in(members[0])):
            members[:1] = [*self._task.corpus.with_lead_ins(before), members[0]]
        change = self.change(sentence)
        # Outside an exchange of messages, few of the sentences that speak of a change take another back.
        is_exchange = self.sender(sentence) or sentence.speaker or FORMER_VIEW.search(sentence.text)
        if change and not (is_exchange or _RETRACTION.search(change.text)):
            change = None
        others = (self.exception(sentence), change, *self._task.companions.get(sentence, ()))
        later = map(self._task.corpus.with_lead_ins, filter(None, others))
        return sorted(set(chain(self._task.corpus.with_lead_ins(members[0]), members, *later)))

    def sender(self, sentence: SourceSentence) -> str:
        """Who wrote the message that it is in, if it is in one."""
        return self._senders.of_message(sentence.source)

    def is_misattributed(self, text: str, sources: Sequence[SourceSentence]) -> bool:
        """The first person of the thread that it names neither wrote its sources nor is meant in them."""
        words = terms_of(" ".join(re.findall(r"\b[A-Z]\w+", text)))
        named = next((term for term in words if term in self._senders_names), None)
        bodies = [one for one in sources if self.sender(one) and not HEADER_FIELD.match(one.text)]
        if not (named and bodies) or all(_ADDRESSES_SOMEONE.search(one.text) for one in bodies):
            return False
        return not any(named in (*terms_of(self.sender(one)), *one.terms) for one in bodies)

    @cached_property
    def _senders_names(self) -> frozenset[str]:
        return content_terms(terms_of(" ".join(one.sender for own in self._senders.messages for one in own)))

    def title(self, source: Source) -> str:
        return self._task.corpus.documents[source.document].title

    def setting(self, sentence: SourceSentence) -> str:
        """The words that stand over it: its heading, caption and sender."""
        return " ".join([sentence.heading, sentence.caption, self.sender(sentence)])

    def lead_in(self, sentence: SourceSentence) -> SourceSentence | None:
        """The line that opens its list, the sentence that "He" refers to, or the one that gives credit."""
        opening, before = self._task.corpus.lead_in(sentence), self._sentences[sentence.index - 1]
        is_near = before.paragraph == sentence.paragraph if opening else before.section == sentence.section
        if sentence.place and is_near and dangles(sentence.said):
            return before  # which, inside an item, has the same lead-in
        if opening:
            return opening
        credit = self._task.corpus.credits.get(sentence.index)
        return None if credit == sentence else credit

    def exception(self, sentence: SourceSentence) -> SourceSentence | None:
        """The next sentence of its paragraph, if that limits it."""
        place = (sentence.source.document, sentence.paragraph)
        for after in self._sentences[sentence.index + 1 : sentence.index + 2]:
            if (after.source.document, after.paragraph) == place and _EXCEPTION.match(after.said):
                return after
        return None

    def change(self, sentence: SourceSentence) -> SourceSentence | None:
        """A later sentence that may take it back: the nearest in meaning of those that speak of a change."""
        ranks = self._task.corpus.time_ranks
        later = self._changes[ranks[self._changes] > ranks[sentence.index]]
        later = later[[self._sentences[index].source.document == sentence.source.document for index in later]]
        likeness = self._task.vectors[later] @ self._task.vectors[sentence.index]
        # "Not the 29th after all" is far from "We move on the 29th" in meaning, but shares its rare word.
        for term in content_terms(sentence.terms):
            if len(holders := self.holders[term]) <= _RARE_UP_TO:
                likeness += _SHARED_WORD * np.isin(later, holders)
        least = _SAME_SUBJECT_IN_THREAD if self.sender(sentence) else _SAME_SUBJECT
        return self._sentences[later[likeness.argmax()]] if likeness.max(initial=0) >= least else None

    @cached_property
    def holders(self) -> dict[str, list[int]]:
        """For each term, the indices of the sentences that have it."""
        holders = defaultdict(list)
        for sentence in self._sentences:
            for term in set(sentence.terms):
                holders[term].append(sentence.index)
        return holders
