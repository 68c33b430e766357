"""A written sentence with its evidence, and what the check makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from summaries.core.words import count_words

PREMISE_WORDS = 200


@dataclass(frozen=True)
class Claim:
    text: str
    evidence: tuple[str, ...]  # the source sentences that it cites, in source order
    context: str = ""  # the same among their neighbours, as the model reads them
    is_title: bool = False  # so it need not be a whole sentence
    question: str = ""  # that it answers

    @property
    def premise(self) -> str:
        return self.context or " ".join(self.evidence)


@dataclass(frozen=True)
class Verdict:
    score: float  # from 0 to 1; higher is better supported
    passed: bool
    reasons: tuple[str, ...]


def in_context(sentences: Sequence[str], cited: Sequence[int]) -> list[int]:
    """The cited sentences, with what fits of their neighbours. The main one is first."""
    kept, (main, *others) = set(cited), cited
    room = PREMISE_WORDS - sum(count_words(sentences[index]) for index in kept)
    for index in [main - 1, 0, main + 1, *(index + step for step in (-1, 1) for index in others)]:
        if (
            0 <= index < len(sentences)
            and index not in kept
            and (size := count_words(sentences[index])) <= room
        ):
            kept.add(index)
            room -= size
    return sorted(kept)
