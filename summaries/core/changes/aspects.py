"""What a change touches, and so how far up it ranks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from summaries.core.changes.report import Change, ChangeAspect, ChangeKind
from summaries.core.changes.text import ComparedText
from summaries.core.changes.vocabulary import month_names, number_words
from summaries.core.summary import Source
from summaries.core.text.dates import dates_in, stated_in
from summaries.core.text.lang import en, words, zh
from summaries.core.text.numbers import numbers_in
from summaries.core.text.qualifiers import ANY_NEGATION, NEGATION_IN

_MODALS = en.MODALS | words("muss müssen darf dürfen kann können soll sollen doit doivent peut")
_CHINESE_MODAL = re.compile(zh.OBLIGATIONS)
_SIGNS = frozenset("%‰-+$£€¥<>≤≥")
_PARTIES = frozenset("甲乙丙丁买卖")  # Chinese has no capitals to tell a name by
_REVERSING_PREFIX = re.compile("non|un|i[nmlr]|dis")
_MOST_CHARACTERS = 3_000  # the readers of figures are made for sentences


class AspectSpan(NamedTuple):
    """A date, a figure or the like, by its offsets in the document."""

    start: int
    end: int
    aspect: ChangeAspect


class AspectFinder:
    def __init__(self, text: ComparedText) -> None:
        self.text, language = text, text.document.language
        self._negation = NEGATION_IN.get(language, ANY_NEGATION)
        self._numbers = number_words(language) | set(zh.NUMERALS)
        # The reader of dates knows English months, and tells "May" from "may".
        self._months = frozenset() if language == "en" else month_names(language)

    def stretches(self, source: Source) -> list[AspectSpan]:
        quote = source.quote[:_MOST_CHARACTERS]
        figures = [(one.start, one.end) for one in stated_in(quote)]
        figures += [(one.start, one.end) for one in numbers_in(quote)]
        spans = {
            ChangeAspect.DATE: [(one.start, one.end) for one in dates_in(quote)],
            ChangeAspect.FIGURE: figures,
            ChangeAspect.NEGATION: [one.span() for one in self._negation.finditer(quote)],
            ChangeAspect.OBLIGATION: [one.span() for one in _CHINESE_MODAL.finditer(quote)],
        }
        return [
            AspectSpan(source.start + start, source.start + end, aspect)
            for aspect, own in spans.items()
            for start, end in own
        ]

    def of_words(self, span: range, stretches: Sequence[AspectSpan]) -> Iterator[ChangeAspect]:
        text = self.text
        for word in span:
            key, start, end = text.keys[word], text.starts[word], text.ends[word]
            if word in text.references:
                yield ChangeAspect.REFERENCE
            elif around := [one for one in stretches if one.start < end and start < one.end]:
                yield around[0].aspect
            elif key in _MODALS:
                yield ChangeAspect.OBLIGATION
            elif key in self._months:
                yield ChangeAspect.DATE
            elif self._is_figure(word) or key in self._numbers:
                yield ChangeAspect.FIGURE
            elif key in _PARTIES or (text.written(word)[0].isupper() and self._is_name(word)):
                yield ChangeAspect.NAME

    def of_whole(self, source: Source, span: range) -> set[ChangeAspect]:
        """Nearly every clause has a name or a negation, so only duties and figures set one apart."""
        found = {ChangeAspect.FIGURE for word in span if self._is_figure(word)}
        if _CHINESE_MODAL.search(source.quote) or any(self.text.keys[word] in _MODALS for word in span):
            found.add(ChangeAspect.OBLIGATION)
        return found

    def _is_figure(self, word: int) -> bool:
        key = self.text.keys[word]
        return (key[-1].isdigit() or key in _SIGNS) and word not in self.text.references

    def _is_name(self, word: int) -> bool:
        """At the start of a sentence, a capital says nothing, so the word's other uses decide."""
        return word not in self._openings or self._capitals[self.text.keys[word]] > 0

    @cached_property
    def _openings(self) -> set[int]:
        return {clause.words.start for clause in self.text.clauses}

    @cached_property
    def _capitals(self) -> Counter[str]:
        text, balance = self.text, Counter[str]()
        for word, key in enumerate(text.keys):
            if word not in self._openings:
                balance[key] += 1 if text.folded[text.starts[word]].isupper() else -1
        return balance


def is_reversed(before: str, after: str) -> bool:
    """As "exclusive" is by "non-exclusive"."""
    shorter, longer = sorted((before, after), key=len)
    if not shorter:
        return longer == "non"
    return longer.endswith(shorter) and bool(_REVERSING_PREFIX.fullmatch(longer.removesuffix(shorter)))


def rank(change: Change) -> int:
    """The lowest comes first."""
    is_weighty = any(not aspect.is_slight for aspect in change.aspects)
    if change.kind == ChangeKind.MOVED:
        return 4
    if change.kind != ChangeKind.CHANGED:
        return 1 if is_weighty else 2
    if is_weighty:
        return 0
    return 5 if change.aspects else 3  # capitals and punctuation come last
