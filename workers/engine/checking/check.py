"""Checks claims against the sentences that they cite: rules first, then entailment."""

from collections.abc import Sequence

from workers.engine.backends.interfaces import HasEntailment
from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.findings import examine
from workers.engine.checking.support import shipped_support_model

__all__ = ["Claim", "Verdict", "check_claims"]


def check_claims(claims: Sequence[Claim], backends: HasEntailment) -> list[Verdict]:
    """One verdict for each claim. The model is loaded only if a claim is no copy and breaks no rule."""
    return [shipped_support_model().judge(finding) for finding in examine(claims, backends)]
