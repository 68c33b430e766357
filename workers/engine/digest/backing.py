"""Whether one statement says what another says, and which sources back a sentence."""

from collections.abc import Sequence

import numpy as np

from summaries.core.summary import Source
from workers.engine.digest.figures import clause_of
from workers.engine.digest.likeness import likeness
from workers.engine.digest.meaning import Meaning, RationedCheck
from workers.engine.digest.statements import Statement
from workers.engine.digest.wording import are_opposed, unattributed
from workers.engine.text.terms import terms_of

_WORTH_CHECKING = 0.5  # cosine
_ENTAILED = 0.5
_MOST_WORDS = 0.7  # weighted share of a sentence's content words


def backing(
    statements: Sequence[Statement], meaning: Meaning, check: RationedCheck
) -> list[tuple[Source, ...]]:
    """For each statement: its own source, then one sentence from each other source that says it."""
    source_id = meaning.statements.source_id
    found = [{source_id(one.sentence.source): one.sentence.source} for one in statements]
    everywhere = np.ones(len(meaning.statements.all), bool)
    doubtful = []
    for statement, backers in zip(statements, found, strict=True):
        for other, cosine in meaning.nearest(statement, everywhere, _WORTH_CHECKING):
            if (key := source_id(other.sentence.source)) in backers:
                continue
            if not (claim := _claim_for(statement, other)) or meaning.have_other_names(statement, other):
                continue
            # Shared words prove little: "may approve" has those of "approved". But the check cannot read
            # other languages, or thousands of rows.
            seems_so = seems_said(claim, other, meaning)
            is_unchecked = meaning.statements.is_row(other) or not check.reads(claim, other)
            if _is_copied(claim, other) or (seems_so and is_unchecked):
                backers[key] = other.sentence.source
            else:
                doubtful.append((seems_so + cosine, claim, other, backers))
    for _, claim, other, backers in sorted(doubtful, key=lambda one: -one[0]):
        if (key := source_id(other.sentence.source)) not in backers and _follows(claim, [other], check):
            backers[key] = other.sentence.source
    return [
        (own, *sorted(others, key=lambda source: (source.document, source.start)))
        for own, *others in (backers.values() for backers in found)
    ]


def is_said(statement: Statement, given: Sequence[Statement], meaning: Meaning, check: RationedCheck) -> bool:
    """Whether these sentences say all of it, alone or together."""
    claim = statement.reworded(unattributed(statement.text))
    if not given or not all(any(other.gives(figure) for other in given) for figure in claim.figures):
        return False
    if any(_is_copied(claim, other) for other in given):
        return True
    if (follows := _follows(claim, given, check)) is not None:
        return follows
    return any(seems_said(claim, other, meaning) for other in given)


def seems_said(claim: Statement, other: Statement, meaning: Meaning) -> bool:
    """The test without the check: the other has its figures, and most of its words or their synonyms."""
    if are_opposed(claim.text, other.text) or not all(map(other.gives, claim.figures)):
        return False
    if _is_copied(claim, other):
        return True
    if claim.sentence.language == other.sentence.language and not claim.names <= other.terms:
        return False
    share, has_substitute = likeness(claim, other, meaning)
    return share >= _MOST_WORDS and not has_substitute


def _claim_for(statement: Statement, other: Statement) -> Statement | None:
    """What the other must say. If it has only some of the figures, and no others, the clauses with those."""
    text = unattributed(statement.text)
    if all(map(other.gives, statement.figures)):
        return statement.reworded(text)
    shared = [clause_of(statement.text, figure) for figure in statement.figures if other.gives(figure)]
    if 2 * len(shared) < len(statement.figures) or not all(map(statement.gives, other.figures)):
        return None
    return statement.reworded(statement.text[shared[0][0] : shared[-1][1]])


def _follows(claim: Statement, given: Sequence[Statement], check: RationedCheck) -> bool | None:
    inference = check.infer(given, claim)
    return inference.entailment >= _ENTAILED if inference else None


def _is_copied(claim: Statement, other: Statement) -> bool:
    return terms_of(claim.text) == terms_of(unattributed(other.text))
