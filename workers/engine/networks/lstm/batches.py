"""Pairs of text and title as tensors."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from workers.engine.networks.lstm.vocabulary import END, PAD, START, Vocabulary

Pair = tuple[list[str], list[str]]  # the words of a text and of its title


class Batch(NamedTuple):
    text: Tensor  # embedding rows
    copies: Tensor  # for each place in the text, the output column that copying it fills
    previous: Tensor  # embedding rows of the title, a step late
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
