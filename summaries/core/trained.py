"""Naming and choosing trained models: rules that the site and the commands share."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, NamedTuple

from summaries.core.catalog import METHODS, Method
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.core.weights import WORD_VECTORS, Weights

MAX_NAME_CHARACTERS = 50
SUBJECTS = (WORD_VECTORS, *(method.name for method in METHODS if method.is_trainable))


class UnavailableError(InputError):
    """The trained model that a request needs is not there."""


class Listed(NamedTuple):
    name: str
    subject: str
    version: str
    created_at: datetime


def is_name(text: str) -> bool:
    return len(text) <= MAX_NAME_CHARACTERS and bool(re.fullmatch("[a-z0-9][a-z0-9_-]*", text))


def version_of(weights: Weights) -> str:
    """A hash of the files, so that a model has the same version wherever it is copied."""
    digests = [(name, hashlib.sha256(content).hexdigest()) for name, content in sorted(weights.files.items())]
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:8]


def recorded_name(name: str, version: str) -> str:
    return f"{name} (version {version})"


def wanted(method: Method, options: Options) -> dict[str, str]:
    """The model name needed for each subject ("" for the newest). Refuses options that do not apply."""
    for asked, ability, lack in (
        (options.model, "is_trainable", "takes no trained model"),
        (options.vectors, "takes_vectors", "takes no word vectors"),
        (options.rewrite, "can_rewrite", "has no second form that rewrites"),
    ):
        if asked and not getattr(method, ability):
            others = ", ".join(other.name for other in METHODS if getattr(other, ability))
            raise InputError(f"{method.name} {lack}. These do: {others}.")
    names = {method.name: options.model} if options.model or method.needs_training else {}
    return names | ({WORD_VECTORS: options.vectors} if options.vectors else {})


def choose(subject: str, name: str, models: Sequence[Listed]) -> Listed:
    """The subject's model of that name or, with no name, its newest. `models` are newest first."""
    suitable = [model for model in models if model.subject == subject]
    for model in suitable:
        if name in ("", model.name):
            return model
    problem = f"There is no {subject} model named {name!r}." if name else f"{subject} has no weights yet."
    if suitable:
        raise UnavailableError(f"{problem} Choose from: {', '.join(model.name for model in suitable)}.")
    raise UnavailableError(f"{problem} Train it with: {train_command(subject)}")


def train_command(subject: str) -> str:
    return f"summarizer train {subject} PAIRS.jsonl"


def describe(method: Method, models: Sequence[Listed]) -> dict[str, Any]:
    """The method's entry in every list of methods."""
    own = [model.name for model in models if method.is_trainable and model.subject == method.name]
    return asdict(method) | {
        "available": bool(own) or not method.needs_training,
        "train_command": train_command(method.name) if method.is_trainable else None,
        "models": own,
        "vectors": [model.name for model in models if method.takes_vectors and model.subject == WORD_VECTORS],
    }
