"""Finds the other sources that say what a sentence says. It favours precision over recall."""

from collections.abc import Callable, Collection, Iterator, Sequence

from summaries.core.summary import Source
from workers.engine.digest.quantities import TOLLS, Quantity
from workers.engine.digest.statements import Statement, Statements
from workers.engine.digest.wording import are_opposed, chinese_names
from workers.engine.task import Task

_SAYS_IT = 0.7  # share of the sentence's terms
_WITH_SAME_TOLL = 0.35
_SAYS_MOST = 0.45  # enough for a sentence not to be called new
_FEW_TERMS = 6  # with no more than these, one missing word changes what is said
_STRICTER = 0.15

Paraphrases = Callable[[Statement, list[Statement]], list[Statement]]
_ALIKE = 0.8  # cosine; below it come sentences that are only on the same subject
_ALIKE_MULTILINGUAL = 0.85  # the multilingual embedder gives higher cosines throughout
_MOST_COMPARED = 40


def backing(
    statement: Statement, statements: Statements, paraphrases: Paraphrases | None = None
) -> tuple[Source, ...]:
    own = statement.sentence.source
    found = {statements.source_id(own): own}
    for other in _saying(statement, statements, _SAYS_IT):
        found.setdefault(statements.source_id(other.sentence.source), other.sentence.source)
    if paraphrases:
        near = [
            other
            for other in _saying(statement, statements, _SAYS_MOST, stricter=0)
            if statements.source_id(other.sentence.source) not in found
        ]
        for other in paraphrases(statement, near):
            found.setdefault(statements.source_id(other.sentence.source), other.sentence.source)
    _, *others = found.values()
    return (own, *sorted(others, key=lambda source: (source.document, source.start)))


def was_said(statement: Statement, statements: Statements, documents: Collection[int]) -> bool:
    return any(other.document in documents for other in _saying(statement, statements, _SAYS_MOST))


def _saying(
    statement: Statement, statements: Statements, least: float, stricter: float = _STRICTER
) -> Iterator[Statement]:
    tolls = _tolls(statement)
    for other, share in statements.holding(statement, _WITH_SAME_TOLL if tolls else least):
        if tolls:
            if not tolls & _tolls(other):
                continue
            needed = _WITH_SAME_TOLL if tolls <= _tolls(other) else least
        else:
            needed = least + stricter * (len(statement.terms) <= _FEW_TERMS)
        # Shared names show only that the subject is the same.
        said = statement.terms - statement.names
        says_it = bool(tolls) or len(said & other.terms) >= len(said) / 2
        if share >= needed and says_it and not _conflict(statement, other):
            yield other


def _tolls(statement: Statement) -> set[tuple[str, object]]:
    return {(q.measure, q.value) for q in statement.quantities if q.measure in TOLLS - {"magnitude"}}


def _conflict(ours: Statement, theirs: Statement) -> bool:
    has_other_figures = bool(ours.numbers - theirs.numbers and theirs.numbers - ours.numbers)
    lacks_the_figures = bool(ours.quantities) and not ours.numbers & theirs.numbers and bool(ours.numbers)
    missing_names = ours.names - theirs.terms
    has_other_names = len(missing_names) >= len(ours.names) / 2 > 0 and bool(theirs.names - ours.terms)
    return (
        (has_other_figures and not _tolls(ours) & _tolls(theirs))
        or lacks_the_figures
        or has_other_names
        or any(contradicts(quantity, theirs) for quantity in ours.quantities)
        or are_opposed(ours.text, theirs.text)
    )


def contradicts(quantity: Quantity, other: Statement) -> bool:
    values = {q.value for q in other.quantities if q.measure == quantity.measure}
    return bool(values) and quantity.value not in values


def paraphrases(task: Task, statement: Statement, candidates: Sequence[Statement]) -> list[Statement]:
    """The candidates with a close embedding. Embeddings blur figures and names, so those must match."""
    names = chinese_names(statement.text) if statement.sentence.language == "zh" else frozenset()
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
