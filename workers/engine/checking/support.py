"""The support model: a rule's fault fails a claim, or else logistic regression decides. See `fit_check`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scipy.special import expit

from workers.engine.backends.interfaces import HasEntailment
from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.findings import Finding, examine

SHIPPED = Path(__file__).with_name("scorer.json")
UNCLEAR = "The source does not clearly say this."


@dataclass(frozen=True)
class SupportModel:
    weights: dict[str, float]
    intercept: float
    threshold: float

    def judge(self, finding: Finding) -> Verdict:
        highest_failing = 0.99 * self.threshold
        if finding.faults:
            # Below the threshold, but still ranked by how much wording the source supports.
            return Verdict(highest_failing * finding.pairs_found, False, finding.faults)
        if not (features := finding.features):
            return Verdict(1.0, True, ())
        total = sum(self.weights[name] * value for name, value in features._asdict().items())
        score = float(expit(self.intercept + total))
        # One changed word can reverse a long sentence, so no amount of shared wording outweighs this.
        if finding.contradicted:
            return Verdict(min(score, highest_failing), False, ("The source seems to say otherwise.",))
        if score >= self.threshold:
            return Verdict(score, True, ())
        return Verdict(score, False, (UNCLEAR,))


@cache
def shipped_support_model() -> SupportModel:
    return SupportModel(**json.loads(SHIPPED.read_text(encoding="utf-8"))["scorer"])


def check_claims(claims: Sequence[Claim], backends: HasEntailment) -> list[Verdict]:
    """One verdict for each claim. Copies and claims that break a rule never load the entailment model."""
    return [shipped_support_model().judge(finding) for finding in examine(claims, backends)]
