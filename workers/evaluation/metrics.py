"""Measures of one text, and the interval of a paired difference. Scores and shares are percentages."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import mean, stdev
from typing import NamedTuple

from scipy.stats import t as student

from summaries.core.rouge import scorer_for, tokens_of
from workers.engine.text.language import detect_language
from workers.engine.text.sentences import split_sentences

ROUGE = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeLsum": "ROUGE-Lsum"}

_SCORER = scorer_for(ROUGE)


def rouge(text: str, references: Sequence[str]) -> list[float]:
    """F1 for each of ROUGE, as the mean over the references."""
    ours = _a_sentence_a_line(text)
    scores = [_SCORER.score(_a_sentence_a_line(reference), ours) for reference in references]
    return [100 * mean(score[name].fmeasure for score in scores) for name in ROUGE]


@lru_cache(maxsize=4096)
def _a_sentence_a_line(text: str) -> str:
    """ROUGE-Lsum takes lines as sentences. The library's own splitter would download data."""
    language = detect_language(text)
    return "\n".join(
        line[start:end]
        for line in text.splitlines()
        if line.strip()
        for start, end in split_sentences(line, language)
    )


def sentences_of(text: str) -> list[str]:
    return _a_sentence_a_line(text).split("\n")


def repetition(text: str) -> float:
    """The share of three-word runs that came earlier in the same text."""
    tokens = tokens_of(text)
    runs = list(zip(tokens, tokens[1:], tokens[2:], strict=False))
    return 100 * (1 - len(set(runs)) / len(runs)) if runs else 0.0


def new_wording(text: str, source: str) -> float:
    """The share of word pairs that the source lacks. A pair across two sentences is not new wording."""
    pairs = [pair for line in sentences_of(text) for pair in pairwise(tokens_of(line))]
    known = set(pairwise(tokens_of(source)))
    return 100 * sum(pair not in known for pair in pairs) / len(pairs) if pairs else 0.0


class Difference(NamedTuple):
    mean: float
    margin: float | None  # half of the 95% interval; one row gives none


def paired_difference(ours: Sequence[float], theirs: Sequence[float]) -> Difference:
    differences = [a - b for a, b in zip(ours, theirs, strict=True)]
    if (count := len(differences)) < 2:
        return Difference(differences[0], None)
    margin = float(student.ppf(0.975, count - 1)) * stdev(differences) / count**0.5
    return Difference(mean(differences), margin)
