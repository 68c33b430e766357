"""Splits a Chinese sentence into clauses, and finds which depend on which."""

import re
from collections.abc import Iterable
from itertools import islice, takewhile

from summaries.core.text.lang import zh
from summaries.core.text.numbers import numbers_in
from summaries.core.text.qualifiers import may_be_negated
from summaries.core.words import count_words, ends_sentence
from workers.engine.common.cached import cached_property
from workers.engine.text.chinese import Segment, parts_of
from workers.engine.text.clauses import split_clauses
from workers.engine.text.punctuation import OPENERS, is_balanced
from workers.engine.text.tagging import words_of
from workers.engine.writing.seq2seq.compression.grammar import (
    continues,
    has_predicate,
    is_unfinished,
    refers_back,
)

Kept = frozenset[int]

_QUOTES = re.compile(f'[{re.escape(OPENERS)}"‘]')
_FOLLOWS = re.compile("所以|因此|因而|于是|那么?|结果")
_MODAL = re.compile(zh.MODALS)
_REPORTS = re.compile(f"{zh.ASSERTS}|{zh.OBLIGATIONS}")
_IS_FACT = re.compile(f"[了已曾将]|正在|{zh.OBLIGATIONS}")
_RESULT = re.compile(f"{zh.OBLIGATIONS}|^[^是]*的$")
_FEWEST_WORDS = 6
_ASKS_OR_GOES_ON = re.compile("[?？]|[吗嗎][，,。]|[…：:]$")


class Clauses:
    def __init__(self, sentence: str) -> None:
        self.texts, self.marks = split_clauses(sentence.rstrip("。！!. "))
        self.said = [place for place, text in enumerate(self.texts) if self._says_something(place)]
        self._needs: dict[int, set[int]] = {place: set() for place in self.said}
        self._required: set[int] = set()
        for order in range(len(self.said)):
            self._tie_to_earlier(order)
            self._tie_to_later(order)
            self._tie_to_governed(order)

    def completed(self, chosen: Iterable[int]) -> Kept:
        """These clauses, with every other that their meaning depends on."""
        kept: set[int] = set()
        missing = {*chosen, *self._required}
        while missing:
            kept |= missing
            missing = {needed for place in missing for needed in self._needs[place]} - kept
        return frozenset(kept)

    def can_end(self, place: int) -> bool:
        """Whether no clause up to this one waits for a later one."""
        return all(max(self._needs[one], default=0) <= place for one in self.said if one <= place)

    def joined(self, kept: Kept) -> str:
        parts = []
        for order, place in enumerate(self.said):
            if place in kept:
                goes_on = order and self.said[order - 1] in kept
                parts += [self._plain[place] if goes_on else self._bare[place], self.marks[place]]
        text = "".join(parts[:-1])
        return text if ends_sentence(text) else text + "。"

    def is_statement(self, kept: Kept) -> bool:
        has_verb = any(has_predicate(self._parts[place]) for place in kept)
        return has_verb and count_words(self.joined(kept)) >= _FEWEST_WORDS

    @cached_property
    def _plain(self) -> list[str]:
        """Without hesitations. A quotation or a title is left as it is."""
        return [text if _QUOTES.search(text) else without(zh.HESITATION, text) for text in self.texts]

    @cached_property
    def _bare(self) -> list[str]:
        return [without(zh.LEADING_CONNECTIVES, text) for text in self._plain]

    @cached_property
    def _parts(self) -> list[list[Segment]]:
        return [parts_of(text) for text in self._bare]

    def _says_something(self, place: int) -> bool:
        return self.marks[place] == "：" or not zh.EMPTY.fullmatch(self._bare[place])

    def _tie_to_earlier(self, order: int) -> None:
        """Subjects, causes and the bases of comparisons often go unmarked, so a clause needs the one before.

        The exception is one about the speaker or hearer that shows no sign of leaning.
        """
        place, earlier = self.said[order], self.said[:order]
        text, parts = self._plain[place], self._parts[place]
        if any(map(refers_back, parts)):
            self._needs[place].update(earlier)
        is_linked = _FOLLOWS.match(text) or _MODAL.search(text) or numbers_in(text) or "比" in text
        if is_linked or not zh.SPEAKER_OR_HEARER.match(self._bare[place]) or any(map(continues, parts)):
            self._needs[place].update(earlier[-1:])
        if earlier and zh.LIMITS.search(text):
            self._needs[place].add(earlier[-1])
            self._needs[earlier[-1]].add(place)

    def _tie_to_later(self, order: int) -> None:
        place, later = self.said[order], self.said[order + 1 :]
        text, parts = self._bare[place], self._parts[place]
        if is_unfinished(text, parts):  # such as a time, a purpose or a concession, which may cover the rest
            self._needs[place].update(later[:1])
            for after in later:
                self._needs[after].add(place)
        leads_in = self.marks[place] == "：" and has_predicate(parts) and not zh.ENDS_IN_SAYING.search(text)
        if leads_in or zh.LIST_ITEM.match(text):  # a part of a list would pass for all of it
            self._needs[place].update(later)
        earlier = takewhile(lambda one: self.marks[one] != "；", reversed(self.said[:order]))
        if not any(_REPORTS.search(self._bare[one]) for one in (place, *earlier)):
            self._needs[place].update(later[:1] if self.marks[place] != "；" else ())
        if not _IS_FACT.search(text):  # 乙方退租，应通知甲方 does not say that anyone has left
            results = (after for after in later if _RESULT.search(self.texts[after]))
            self._needs[place].update(islice(results, 1))
            self._needs[place].update(one for one in later[:1] if zh.CONSEQUENCE.match(self.texts[one]))

    def _tie_to_governed(self, order: int) -> None:
        place, later = self.said[order], self.said[order + 1 :]
        text = self.texts[place]
        if may_be_negated(text):
            self._required.add(place)
        if zh.CONDITION.search(text):
            self._required.add(place)
            for after in later:  # a condition may run over several clauses, up to its consequence
                self._needs[place].add(after)
                if zh.CONSEQUENCE.match(self.texts[after]):
                    break
        introduces = self.marks[place] == "：" or zh.ENDS_IN_SAYING.search(text)
        if introduces or zh.ATTRIBUTION.search(text):
            for after in later:
                self._needs[after].add(place)
            if introduces:
                self._needs[place].update(later[:1])
            if not later:  # "…, he said"
                self._required.add(place)


def can_compress(sentence: str) -> bool:
    """False for a question or part of a longer quotation, which a cut could turn into a plain statement."""
    return is_balanced(sentence) and not _ASKS_OR_GOES_ON.search(sentence)


def without(pattern: re.Pattern[str], text: str) -> str:
    """Remove the pattern's matches, unless they split a word: 但丁 (Dante) keeps its 但 (but)."""
    inside = {at for word in words_of(text, "zh") for at in range(word.start + 1, word.end)}
    return pattern.sub(lambda found: "" if inside.isdisjoint(found.span()) else found[0], text)
