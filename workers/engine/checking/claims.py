from dataclasses import dataclass


@dataclass(frozen=True)
class Claim:
    text: str
    evidence: tuple[str, ...]  # the source sentences that it cites, in source order


@dataclass(frozen=True)
class Verdict:
    score: float  # from 0 to 1; higher is better supported
    passed: bool
    reasons: tuple[str, ...]
