"""Which clauses of the old version became which of the new.

A Word file and its PDF end sentences in different places, so a pair may have several clauses on a side.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from summaries.core.changes.sequences import heaviest_rising, shared_count, shared_runs
from summaries.core.changes.text import ComparedText, run_together
from summaries.core.document import BlockKind

# The surest pairs are taken first, so that a clause is not given to a neighbour that merely resembles it.
_LIKENESS = ((1.0, 1.0), (0.8, 0.8), (0.45, 0.6))  # the least for a pair in its place, and for one elsewhere
_LIKENESS_ALONE = 0.3  # for a clause that stands exactly where another stood
_SHORT = 3  # words: a clause such as a name or a figure may be replaced whole
_COMMONEST = 12  # a phrase in more clauses than this does not say where one went
_REACH = 3  # clauses on each side of one that moved


class ClausePair(NamedTuple):
    old: list[int]
    new: list[int]


def pair_clauses(old: ComparedText, new: ComparedText) -> list[ClausePair]:
    """In the old version's order."""
    return _Pairer(old, new).run()


def moved_among(pairs: Sequence[ClausePair], old: ComparedText, new: ComparedText) -> set[int]:
    """The pairs with the fewest words whose moving explains the new order. Footnotes go where pages end."""
    placed = [
        index
        for index, pair in enumerate(pairs)
        if BlockKind.FOOTNOTE not in (old.kind_of(pair.old[0]), new.kind_of(pair.new[0]))
    ]
    weights = [sum(len(old.clauses[one].words) for one in pairs[index].old) for index in placed]
    stayed = heaviest_rising([pairs[index].new[0] for index in placed], weights)
    return set(placed) - {placed[at] for at in stayed}


class _Pairer:
    def __init__(self, old: ComparedText, new: ComparedText) -> None:
        self.old, self.new = old, new
        self.old_texts, self.new_texts = (
            [run_together(side.keys_of([index])) for index in range(len(side.clauses))] for side in (old, new)
        )
        self.old_free, self.new_free = set(range(len(old.clauses))), set(range(len(new.clauses)))
        self.pairs: list[ClausePair] = []

    def run(self) -> list[ClausePair]:
        for left, right, size in shared_runs(self.old_texts, self.new_texts):
            for step in range(size):
                self._take(ClausePair([left + step], [right + step]))
        for in_place, elsewhere in _LIKENESS:
            for gap in self._gaps():
                self._take_alike(gap, in_place)
            # A number that moved with its clause is out of sequence, and was read as a word.
            self._take_copies(self.old.quote_of, self.new.quote_of)
            self._take_copies(self.old_texts.__getitem__, self.new_texts.__getitem__)
            self._take_moved(elsewhere)
        for gap in self._gaps():
            if len(gap.old) == len(gap.new):
                self._take_replaced(gap)
        return sorted(self.pairs)

    def _take(self, pair: ClausePair) -> None:
        self.pairs.append(pair)
        self.old_free.difference_update(pair.old)
        self.new_free.difference_update(pair.new)

    def _free(self, olds: Sequence[int], news: Sequence[int]) -> ClausePair:
        return ClausePair([i for i in olds if i in self.old_free], [i for i in news if i in self.new_free])

    def _gaps(self) -> Iterator[ClausePair]:
        """The unpaired clauses between each two pairs that stayed in order."""
        pairs = sorted(self.pairs)
        moved = moved_among(pairs, self.old, self.new)
        posts = [(pair.old[0], pair.new[0]) for index, pair in enumerate(pairs) if index not in moved]
        for before, after in pairwise([(0, 0), *posts, (len(self.old_texts), len(self.new_texts))]):
            gap = self._free(range(before[0], after[0]), range(before[1], after[1]))
            if gap.old and gap.new:
                yield gap

    def _take_alike(self, gap: ClausePair, least: float) -> None:
        if self._is_same(gap) and len(gap.old) + len(gap.new) <= 3:
            self._take(gap)
            return
        for pair in map(self._trimmed, self._linked(gap)):
            if self._likeness(pair) >= least:
                self._take(pair)

    def _take_copies(self, old_text: Callable[[int], str], new_text: Callable[[int], str]) -> None:
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for index in sorted(self.new_free):
            waiting[new_text(index)].append(index)
        for index in sorted(self.old_free):
            if copies := waiting[old_text(index)]:
                self._take(ClausePair([index], [copies.popleft()]))

    def _take_moved(self, least: float) -> None:
        for left, right in self._leads():
            for reach in (_REACH, 0):
                if left in self.old_free and right in self.new_free:
                    around = _stretch(left, self.old_free, reach), _stretch(right, self.new_free, reach)
                    self._take_alike(ClausePair(*around), least)

    def _take_replaced(self, gap: ClausePair) -> None:
        for left, right in zip(*gap, strict=True):
            pair = ClausePair([left], [right])
            is_short = max(len(self.old.keys_of([left])), len(self.new.keys_of([right]))) <= _SHORT
            if is_short or self._likeness(pair) >= _LIKENESS_ALONE:
                self._take(pair)

    def _leads(self) -> list[tuple[int, int]]:
        """For each unpaired old clause, the new one that shares most of its rare phrases. The best first."""
        holders = defaultdict(list)
        for index in sorted(self.new_free):
            for phrase in set(pairwise(self.new.keys_of([index]))):
                holders[phrase].append(index)
        leads = []
        for index in sorted(self.old_free):
            phrases = dict.fromkeys(pairwise(self.old.keys_of([index])))
            rare = [found for phrase in phrases if len(found := holders.get(phrase, [])) <= _COMMONEST]
            for other, count in Counter(one for found in rare for one in found).most_common(2):
                if 3 * count >= min(len(rare), len(self.new.clauses[other].words)):
                    leads.append((-count, index, other))
        return [(index, other) for _, index, other in sorted(leads)]

    def _linked(self, gap: ClausePair) -> list[ClausePair]:
        """Aligns the words, whatever the clauses, and groups the clauses that the shared words tie."""
        lefts = [index for index in gap.old for _ in self.old.clauses[index].words]
        rights = [index for index in gap.new for _ in self.new.clauses[index].words]
        shared: Counter[tuple[int, int]] = Counter()
        links = set()
        for left, right, size in shared_runs(self.old.keys_of(gap.old), self.new.keys_of(gap.new)):
            places = list(zip(lefts[left : left + size], rights[right : right + size], strict=True))
            shared.update(places)
            for one, other in pairwise(dict.fromkeys(places)) if size > _SHORT else ():
                if one[0] == other[0] or one[1] == other[1]:  # only one version ends a clause here
                    links |= {one, other}
        for (left, right), count in shared.items():
            if 2.5 * count >= min(len(self.old.clauses[left].words), len(self.new.clauses[right].words)):
                links.add((left, right))
        pairs: list[ClausePair] = []
        for left, right in sorted(links):
            if not pairs or (left != pairs[-1].old[-1] and right != pairs[-1].new[-1]):
                pairs.append(ClausePair([left], [right]))
            elif left != pairs[-1].old[-1]:
                pairs[-1].old.append(left)
            else:
                pairs[-1].new.append(right)
        return pairs

    def _trimmed(self, pair: ClausePair) -> ClausePair:
        """Without a clause at either end that was tied in by a few common words."""
        if len(pair.old) + len(pair.new) == 2 or self._is_same(pair):
            return pair
        for side, text in ((pair.old, self.old), (pair.new, self.new)):
            for end in (0, -1):
                if len(side) > 1:
                    whole, clause = self._shared(pair), side.pop(end)
                    if whole - self._shared(pair) >= min(_SHORT, len(text.clauses[clause].words) / 2):
                        side.insert(len(side) if end else 0, clause)
        return pair

    def _is_same(self, pair: ClausePair) -> bool:
        return run_together(self.old.keys_of(pair.old)) == run_together(self.new.keys_of(pair.new))

    def _shared(self, pair: ClausePair) -> int:
        return shared_count(self.old.keys_of(pair.old), self.new.keys_of(pair.new))

    def _likeness(self, pair: ClausePair) -> float:
        if self._is_same(pair):
            return 1
        shorter, longer = sorted((len(self.old.keys_of(pair.old)), len(self.new.keys_of(pair.new))))
        shared = self._shared(pair)
        is_extended = shared == shorter > _SHORT  # as by a long proviso
        return max(2 * shared / (shorter + longer), 0.5 * is_extended)


def _stretch(index: int, free: set[int], reach: int) -> list[int]:
    first = last = index
    while first - 1 in free and index - first < reach:
        first -= 1
    while last + 1 in free and last - index < reach:
        last += 1
    return list(range(first, last + 1))
