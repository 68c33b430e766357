"""The check: a copy passes, and the rest is scored."""

from collections.abc import Sequence
from dataclasses import dataclass

from workers.engine.backends.interfaces import Backends


@dataclass(frozen=True)
class Claim:
    text: str
    evidence: tuple[str, ...]  # one to three source sentences, in source order


@dataclass(frozen=True)
class Verdict:
    score: float  # from 0 to 1; higher is better supported
    passed: bool
    reasons: tuple[str, ...]


def check_claims(claims: Sequence[Claim], backends: Backends) -> list[Verdict]:
    verdicts = dict.fromkeys(claims, Verdict(1.0, True, ()))
    if rewritten := [claim for claim in verdicts if claim.text not in claim.evidence]:
        found = backends.entailment.infer([(" ".join(claim.evidence), claim.text) for claim in rewritten])
        for claim, inference in zip(rewritten, found, strict=True):
            score = inference.entailment if inference else 0.0
            reasons = () if score >= 0.5 else ("The source does not clearly say this.",)
            verdicts[claim] = Verdict(score, not reasons, reasons)
    return [verdicts[claim] for claim in claims]
