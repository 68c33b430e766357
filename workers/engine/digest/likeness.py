"""Compares two statements word by word, for where the check cannot read them or is not worth its time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summaries.core.text.lang import en
from workers.engine.digest.meaning import Meaning
from workers.engine.digest.statements import Statement
from workers.engine.text.tagging import Tag, Word, tagged

_HELPERS = en.AUXILIARIES | en.MODALS | {"be", "been", "being"}


class Likeness(NamedTuple):
    share: float  # of our content words, by weight, that the other has or has a synonym for
    has_substitute: bool  # another word in the place of one of ours may be its opposite: "rose" and "fell"


def likeness(ours: Statement, theirs: Statement, meaning: Meaning) -> Likeness:
    first, second = _content(ours), _content(theirs)
    own, other = _lacking(first, second), _lacking(second, first)
    matched = meaning.matched([word.text.lower() for word in own], [word.text.lower() for word in other])
    own, other = (
        [side[at] for at in np.flatnonzero(~matched.any(axis=axis))] for side, axis in ((own, 1), (other, 0))
    )
    missing, whole = (sum(meaning.statements.weight(word.term) for word in side) for side in (own, first))
    has_substitute = not _places(first, own).isdisjoint(_places(second, other))
    return Likeness(1 - missing / whole if whole else 0.0, has_substitute)


def _content(statement: Statement) -> list[Word]:
    """The stop list has verbs that matter here, such as "found"."""
    is_english = statement.sentence.language == "en"
    return [
        word
        for word in tagged(statement.text, statement.sentence.language)
        if not any(figure.start <= word.start < figure.end for figure in statement.figures)
        and (not word.is_stop or (is_english and word.tag is Tag.VERB and word.text not in _HELPERS))
    ]


def _lacking(words: Sequence[Word], others: Sequence[Word]) -> list[Word]:
    terms = {word.term for word in others}
    return [word for word in words if word.term not in terms]


def _places(words: Sequence[Word], chosen: Sequence[Word]) -> set[tuple[str, str]]:
    """The neighbours of the chosen words, each with its side."""
    terms = ["", *(word.term for word in words), ""]
    sides = ((("after", terms[at]), ("before", terms[at + 2])) for at in map(words.index, chosen))
    return {side for pair in sides for side in pair if side[1]}
