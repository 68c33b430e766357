"""Rows of whole numbers as one string. Unlike lists in JSON, they load without an object for each."""

import sys
from array import array
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

Row = TypeVar("Row")


def pack(rows: Iterable[Iterable[int]]) -> str:
    """Base64 of 32-bit little-endian integers."""
    return b64encode(_little_endian(array("i", chain.from_iterable(rows)))).decode()


def unpack(packed: str) -> Sequence[int]:
    return _little_endian(array("i", b64decode(packed)))


class Packed(Sequence[Row]):
    """Makes each row only when it is asked for."""

    def __init__(self, numbers: Sequence[int], row: Callable[..., Row], width: int) -> None:
        self.columns, self._row = [numbers[place::width] for place in range(width)], row

    def __len__(self) -> int:
        return len(self.columns[0])

    def __getitem__(self, index: Any) -> Any:
        picked = [numbers[index] for numbers in self.columns]
        return tuple(map(self._row, *picked)) if isinstance(index, slice) else self._row(*picked)

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, *self.columns)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)


def column(rows: Sequence[Any], place: int) -> Sequence[Any]:
    return rows.columns[place] if isinstance(rows, Packed) else [row[place] for row in rows]


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
