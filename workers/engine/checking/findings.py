"""What the rules and the entailment model find in a claim, before it is scored."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from summaries.core.words import count_words
from workers.engine.backends.interfaces import HasEntailment, Inference
from workers.engine.checking.claims import Claim
from workers.engine.checking.rules import faults_of, fragment_faults, qualifier_faults
from workers.engine.text.overlap import main_sentence
from workers.engine.text.terms import content_terms, pairs_of, terms_of

_MOST_WORDS = 2_000  # far past what the model reads
_TOO_LONG = "The sentence and its source are too long to check."
_SUREST = 1e-4


class SupportFeatures(NamedTuple):
    entailment: float  # log odds
    spliced: float  # how far it copies from outside its main sentence, which joins unrelated statements
    new_words: float  # share of its content words that are not in its context


@dataclass(frozen=True)
class Finding:
    """A copy has neither faults nor features."""

    pairs_found: float  # share of the claim's word pairs that are in the evidence
    faults: tuple[str, ...] = ()
    features: SupportFeatures | None = None
    contradicted: bool = False


def examine(claims: Sequence[Claim], backends: HasEntailment) -> list[Finding]:
    findings = {claim: _apply_rules(claim) for claim in dict.fromkeys(claims)}
    if undecided := [claim for claim in findings if not (findings[claim].faults or _is_copy(claim))]:
        inferences = backends.entailment.infer([(claim.premise, claim.text) for claim in undecided])
        for claim, inference in zip(undecided, inferences, strict=True):
            findings[claim] = _with_inference(findings[claim], claim, inference)
    return [findings[claim] for claim in claims]


def _is_copy(claim: Claim) -> bool:
    return any(_plain(claim.text) == _plain(sentence) for sentence in claim.evidence)


def _plain(text: str) -> list[str]:
    return text.lower().rstrip(". ").split()


def _apply_rules(claim: Claim) -> Finding:
    if _is_copy(claim):
        return Finding(1.0)
    if not claim.evidence:
        return Finding(0.0, ("It cites no source.",))
    if count_words(claim.text) + count_words(claim.premise) > _MOST_WORDS:
        return Finding(0.0, (_TOO_LONG,))
    given = {pair for sentence in claim.evidence for pair in pairs_of(terms_of(sentence))}
    pairs = pairs_of(terms_of(claim.text))
    faults = faults_of(claim.text, claim.premise, claim.question)
    faults = faults or qualifier_faults(claim.text, main_sentence(claim.text, claim.evidence))
    if not (faults or claim.is_title):
        faults = fragment_faults(claim.text, claim.premise)
    return Finding(sum(pair in given for pair in pairs) / max(len(pairs), 1), faults)


def _with_inference(finding: Finding, claim: Claim, inference: Inference | None) -> Finding:
    if not inference:
        return replace(finding, faults=(_TOO_LONG,))
    content = content_terms(terms_of(claim.text))
    new = content.difference(terms_of(claim.premise))
    elsewhere = (content - new).difference(terms_of(main_sentence(claim.text, claim.evidence)))
    features = SupportFeatures(
        entailment=math.log(max(inference.entailment, _SUREST) / max(1 - inference.entailment, _SUREST)),
        spliced=len(elsewhere) / max(len(content), 1) * finding.pairs_found**4,
        new_words=len(new) / max(len(content), 1),
    )
    return replace(finding, features=features, contradicted=inference.contradiction > 0.5)
