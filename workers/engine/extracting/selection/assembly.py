"""Chooses whole sentences that together score best under the objective and fit the budget."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import special

from workers.engine.common.arrays import Floats, matrix_of
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.extracting.selection.passages import Passage
from workers.engine.text.overlap import REPEATS_ABOVE, overlap
from workers.engine.text.terms import content_terms, grams_of

_PAIR_WEIGHT = 1.0
_LENGTH_PENALTY = 0.6  # being 10% off the budget costs 0.006, against scores of about 0.4
FIRM_LENGTH_PENALTY = 1.2  # for where salience can double a short text's score
_SALIENCE_WEIGHT = 1.5
_STARTS = 10
_MOST_SHARES = 1.5


class Assembler:
    """A set's score is its expected F1 against a person's summary, less a penalty for the wrong length.

    A gram's count in that summary is taken as Poisson, so each further use of it earns less.
    """

    def __init__(
        self,
        passages: Sequence[Passage],
        expected: Mapping[str, float],
        budget: int,
        salience: Floats | None = None,
        required: Sequence[Sequence[Sequence[Passage]]] = (),
        length_penalty: float = _LENGTH_PENALTY,
    ) -> None:
        self._length_penalty = length_penalty
        self.passages, self._budget = passages, budget
        self._row_of = {passage: row for row, passage in enumerate(passages)}
        columns: dict[str, int] = {}
        counts = matrix_of((Counter(grams_of(passage.terms)) for passage in passages), columns).tocoo()
        self._rows, self._columns, self._counts = counts.row, counts.col, counts.data.astype(np.int64)
        self._row_starts = np.searchsorted(self._rows, np.arange(len(passages) + 1))
        self._words = np.array([passage.words for passage in passages])
        self._readability = np.array([passage.readability for passage in passages])

        rates = np.array([expected.get(gram, 0.0) for gram in columns])
        weights = np.array([_PAIR_WEIGHT if " " in gram else 1.0 for gram in columns])
        uses = np.arange(min(int(2 * rates.max(initial=0)) + 6, 200))
        worth = special.pdtrc(uses, rates[:, None]) * weights[:, None]
        self._earned = np.hstack([np.zeros((len(rates), 1)), worth.cumsum(axis=1)])  # by gram and count
        self._alone = self._gains(np.zeros(len(rates), dtype=np.int64))
        # What a passage earns whatever else is chosen: its sentences' salience, less what reads badly.
        shares = [0 if salience is None else salience[list(one.indices)].sum() for one in passages]
        worth = (self._alone + _SALIENCE_WEIGHT * budget * np.array(shares)) * self._readability
        self._bonus = worth - self._alone
        self._clashes = _clashes(passages)
        # Each is a list of groups. Of the first that has an open passage, one is always chosen.
        self._required = [[[self._row_of[one] for one in group] for group in groups] for groups in required]
        self._open = np.ones(len(passages), dtype=bool)

    def best(self, barred: Collection[Passage] = ()) -> list[Passage]:
        """Greedy from several starts, then improved by leaving out one passage and refilling."""
        self._open = np.array([passage not in barred for passage in self.passages], dtype=bool)
        fitting = np.flatnonzero(self._open & (self._words <= ceiling(self._budget)))
        if not len(fitting):
            return []
        first = self._meet_requirements()
        promise = ((self._alone + self._bonus) / np.sqrt(self._words + 1))[fitting]
        starts = fitting[np.argsort(-promise, kind="stable")[:_STARTS]]
        best = max(
            (self._fill(first or [int(start)]) for start in starts[: 1 if first else None]), key=self._score
        )
        best_score, improved = self._score(best), True
        while improved:
            improved = False
            for row in [row for row in best if row not in first]:
                trial = self._fill([kept for kept in best if kept != row], banned=row)
                if trial and (score := self._score(trial)) > best_score + 1e-6:
                    best, best_score, improved = trial, score, True
        return [self.passages[row] for row in best]

    def _meet_requirements(self) -> list[int]:
        rows: list[int] = []
        for done, groups in enumerate(self._required):
            room = ceiling(self._budget) - self._words[rows].sum()
            allowed = self._open & (self._words <= room) & (self._clashes[rows].sum(axis=0) == 0)
            # One that takes much more than its share of the room would leave none for the later ones.
            is_modest = self._words <= _MOST_SHARES * room / (len(self._required) - done)
            options = next(filter(None, ([row for row in group if allowed[row]] for group in groups)), [])
            rows += sorted(options, key=lambda row: not is_modest[row])[:1]
        return rows

    def score(self, chosen: Sequence[Passage]) -> float:
        return self._score([self._row_of[passage] for passage in chosen])

    def _score(self, rows: list[int]) -> float:
        used = self._used(rows)
        earned = self._earned_at(np.arange(len(used)), used).sum()
        earned += self._bonus[rows].sum()
        return float(self._value(earned, self._words[rows].sum()))

    def _value(self, earned: Floats, words: NDArray[np.int64]) -> Floats:
        return earned / (words + self._budget) - self._length_penalty * (words / self._budget - 1) ** 2 / 2

    def _fill(self, chosen: list[int], banned: int | None = None) -> list[int]:
        used, length = self._used(chosen), self._words[chosen].sum()
        earned = self._earned_at(np.arange(len(used)), used).sum()
        allowed = self._open & (self._clashes[chosen].sum(axis=0) == 0)
        if banned is not None:
            allowed[banned] = False
        while (allowed := allowed & (length + self._words <= ceiling(self._budget))).any():
            gains = self._gains(used) + self._bonus
            values = np.where(allowed, self._value(earned + gains, length + self._words), -np.inf)
            # Choose by gain per word while there is room, then by the full score, to land near the budget.
            roomy = self._budget - length > np.median(self._words[allowed]) * 1.5
            row = int(np.argmax(np.where(allowed, gains / (self._words + 2), -np.inf) if roomy else values))
            if chosen and not roomy and values[row] <= self._value(earned, length):
                break
            chosen = [*chosen, row]
            used, length, earned = used + self._used([row]), length + self._words[row], earned + gains[row]
            allowed &= ~self._clashes[row]
        return chosen

    def _used(self, rows: Sequence[int]) -> NDArray[np.int64]:
        used = np.zeros(len(self._earned), dtype=np.int64)
        for row in rows:
            entries = slice(self._row_starts[row], self._row_starts[row + 1])
            used[self._columns[entries]] += self._counts[entries]
        return used

    def _gains(self, used: NDArray[np.int64]) -> Floats:
        before = used[self._columns]
        gains = self._earned_at(self._columns, before + self._counts) - self._earned_at(self._columns, before)
        return np.bincount(self._rows, weights=gains, minlength=len(self.passages)).astype(float)

    def _earned_at(self, columns: NDArray[np.int64], counts: NDArray[np.int64]) -> Floats:
        return self._earned[columns, np.minimum(counts, self._earned.shape[1] - 1)]


def _clashes(passages: Sequence[Passage]) -> NDArray[np.bool_]:
    """Which pairs say the same: they stand for one source sentence, or share most of their content."""
    content = [content_terms(passage.terms) or frozenset(passage.terms) for passage in passages]
    repeats = _overlaps(content) > REPEATS_ABOVE
    return repeats | (_shared(passage.indices for passage in passages) > 0)


def _overlaps(sets: Sequence[frozenset[str]]) -> Floats:
    shared = _shared(sets)
    return overlap(shared, shared.diagonal()[:, None], shared.diagonal())


def _shared(sets: Iterable[Iterable[str | int]]) -> Floats:
    """For each two sets, the size of their intersection."""
    members = matrix_of(dict.fromkeys(one, 1) for one in sets)
    return (members @ members.T).toarray()
