"""Each column's ROUGE against a pasted reference, which is not stored."""

from collections.abc import Sequence

from summaries.core.errors import InputError
from summaries.core.rouge import scorer_for, tokens_of
from summaries.core.summary import join_sentences
from summaries.presentation.columns import Column

# Not ROUGE-Lsum, which needs the engine's sentence splitter.
MEASURES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
MAX_WORDS = 2_500  # ROUGE-L takes time and memory in the product of the two lengths
MAX_CHARACTERS = 40_000

_SCORER = scorer_for(MEASURES)


def scores_of(columns: Sequence[Column], reference: str) -> list[tuple[Column, list[float]]]:
    """F1 as percentages. An unfinished column has none."""
    if len(reference) > MAX_CHARACTERS or (words := len(tokens_of(reference))) > MAX_WORDS:
        raise InputError(
            f"A reference may have at most {MAX_WORDS:,} words and {MAX_CHARACTERS:,} characters."
        )
    if not words:
        raise InputError("The reference has no words. Paste a summary to score against.")
    return [(column, _scores(column, reference) if column.is_finished else []) for column in columns]


def _scores(column: Column, reference: str) -> list[float]:
    scores = _SCORER.score(reference, join_sentences(column.text.sentences))
    return [100 * scores[name].fmeasure for name in MEASURES]
