"""The rules for a claim or a source that is not English. Names are left to the model."""

import re
from collections.abc import Iterator

from summaries.core.text.qualifiers import may_be_negated
from workers.engine.checking.claims import Claim
from workers.engine.checking.rules import calendar_faults, number_faults, quotation_faults
from workers.engine.text.notation import in_english_notation
from workers.engine.text.tagging import words_of

_STEM = 5  # crude stemming: words are compared by this many first letters
_CLAUSE_END = re.compile(r"[,;:.](?!\d)|[。!?]")


def faults_in(claim: Claim, source: str) -> tuple[str, ...]:
    """Figures and dates are compared by value. A translation cannot quote word for word."""
    text, given = (
        in_english_notation(claim.text, claim.language),
        in_english_notation(source, claim.source_language),
    )
    faults = [*number_faults(text, given), *calendar_faults(text, given)]
    if claim.language == claim.source_language:
        faults += quotation_faults(claim.text, source)
    return tuple(dict.fromkeys(faults))


def negation_faults(claim: Claim) -> Iterator[str]:
    """For a language in which the model is not used."""
    if (language := claim.language) != claim.source_language:
        return
    clauses = _CLAUSE_END.split(" ".join(claim.evidence).lower())
    given = [(_content(clause, language), may_be_negated(clause, language)) for clause in clauses]
    for clause in _CLAUSE_END.split(claim.text.lower()):
        ours = _content(clause, language)
        used = [
            negated
            for theirs, negated in given
            if 2 * len(ours & theirs) >= max(min(len(ours), len(theirs)), 1)
        ]
        if may_be_negated(clause, language) and not any(used):
            yield "It adds a negation that the source does not have there."
        elif any(used) and not may_be_negated(clause, language):
            yield "It leaves out a negation of the source."


def _content(text: str, language: str) -> set[str]:
    return {word.text[:_STEM] for word in words_of(text, language) if not word.is_stop}
