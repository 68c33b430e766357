"""Finds the documents that are copies of one another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from workers.engine.corpus import Corpus, Unit
from workers.engine.digest.quantities import numbers_in
from workers.engine.digest.wording import is_negated, listed

_SHINGLE = 4  # terms; twice as many where a term is one Chinese character
_COPIED = 0.65  # share of the shorter document's shingles that the longer has
_LEAST_SIZE = 0.25  # of the longer: an archive that quotes an article is no copy of it
_FEWEST_SHINGLES = 25  # short texts on one subject are alike by chance, so they must be identical
_MOST_HOLDERS = 8  # of one shingle; past that it is boilerplate


class Reprints:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.units: list[list[Unit]] = [[] for _ in corpus.documents]
        for unit in corpus.units:
            self.units[unit.source.document].append(unit)
        self.original = list(self._originals())  # for each document, the first of its copies

    def own_units(self) -> list[list[Unit]]:
        """Each document's sentences, less those of a copy that only repeat an earlier copy."""
        copied = {original for position, original in enumerate(self.original) if original != position}
        told: dict[int, dict[int, Unit]] = defaultdict(dict)
        own = []
        for position, (original, units) in enumerate(zip(self.original, self.units, strict=True)):
            if original != position:
                units = [unit for unit in units if not self._repeats(unit, told[original])]
            if original in copied:
                told[original].update((shingle, unit) for unit in units for shingle in self._shingles(unit))
            own.append(units)
        return own

    def notes(self) -> list[str]:
        groups = defaultdict(list)
        for position, original in enumerate(self.original):
            groups[original].append(position)
        return [
            f"Documents {listed(group)} are reprints or near-copies, so they count as one source."
            for group in groups.values()
            if len(group) > 1
        ]

    def _originals(self) -> Iterator[int]:
        holders: dict[int, list[int]] = defaultdict(list)
        sizes: dict[int, int] = {}
        identical: dict[Sequence[tuple[str, ...]], int] = {}
        for position, units in enumerate(self.units):
            shingles = {shingle for unit in units for shingle in self._shingles(unit)}
            shared = Counter(holder for shingle in shingles for holder in holders.get(shingle, ()))
            copies = (h for h, count in shared.items() if _is_copy(count, len(shingles), sizes[h]))
            original = min(copies, default=position)
            if units:
                original = identical.setdefault(tuple(unit.terms for unit in units), original)
            if original == position:
                sizes[position] = len(shingles)
                for shingle in shingles:
                    if len(holders[shingle]) < _MOST_HOLDERS:
                        holders[shingle].append(position)
            yield original

    def _shingles(self, unit: Unit) -> set[int]:
        size = _SHINGLE * (2 if self._corpus.language_of(unit) in ("zh", "ja") else 1)
        return {hash(unit.terms[start : start + size]) for start in range(max(1, len(unit.terms) - size + 1))}

    def _repeats(self, unit: Unit, told: dict[int, Unit]) -> bool:
        """A changed figure or an added "not" is a correction, and stays."""
        shingles = self._shingles(unit)
        twins = {told[shingle].index for shingle in shingles if shingle in told}
        return sum(shingle in told for shingle in shingles) > len(shingles) / 2 and any(
            numbers_in(unit.tidied) <= numbers_in(twin.tidied)
            and is_negated(unit.text) == is_negated(twin.text)
            for twin in (self._corpus.units[index] for index in twins)
        )


def _is_copy(shared: int, first: int, second: int) -> bool:
    shorter, longer = sorted((first, second))
    return shorter >= max(_FEWEST_SHINGLES, _LEAST_SIZE * longer) and shared >= _COPIED * shorter
