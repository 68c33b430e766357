"""Runs the rules and the entailment model on claims, giving the support model its input."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from summaries.core.words import count_words
from workers.engine.backends.interfaces import HasEntailment, Inference
from workers.engine.checking.alignment import Alignment
from workers.engine.checking.claims import Claim
from workers.engine.checking.rules import faults_of
from workers.engine.text.overlap import main_sentence
from workers.engine.text.terms import content_terms, pairs_of, terms_of

_MOST_WORDS = 2_000  # far past what the model reads; aligning costs the square of this
_TOO_LONG = "The sentence and its source are too long to check."
_SUREST = 1e-4


class SupportFeatures(NamedTuple):
    entailment: float  # log odds, from the premise that entails it best
    spliced: float  # share of the claim's content words that come from outside its main sentence
    new_words: float  # log1p of the number of content words that are not in the evidence


@dataclass(frozen=True)
class Finding:
    """A claim that copies a source sentence has neither faults nor features."""

    pairs_found: float  # share of the claim's word pairs that are in the evidence
    faults: tuple[str, ...] = ()
    features: SupportFeatures | None = None
    contradicted: bool = False


def examine(claims: Sequence[Claim], backends: HasEntailment) -> list[Finding]:
    findings = {claim: _apply_rules(claim) for claim in dict.fromkeys(claims)}
    undecided = {
        claim: _premises(claim) for claim in findings if not (findings[claim].faults or _is_copy(claim))
    }
    if pairs := [(premise, claim.text) for claim, premises in undecided.items() for premise in premises]:
        inferred = dict(zip(pairs, backends.entailment.infer(pairs), strict=True))
        for claim, premises in undecided.items():
            read = [found for premise in premises if (found := inferred[premise, claim.text])]
            finding = findings[claim]
            findings[claim] = (
                replace(finding, features=_features(claim, read), contradicted=_is_contradicted(read))
                if read
                else replace(finding, faults=(_TOO_LONG,))
            )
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
    if sum(map(count_words, (claim.text, *claim.evidence))) > _MOST_WORDS:
        return Finding(0.0, (_TOO_LONG,))
    given = {pair for sentence in claim.evidence for pair in pairs_of(terms_of(sentence))}
    pairs = pairs_of(terms_of(claim.text))
    found = sum(pair in given for pair in pairs) / max(len(pairs), 1)
    return Finding(found, faults_of(Alignment(claim.text, claim.evidence)))


def _premises(claim: Claim) -> list[str]:
    """The main source sentence alone, which exposes splices, and all joined, which resolves pronouns."""
    return list(dict.fromkeys([main_sentence(claim.text, claim.evidence), " ".join(claim.evidence)]))


def _features(claim: Claim, inferences: list[Inference]) -> SupportFeatures:
    content = content_terms(terms_of(claim.text))
    new = content.difference(terms_of(" ".join(claim.evidence)))
    spliced = (content - new).difference(terms_of(main_sentence(claim.text, claim.evidence)))
    return SupportFeatures(
        entailment=_log_odds(max(inference.entailment for inference in inferences)),
        spliced=len(spliced) / max(len(content), 1),
        new_words=math.log1p(len(new)),
    )


def _is_contradicted(inferences: list[Inference]) -> bool:
    return all(inference.contradiction > 0.5 for inference in inferences)


def _log_odds(chance: float) -> float:
    return math.log(max(chance, _SUREST) / max(1 - chance, _SUREST))
