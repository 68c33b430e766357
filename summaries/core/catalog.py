"""The methods, as plain data. Forms, commands and the engine's dispatch all derive from this list."""

from dataclasses import dataclass
from enum import StrEnum

from summaries.core.errors import InputError


class MethodKind(StrEnum):
    EXTRACTIVE = "extractive"
    ABSTRACTIVE = "abstractive"


@dataclass(frozen=True)
class Method:
    name: str
    label: str
    kind: MethodKind
    description: str
    follows_focus: bool = False


METHODS = (
    Method(
        "pseudo-title",
        "Pseudo-title loop",
        MethodKind.ABSTRACTIVE,
        "Picks sentences from the whole document, rewrites them, and repeats while that helps.",
        follows_focus=True,
    ),
    Method(
        "extract",
        "Key sentences",
        MethodKind.EXTRACTIVE,
        "Picks sentences from the whole document and keeps their wording. Fast.",
        follows_focus=True,
    ),
    Method(
        "single-pass",
        "Single pass",
        MethodKind.ABSTRACTIVE,
        "The rewriter alone, on the opening only. A baseline to compare with.",
    ),
    Method("lead", "Opening sentences", MethodKind.EXTRACTIVE, "The first sentences. Often enough for news."),
)
DEFAULT_METHOD = "pseudo-title"


def get_method(name: str) -> Method:
    for method in METHODS:
        if method.name == name:
            return method
    raise InputError(f"There is no method {name!r}. Choose from: {', '.join(m.name for m in METHODS)}.")
