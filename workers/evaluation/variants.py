"""A method, whole or without one of its parts, as shipped or with a trained model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from summaries.core.catalog import METHODS, Method, get_method
from summaries.core.document import Document
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.core.summary import Summary
from summaries.core.weights import WORD_VECTORS, Weights
from workers.engine.backends.interfaces import Backends
from workers.engine.pipeline import summarize

USERS_OF_PART = {
    "rounds": ("pseudo-title",),
    "pseudo-title": ("pseudo-title", "extract"),
    "position": ("pseudo-title", "extract"),
    "paragraph": ("pseudo-title", "extract"),
    "beams": ("pseudo-title",),
    "check": ("pseudo-title",),
}


@dataclass(frozen=True)
class Variant:
    method: str
    part_left_out: str = ""
    trained: Weights | None = None
    rewrite: bool = False

    @property
    def name(self) -> str:
        return (
            self.method
            + (f" with {self.trained.name}" if self.trained else "")
            + (" rewritten" if self.rewrite else "")
            + (f" without {self.part_left_out}" if self.part_left_out else "")
        )

    def summarize(self, documents: Sequence[Document], options: Options, models: Backends) -> Summary:
        options = replace(options, rewrite=self.rewrite)
        if self.trained and self.trained.subject == WORD_VECTORS:
            options = replace(options, vectors=self.trained.name)
        elif self.trained:
            options = replace(options, model=self.trained.name)
        without = frozenset([self.part_left_out] if self.part_left_out else [])
        trained = [self.trained] if self.trained else []
        return summarize(documents, self.method, options, models, without=without, trained=trained)


def method_for(weights: Weights) -> str:
    """The method with which to evaluate a trained model."""
    return "textrank" if weights.subject == WORD_VECTORS else weights.subject


def variants_of(
    methods: Sequence[str], parts: Sequence[str], models: Sequence[Weights] = (), rewrite: bool = False
) -> list[Variant]:
    chosen = [get_method(method) for method in dict.fromkeys(methods)]
    for part in parts:
        if part not in USERS_OF_PART:
            raise InputError(f"There is no part {part!r}. Choose from: {', '.join(USERS_OF_PART)}.")
        if not {method.name for method in chosen} & set(USERS_OF_PART[part]):
            raise InputError(f"Only {' and '.join(USERS_OF_PART[part])} can run without {part}.")
    if rewrite and not any(method.can_rewrite for method in chosen):
        raise InputError(f"Only {' and '.join(m.name for m in METHODS if m.can_rewrite)} take --rewrite.")
    if len({weights.name for weights in models}) < len(models):
        raise InputError("Two --model folders have the same name. Rename one.")
    for weights in models:
        if not any(_can_use(method, weights) for method in chosen):
            users = " or ".join(method.name for method in METHODS if _can_use(method, weights))
            raise InputError(f"None of these methods can use {weights.name}. Add --method {users}.")
    return [
        Variant(method.name, part, weights, rewritten)
        for method in chosen
        for weights in _choices(method, models)
        for rewritten in ((False, True) if rewrite and method.can_rewrite else (False,))
        for part in dict.fromkeys(("", *parts))
        if not part or method.name in USERS_OF_PART[part]
    ]


def _can_use(method: Method, weights: Weights) -> bool:
    return method.takes_vectors if weights.subject == WORD_VECTORS else weights.subject == method.name


def _choices(method: Method, models: Sequence[Weights]) -> list[Weights | None]:
    """None stands for the method as shipped."""
    own: list[Weights | None] = [weights for weights in models if _can_use(method, weights)]
    if method.needs_training and not own:
        raise InputError(
            f"{method.name} ships without weights. Train it with `summarizer train {method.name} PAIRS.jsonl "
            "--out DIR`, and add --model DIR."
        )
    return own if method.needs_training else [None, *own]
