"""The automatic numbers of lists and clauses, as a viewer prints them."""

from collections.abc import Callable

from roman_numerals import RomanNumeral


def numeral(number: int, style: str) -> str:
    """`style` is what the first number looks like: 1, 01, a, A, i, I or 一."""
    if style in ("a", "A") and 0 < number < 1_000:
        repeats, place = divmod(number - 1, 26)
        return chr(ord(style) + place) * (repeats + 1)
    if style in ("i", "I") and 0 < number < 4_000:
        return RomanNumeral(number).to_lowercase() if style == "i" else RomanNumeral(number).to_uppercase()
    if style == "一" and 0 <= number < 10_000:
        from cn2an import an2cn

        return str(an2cn(number))
    return f"{number:02}" if style == "01" else str(number)


class Counters:
    """One list's count at each of its levels."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}

    def advance(self, level: int, start_of: Callable[[int], int], restart: int | None = None) -> list[int]:
        """Counts an item, and returns its number at each level from 0 down to its own."""
        counts = {above: self._counts.get(above, start_of(above)) for above in range(level)}
        counts[level] = self._counts.get(level, start_of(level) - 1) + 1 if restart is None else restart
        self._counts = counts
        return list(counts.values())
