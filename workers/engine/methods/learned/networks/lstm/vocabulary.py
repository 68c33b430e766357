"""The vocabulary and batching. A word that can only be copied gets a temporary id for its text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import torch
from torch import Tensor

from workers.engine.common.cached import cached_property

PAD, UNKNOWN, START, END = range(4)
_RESERVED = ["<pad>", "<unknown>", "<start>", "<end>"]  # no token has angle brackets
# Rarer words stay unknown in training, which is how the network learns to copy what it has never seen.
_FEWEST_TEXTS = 3
Pair = tuple[list[str], list[str]]  # the words of a text and of its title


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    writable: int  # the first `writable` words can be generated without copying

    @classmethod
    def of(cls, pairs: Sequence[tuple[list[str], list[str]]], most_known: int, most_writable: int) -> Self:
        in_titles = Counter(word for _, title in pairs for word in dict.fromkeys(title))
        anywhere = Counter(word for text, title in pairs for word in dict.fromkeys(text + title))
        writable = _RESERVED + _commonest(in_titles, most_writable)
        return cls(list(dict.fromkeys(writable + _commonest(anywhere, most_known))), len(writable))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def read(self, words: Sequence[str]) -> list[int]:
        """Rows of the embedding table."""
        return [self._numbers.get(word, UNKNOWN) for word in words]

    def written(self, words: Sequence[str], text: Sequence[str]) -> list[int]:
        """Columns of the output: the writable words, and then one for each place in the text."""
        places = {word: self.writable + place for place, word in enumerate(text)}
        return [
            number if UNKNOWN != number < self.writable else places.get(word, UNKNOWN)
            for word, number in zip(words, self.read(words), strict=True)
        ]

    def choices(self, text: Sequence[str]) -> list[str]:
        """The word for each column of the output."""
        return [*self.words[: self.writable], *text]


def _commonest(counts: Counter[str], most: int) -> list[str]:
    return [word for word, count in counts.most_common(most) if count >= _FEWEST_TEXTS]


class Batch(NamedTuple):
    text: Tensor  # embedding rows
    copies: Tensor  # for each place in the text, the output column that copying it fills
    previous: Tensor  # embedding rows of the title, shifted right for teacher forcing
    wanted: Tensor  # output columns


def batch_of(pairs: Sequence[Pair], vocabulary: Vocabulary) -> Batch:
    """Texts should be of like length: the LSTMs read the padding, since packing is slow on a CPU."""
    return Batch(
        _padded([vocabulary.read(text) for text, _ in pairs]),
        _padded([vocabulary.written(text, text) for text, _ in pairs]),
        _padded([[START, *vocabulary.read(title)] for _, title in pairs]),
        _padded([[*vocabulary.written(title, text), END] for text, title in pairs]),
    )


def _padded(rows: Sequence[list[int]]) -> Tensor:
    length = max(map(len, rows))
    return torch.tensor([row + [PAD] * (length - len(row)) for row in rows])
