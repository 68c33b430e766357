"""`Task`: the corpus, options and models that every method is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from summaries.core.errors import InputError
from summaries.core.request import Options, Progress, Reporter
from summaries.core.weights import Weights, embedder_label
from workers.engine.arrays import Floats
from workers.engine.backends.checkpoints import shipped_weights
from workers.engine.backends.interfaces import Backends, ChatModel, Embedder, Entailment, Rewriter
from workers.engine.corpus import Corpus

_EMBEDDED_BETWEEN_REPORTS = 512


@dataclass
class Task:
    corpus: Corpus
    options: Options
    backends: Backends
    report: Reporter
    without: frozenset[str] = frozenset()  # parts switched off, to measure what they add
    trained: Sequence[Weights] = ()  # the user's own models, at most one for each subject
    may_join_documents: bool = True  # in one sentence, as a digest may
    notes: list[str] = field(default_factory=list)
    models_used: dict[str, str] = field(default_factory=dict)

    @property
    def embedder(self) -> Embedder:
        """One for the whole task, since vectors of two models cannot be compared."""
        embedder = self.backends.embedder if self.corpus.is_english else self.backends.multilingual_embedder
        self.models_used["embedder"] = embedder.name
        return embedder

    def weights(self, subject: str) -> Weights:
        """The user's model, or else the shipped one."""
        weights = next((w for w in self.trained if w.subject == subject), None) or shipped_weights(subject)
        if (fitted_with := weights.manifest.get("embedder")) and not self._has_embedder(fitted_with):
            raise InputError(
                f"The {subject} model ({weights.name}) was fitted with the embedder {fitted_with}, but "
                f"{self.embedder.name} is in use. Set that embedder again, or train with this one: "
                f"summarizer train {subject} PAIRS.jsonl"
            )
        self.models_used[subject] = weights.name
        return weights

    def _has_embedder(self, name: str) -> bool:
        """Whether it is the English or the multilingual embedder. The method handles a language mismatch."""
        name = embedder_label(name)
        return name == embedder_label(self.backends.embedder.name) or name == embedder_label(
            self.backends.multilingual_embedder.name
        )

    def rewriter_for(self, language: str) -> Rewriter | ChatModel:
        rewriter = self.backends.rewriter_for(language)
        self.models_used["rewriter" if language == "en" else f"rewriter ({language})"] = rewriter.name
        return rewriter

    @property
    def entailment(self) -> Entailment:
        self.models_used["checker"] = self.backends.entailment.name
        return self.backends.entailment

    @cached_property
    def vectors(self) -> Floats:
        """One row for each sentence of the corpus."""
        texts = [sentence.text for sentence in self.corpus.sentences]
        parts = []
        for start in range(0, len(texts), _EMBEDDED_BETWEEN_REPORTS):
            self.report(Progress("Weighing sentences" + (f" ({start / len(texts):.0%})" if start else "")))
            parts.append(self.embedder.embed(texts[start : start + _EMBEDDED_BETWEEN_REPORTS]))
        return np.concatenate(parts)
