"""The weights that come with the product."""

from functools import cache
from pathlib import Path

from summaries.core.errors import InputError
from summaries.core.weights import MANIFEST, Weights


@cache
def shipped_weights(subject: str) -> Weights:
    folder = Path(__file__).parent / subject.replace("-", "_") / "shipped"
    if not (folder / MANIFEST).exists():
        raise InputError(
            f"{subject} has no weights yet. Train it with: summarizer train {subject} PAIRS.jsonl"
        )
    return Weights("shipped", {path.name: path.read_bytes() for path in folder.iterdir()})
