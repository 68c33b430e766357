"""A written sentence with its evidence, and what the check makes of it."""

from dataclasses import dataclass, field

Span = tuple[int, int]


@dataclass(frozen=True)
class Claim:
    text: str
    evidence: tuple[str, ...]  # the source sentences that it cites, in source order
    context: str = ""  # the same among their neighbours, as the model reads them
    is_title: bool = False  # so it need not be a whole sentence
    question: str = ""  # that it answers
    is_misattributed: bool = False  # it names one sender, and cites another's message
    document: str = field(default="", compare=False)  # in which its names and figures may stand too
    language: str = "en"
    source_language: str = "en"

    @property
    def premise(self) -> str:
        return self.context or " ".join(self.evidence)


@dataclass(frozen=True)
class Verdict:
    score: float  # from 0 to 1; higher is better supported
    passed: bool  # the check is sure
    reasons: tuple[str, ...]
    doubted: tuple[Span, ...] = ()  # the claim's words that are in doubt, if they are not all
