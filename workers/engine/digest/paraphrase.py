"""Whether sentences that share only some of their words say the same."""

from collections.abc import Sequence

from workers.engine.digest.statements import Statement
from workers.engine.task import Task
from workers.engine.text.tagging import Tag, tagged

_ALIKE = 0.8  # cosine; below it come sentences that are only on the same subject
_ALIKE_MULTILINGUAL = 0.85  # this embedder puts everything closer
_MOST_COMPARED = 40


def paraphrases(task: Task, statement: Statement, candidates: Sequence[Statement]) -> list[Statement]:
    """Vectors hardly tell one figure or name from another, so those must be there word for word."""
    names = _chinese_names(statement) if statement.sentence.language == "zh" else []
    others = [
        other
        for other in candidates
        if statement.numbers <= other.numbers and all(name in other.text for name in names)
    ][:_MOST_COMPARED]
    if not others:
        return []
    vectors = task.embedder.embed([statement.text, *(other.text for other in others)])
    least = _ALIKE if task.corpus.is_english else _ALIKE_MULTILINGUAL
    return [other for other, cosine in zip(others, vectors[1:] @ vectors[0], strict=True) if cosine >= least]


def _chinese_names(statement: Statement) -> list[str]:
    return [word.text for word in tagged(statement.text, "zh") if word.tag is Tag.NAME]
