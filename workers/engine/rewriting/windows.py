"""Packs source sentences into inputs that the rewriter can read whole."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from summaries.core.words import ends_sentence
from workers.engine.backends.interfaces import Beam, Rewriter
from workers.engine.corpus import Unit

# Made to write more than this share of what it read, the model invents.
_MOST_WRITTEN_OF_READ = 0.3

NOT_ENGLISH = "The rewriter writes English only, so this summary keeps the source's own sentences."


@dataclass(frozen=True)
class Window:
    units: tuple[Unit, ...]

    @property
    def text(self) -> str:
        # List items have no stop, and the model would run them together.
        return " ".join(u.tidied if ends_sentence(u.tidied) else u.tidied + "." for u in self.units)

    @property
    def words(self) -> int:
        return sum(unit.words for unit in self.units)


@dataclass(frozen=True)
class Reading:
    """A window, and what the rewriter made of it."""

    window: Window
    beams: Sequence[Beam]


def words_to_ask(windows: Sequence[Window], wanted: int) -> int:
    return min(wanted, int(_MOST_WRITTEN_OF_READ * min(window.words for window in windows)))


def fill_windows(preferred: Iterable[Unit], rewriter: Rewriter, count: int, share: float = 1) -> list[Window]:
    """As many of the preferred sentences as `count` windows hold, in source order and evenly spread.

    `share` is how much of the model's window each may use.
    """
    capacity = int(rewriter.window_tokens * share)
    sizes: dict[int, int] = {}
    taken: list[Unit] = []
    total = longest = 0
    for unit in preferred:
        size = rewriter.count_tokens([Window((unit,)).text])[0]
        if size > capacity:
            continue
        # A cut falls between sentences, so each one may waste up to a sentence of room.
        if total + size > count * capacity - (count - 1) * max(longest, size):
            break
        taken.append(unit)
        sizes[unit.index], total, longest = size, total + size, max(longest, size)

    groups: list[list[Unit]] = []
    filled = placed = 0
    for unit in sorted(taken, key=lambda unit: unit.index):
        size = sizes[unit.index]
        if not groups or filled + size > capacity or placed + size / 2 > total * len(groups) / count:
            groups.append([])
            filled = 0
        groups[-1].append(unit)
        filled, placed = filled + size, placed + size
    return [Window(tuple(group)) for group in groups]
