"""Where each numbered clause went, to tell a reference that followed it from one that did not."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from summaries.core.changes.numbering import ClausePath
from summaries.core.changes.sequences import SharedRun
from summaries.core.changes.text import ComparedText


class Renumbering:
    def __init__(self, old: ComparedText, new: ComparedText, runs: Sequence[SharedRun]) -> None:
        counts = Counter(
            (old.numbering.path_at(old.starts[left + step]), new.numbering.path_at(new.starts[right + step]))
            for left, right, size in (runs if old.references else ())
            for step in range(size)
        )
        self._places: dict[ClausePath, Counter[ClausePath]] = defaultdict(Counter)
        for (before, after), count in counts.items():
            for depth in range(1, len(before) + 1):
                # A clause keeps its subclauses when it rises or sinks a level.
                self._places[before[:depth]][after[: max(1, depth + len(after) - len(before))]] += count
        self._filled = {place for places in self._places.values() for place in places}
        self._in_both = old.numbering.paths & new.numbering.paths

    def leads(self, before: ClausePath, after: ClausePath) -> bool:
        return any(place == after for place, _ in self._places[before].most_common(1))

    def is_another(self, path: ClausePath) -> bool:
        """Whether the number now belongs to another clause. One that was rewritten in place keeps it."""
        places = self._places[path]
        has_stayed = any(place[: len(path)] == path[: len(place)] for place in places)
        return path in self._in_both and not has_stayed and (bool(places) or path in self._filled)
