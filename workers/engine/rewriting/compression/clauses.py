"""Splits a Chinese sentence into clauses, and finds which depend on which."""

import re
from collections.abc import Iterable

from summaries.core.words import count_words, ends_sentence
from workers.engine.cached import cached_property
from workers.engine.text.clauses import split_clauses
from workers.engine.text.lang import zh
from workers.engine.text.numbers import numbers_in
from workers.engine.text.punctuation import OPENERS, is_balanced
from workers.engine.text.qualifiers import may_be_negated
from workers.engine.text.tagging import Tag, Word, tagged, words_of

Kept = frozenset[int]

_QUOTES = re.compile(f'[{re.escape(OPENERS)}"‘]')
_SURE_VERB = re.compile("[是有了将把被会要能]|可以|^[我你他她]")
_FEWEST_WORDS = 6
_ASKS_OR_GOES_ON = re.compile("[?？]|[吗嗎][，,。]|[…：:]$")


class Clauses:
    def __init__(self, sentence: str) -> None:
        self._texts, self._marks = split_clauses(sentence.rstrip("。！!. "))
        self.said = [place for place, text in enumerate(self._texts) if self._says_something(place)]
        self._needs: dict[int, set[int]] = {place: set() for place in self.said}
        self._follows: dict[int, int] = {}  # clause -> the one before, needed unless it opens the result
        self._required: set[int] = set()
        for order in range(len(self.said)):
            self._tie_to_neighbours(order)
            self._tie_to_governed(order)

    def completed(self, chosen: Iterable[int]) -> Kept:
        """These clauses, with every other that their meaning depends on."""
        kept: set[int] = set()
        missing = {*chosen, *self._required}
        while missing:
            kept |= missing
            first = min(kept)
            missing = {needed for place in missing for needed in self._needs[place]}
            missing.update(self._follows[place] for place in kept if place > first and place in self._follows)
            missing -= kept
        return frozenset(kept)

    def joined(self, kept: Kept) -> str:
        parts = []
        for order, place in enumerate(self.said):
            if place in kept:
                goes_on = order and self.said[order - 1] in kept
                parts += [self._plain[place] if goes_on else self._bare[place], self._marks[place]]
        text = "".join(parts[:-1])
        return text if ends_sentence(text) else text + "。"

    def is_statement(self, kept: Kept) -> bool:
        has_verb = any(self._has_predicate(place) for place in kept)
        return has_verb and count_words(self.joined(kept)) >= _FEWEST_WORDS

    @cached_property
    def _plain(self) -> list[str]:
        """Without hesitations. A quotation or a title is left as it is."""
        return [text if _QUOTES.search(text) else without(zh.HESITATION, text) for text in self._texts]

    @cached_property
    def _bare(self) -> list[str]:
        return [without(zh.LEADING_CONNECTIVES, text) for text in self._plain]

    @cached_property
    def _words(self) -> list[list[Word]]:
        return [tagged(text, "zh") for text in self._bare]

    def _says_something(self, place: int) -> bool:
        return self._marks[place] == "：" or not zh.EMPTY.fullmatch(self._bare[place])

    def _has_predicate(self, place: int) -> bool:
        """Whether the clause has a verb or adjective. One before the last 的 may only modify a noun."""
        text = self._bare[place]
        start = 0 if _SURE_VERB.search(text) else text.rfind("的")
        return any(
            word.tag in (Tag.VERB, Tag.ADJECTIVE) for word in self._words[place] if word.start >= start
        )

    def _tie_to_neighbours(self, order: int) -> None:
        place = self.said[order]
        text, following = self._bare[place], self.said[order + 1 : order + 2]
        is_unfinished = zh.UNFINISHED.search(text) or not self._has_predicate(place)
        if is_unfinished or zh.SETTING.match(text) or (zh.REASON.match(text) and not order):
            self._needs[place].update(following)
        if is_unfinished:  # a time, a place or a topic, which limits what comes next
            for after in following:
                self._needs[after].add(place)
        if not order:
            return
        before = self.said[order - 1]
        if order == 1 and zh.SETTING.match(self._bare[before]) and not zh.REFERS_BACK.match(text):
            return
        opens_with_noun = any(word.tag in (Tag.NOUN, Tag.NAME) for word in self._words[place][:1])
        # Keep the clause before if it may hold this one's omitted subject, or say what a figure measures.
        if zh.REFERS_BACK.match(text) or numbers_in(text) or "一半" in text:
            self._needs[place].add(before)
        elif opens_with_noun or text.startswith("这个"):
            self._follows[place] = before
        elif not zh.SPEAKER_OR_HEARER.match(text):
            self._needs[place].add(before)

    def _tie_to_governed(self, order: int) -> None:
        place, later = self.said[order], self.said[order + 1 :]
        text = self._texts[place]
        if may_be_negated(text):
            self._required.add(place)
        if zh.CONDITION.search(text):
            self._required.add(place)
            for after in later:  # a condition may run over several clauses, up to its consequence
                self._needs[place].add(after)
                if zh.CONSEQUENCE.match(self._texts[after]):
                    break
        introduces = self._marks[place] == "：" or zh.ENDS_IN_SAYING.search(text)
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
