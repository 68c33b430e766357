"""Chinese words and their parts of speech. Segmentation is jieba's."""

import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

from workers.engine.text.lang.zh import STOP_CHARACTERS, STOP_WORDS

_LONGEST_RUN = 200  # jieba's guesser of unknown words takes the square of a run's length


def segment(run: str) -> Iterator[str]:
    """The words of a run of Han characters. Joined, they give it back."""
    for start in range(0, len(run), _LONGEST_RUN):
        yield from _tokenizer().cut(run[start : start + _LONGEST_RUN])


def is_stop(word: str) -> bool:
    """A single character is nearly always a particle, a measure word or too vague to be a topic."""
    return len(word) == 1 or word in STOP_WORDS or STOP_CHARACTERS.issuperset(word)


def part_of_speech(word: str) -> str:
    """The word's usual tag in jieba's dictionary, such as "v" or "ns". Empty for an unknown word."""
    return _tags().get(word, "")


@cache
def _tokenizer() -> Any:
    with warnings.catch_warnings(action="ignore"):  # its patterns and imports are dated
        import jieba

    # Left to itself, jieba logs, and unmarshals a cache from the temp folder, where anyone could plant one.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


@cache
def _tags() -> dict[str, str]:
    with _tokenizer().get_dict_file() as dictionary:
        return {word: tag for word, _, tag in (line.decode().split() for line in dictionary)}
