"""Sentence vectors from the user's word vectors, with a note if they cover too little of the text."""

import numpy as np

from summaries.core.errors import InputError
from summaries.core.weights import WORD_VECTORS
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.common.arrays import Floats
from workers.engine.methods.learned.networks.word_vectors.pairs import sentences_of
from workers.engine.methods.learned.networks.word_vectors.table import WordVectors
from workers.engine.preparing.task import Task
from workers.engine.text.tagging import Tag

# Shares of the content words that have a vector.
_TOO_FEW = 0.5
_ENOUGH = 0.9


def trained_vectors(task: Task) -> Floats | None:
    """One row for each sentence, or None where the user chose no word vectors."""
    if all(weights.subject != WORD_VECTORS for weights in task.trained):
        return None
    weights = task.weights(WORD_VECTORS)
    table = WordVectors(Checkpoint.of(weights))
    found = [
        [table.row_of(word) for word in words if not word.is_stop and word.tag is not Tag.NUMBER]
        for words in sentences_of(task.corpus)
    ]
    known = [[row for row in rows if row is not None] for rows in found]
    _report_coverage(task, weights.name, [len(rows) for rows in known], [len(rows) for rows in found])
    return table.sentence_vectors(known)


def _report_coverage(task: Task, name: str, known: list[int], words: list[int]) -> None:
    """`known` and `words` hold a count for each sentence."""
    share = sum(known) / (sum(words) or 1)
    # Rounded down, so that a refusal never quotes the share that would do.
    knows = f'The word vectors "{name}" know {int(100 * share)}% of this text\'s content words'
    if share < _TOO_FEW:
        raise InputError(
            f"{knows}, and {_TOO_FEW:.0%} are needed. "
            "Train them on documents like this one, or summarize without them."
        )
    if share < _ENOUGH:
        task.notes.append(f"{knows}. The others did not count when sentences were compared.")
    owners = [sentence.source.document for sentence in task.corpus.sentences]
    if count := int((np.bincount(owners, known) < _TOO_FEW * np.bincount(owners, words)).sum()):
        task.notes.append(
            f'The word vectors "{name}" know under half of the content words of {count} of the documents, '
            "which the summary may neglect."
        )
