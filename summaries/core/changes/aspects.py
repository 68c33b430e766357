"""What a change touches, and so how far up it ranks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from summaries.core.changes.report import Change, ChangeAspect, ChangeKind
from summaries.core.changes.text import ComparedText
from summaries.core.summary import Source
from summaries.core.text.dates import dates_in, stated_in
from summaries.core.text.lang import en, words
from summaries.core.text.numbers import numbers_in
from summaries.core.text.qualifiers import ANY_NEGATION, NEGATION_IN

_MODALS = en.MODALS | words("muss müssen darf dürfen kann können soll sollen doit doivent peut 应 须 可 得")
_PARTIES = frozenset("甲乙丙丁买卖")  # Chinese has no capitals to tell a name by
_REVERSING_PREFIX = re.compile("non|un|i[nmlr]|dis")
_MOST_CHARACTERS = 3_000  # the readers of figures are made for sentences

Stretch = tuple[int, int, ChangeAspect]


class AspectFinder:
    def __init__(self, text: ComparedText) -> None:
        self.text = text
        self._negation = NEGATION_IN.get(text.document.language, ANY_NEGATION)

    def stretches(self, source: Source) -> list[Stretch]:
        """Its dates, figures and negations, by their offsets in the document."""
        quote = source.quote[:_MOST_CHARACTERS]
        found = [(one.start, one.end, ChangeAspect.DATE) for one in dates_in(quote)]
        found += [
            (one.start, one.end, ChangeAspect.FIGURE) for one in (*stated_in(quote), *numbers_in(quote))
        ]
        found += [(*one.span(), ChangeAspect.NEGATION) for one in self._negation.finditer(quote)]
        return [(source.start + start, source.start + end, aspect) for start, end, aspect in found]

    def of_words(self, span: range, stretches: Sequence[Stretch] = ()) -> Iterator[ChangeAspect]:
        text = self.text
        for word in span:
            key, start, end = text.keys[word], text.starts[word], text.ends[word]
            if word in text.references:
                yield ChangeAspect.REFERENCE
            elif aspect := next((one[2] for one in stretches if one[0] < end and start < one[1]), None):
                yield aspect
            elif key in _MODALS:
                yield ChangeAspect.OBLIGATION
            elif key[-1].isdigit() or key in "%‰-+$£€¥<>≤≥":
                yield ChangeAspect.FIGURE
            elif key in _PARTIES or (text.written(word)[0].isupper() and self._is_name(word)):
                yield ChangeAspect.NAME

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
    return longer.endswith(shorter) and bool(
        _REVERSING_PREFIX.fullmatch(longer.removesuffix(shorter)) if shorter else longer == "non"
    )


def rank(change: Change) -> int:
    """The lowest comes first."""
    is_weighty = any(not aspect.is_slight for aspect in change.aspects)
    if change.kind == ChangeKind.MOVED:
        return 4
    if change.kind != ChangeKind.CHANGED:
        return 1 if is_weighty else 2
    return 0 if is_weighty else 5 if change.aspects else 3
