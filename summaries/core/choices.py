"""What a form offers: each method, its abstractive form, and each with the site's trained models."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from summaries.core.catalog import ASK, METHODS, Method, MethodKind, get_method
from summaries.core.request import Options
from summaries.core.trained import Listed, describe, train_command


@dataclass(frozen=True)
class Choice:
    method: Method
    model: str = ""
    vectors: str = ""
    rewrite: bool = False

    @classmethod
    def of(cls, method: str, options: Mapping[str, Any]) -> Self:
        model, vectors = options.get("model", ""), options.get("vectors", "")
        return cls(
            ASK if method == ASK.name else get_method(method), model, vectors, options.get("rewrite", False)
        )

    @classmethod
    def from_key(cls, key: str) -> Self:
        name, model, vectors, rewrite = [*key.split(":", 3), "", "", ""][:4]
        return cls(get_method(name), model, vectors, bool(rewrite))

    def applied_to(self, options: Options) -> Options:
        return replace(options, model=self.model, vectors=self.vectors, rewrite=self.rewrite)

    @property
    def key(self) -> str:
        """A form's value. With nothing added, it is the method's name."""
        parts = (self.method.name, self.model, self.vectors, "rewrite" if self.rewrite else "")
        return ":".join(parts).rstrip(":")

    @property
    def label(self) -> str:
        label = self.method.label + (", rewritten" if self.rewrite else "")
        return " · ".join(filter(None, (label, self.model, self.vectors)))

    @property
    def kind(self) -> MethodKind:
        return MethodKind.ABSTRACTIVE if self.rewrite else self.method.kind

    @property
    def description(self) -> str:
        parts = {
            f"With this site’s model {self.model}.": self.model,
            f"With this site’s word vectors {self.vectors}.": self.vectors,
            "The sentences that it picks are rewritten and checked.": self.rewrite,
        }
        return " ".join(part for part, applies in parts.items() if applies) or self.method.description

    @property
    def missing_training(self) -> str:
        """The command to run, if it cannot be chosen until then."""
        return train_command(self.method.name) if self.method.needs_training and not self.model else ""


def choices_with(models: Sequence[Listed]) -> list[Choice]:
    choices = []
    for method in METHODS:
        entry = describe(method, models)
        own = entry["models"]
        for model in own if own and method.needs_training else ["", *own]:
            for vectors in ["", *entry["vectors"]]:
                choices.append(Choice(method, model, vectors))
                if method.can_rewrite:
                    choices.append(Choice(method, model, vectors, rewrite=True))
    return choices
