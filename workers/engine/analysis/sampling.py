"""Samples a long text, to bound the cost of keywords and topics."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from summaries.core.document import Document, Sentence
from summaries.core.words import count_words

T = TypeVar("T")
_RUN = 8  # consecutive sentences, since LDA needs neighbours together


def spread(items: Sequence[T], size_of: Callable[[T], int], most: int, run: int = 1) -> list[T]:
    """Evenly spaced runs of `run` items whose sizes total about `most`, or all the items if they fit."""
    sizes = list(map(size_of, items))
    share = min(1.0, most / max(1, sum(sizes)))
    passed = [0, *accumulate(sizes)]
    kept: list[T] = []
    taken = 0
    for start in range(0, len(items), run):
        if taken <= passed[start] * share:
            kept += items[start : start + run]
            taken += sum(sizes[start : start + run])
    return kept


def sentence_words(document: Document, sentence: Sentence) -> int:
    return count_words(document.text[sentence.start : sentence.end])


def excerpts(documents: Sequence[Document], most_words: int) -> list[Document]:
    """The documents with only a sample of their sentences. The text stays, so offsets keep their meaning."""
    every = [(at, sentence) for at, document in enumerate(documents) for sentence in document.sentences]
    kept: list[list[Sentence]] = [[] for _ in documents]
    for at, sentence in spread(every, lambda s: sentence_words(documents[s[0]], s[1]), most_words, _RUN):
        kept[at].append(sentence)
    return [replace(document, sentences=tuple(own)) for document, own in zip(documents, kept, strict=True)]
