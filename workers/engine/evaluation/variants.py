"""A method, whole or without one of its parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from summaries.core.catalog import get_method
from summaries.core.errors import InputError

USERS_OF_PART = {
    "rounds": ("pseudo-title",),
    "pseudo-title": ("pseudo-title", "extract"),
    "position": ("pseudo-title", "extract"),
    "paragraph": ("pseudo-title", "extract"),
    "beams": ("pseudo-title",),
    "check": ("pseudo-title",),
}


@dataclass(frozen=True)
class Variant:
    method: str
    part_left_out: str = ""

    @property
    def name(self) -> str:
        return f"{self.method} without {self.part_left_out}" if self.part_left_out else self.method

    @property
    def without(self) -> frozenset[str]:
        return frozenset([self.part_left_out] if self.part_left_out else [])


def variants_of(methods: Sequence[str], parts: Sequence[str]) -> list[Variant]:
    names = [get_method(method).name for method in methods]
    for part in parts:
        if part not in USERS_OF_PART:
            raise InputError(f"There is no part {part!r}. Choose from: {', '.join(USERS_OF_PART)}.")
        if not set(names) & set(USERS_OF_PART[part]):
            raise InputError(f"Only {' and '.join(USERS_OF_PART[part])} can run without {part}.")
    variants = (
        Variant(name, part)
        for name in names
        for part in ("", *parts)
        if not part or name in USERS_OF_PART[part]
    )
    return list(dict.fromkeys(variants))
