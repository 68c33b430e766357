"""`Task`: the corpus, options and models that every method is given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import cast

from summaries.core.errors import InputError
from summaries.core.request import Options, Reporter
from summaries.core.weights import Weights, embedder_label
from workers.engine.backends.checkpoints import shipped_weights
from workers.engine.backends.interfaces import Backends, ChatModel, Embedder, Entailment, Reranker, Rewriter
from workers.engine.common.arrays import Floats
from workers.engine.common.cached import cached_property
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.preparing.plan import Plan
from workers.engine.preparing.sentence_vectors import sentence_vectors
from workers.engine.text.language import language_of_phrase


@dataclass
class Task:
    corpus: Corpus
    options: Options
    backends: Backends
    report: Reporter
    without: frozenset[str] = frozenset()  # parts switched off, to measure what they add
    trained: Sequence[Weights] = ()  # the user's own models, at most one for each subject
    may_join_documents: bool = True  # in one sentence, as a digest may
    plan: Plan | None = None  # for a style with headings
    # For a source of a written sentence, the others without which it would say something else.
    companions: Mapping[SourceSentence, Iterable[SourceSentence]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    models_used: dict[str, str] = field(default_factory=dict)
    language: str = ""  # to write in. A task for a part of the corpus keeps the whole one's

    def __post_init__(self) -> None:
        self.language = self.language or self.options.language or self.corpus.main_language

    @cached_property
    def asked_in(self) -> str:
        """The language of the user's own words."""
        return language_of_phrase(self.options.instruction or self.options.focus, self.corpus.main_language)

    @property
    def is_english(self) -> bool:
        """All that is read, asked and written."""
        return self.corpus.is_english and self.language == self.asked_in == "en"

    @property
    def translates(self) -> bool:
        return self.language != self.corpus.main_language

    @property
    def embedder(self) -> Embedder:
        """One for the whole task, since vectors of two models cannot be compared."""
        embedder = self.backends.embedder if self.is_english else self.backends.multilingual_embedder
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
    def reranker(self) -> Reranker:
        self.models_used["reranker"] = self.backends.reranker.name
        return self.backends.reranker

    def note_once(self, notes: Iterable[str]) -> None:
        self.notes += [note for note in notes if note not in self.notes]

    def writer_for(self, language: str) -> ChatModel | None:
        """A large model is also given an unlisted language, if the user asks for it."""
        is_listed = language in self.backends.rewriter_languages
        if not (is_listed or language == self.options.language):
            return None
        model = self.backends.rewriter_for(language)
        if not (isinstance(model, ChatModel) and (is_listed or model.is_large)):
            return None
        return cast(ChatModel, self.rewriter_for(language))

    def readable(self, model: ChatModel) -> list[SourceSentence]:
        """Text goes to another language's writer only if the user asks for that language."""

        @cache
        def reads(language: str) -> bool:
            is_listed = language in self.backends.rewriter_languages
            if self.options.language:
                return is_listed or model.is_large
            return is_listed and self.backends.rewriter_for(language) is model

        return [one for one in self.corpus.sentences if reads(one.language)]

    @property
    def entailment(self) -> Entailment:
        self.models_used["checker"] = self.backends.entailment.name
        return self.backends.entailment

    @property
    def revisions(self) -> dict[str, str]:
        names = (name.strip() for listed in self.models_used.values() for name in listed.split(","))
        return {name: revision for name in names if (revision := self.backends.revision(name))}

    @cached_property
    def vectors(self) -> Floats:
        """One row for each sentence of the corpus."""
        label = f"{embedder_label(self.embedder.name)} {self.backends.revision(self.embedder.name)}"
        return sentence_vectors(self.corpus, self.embedder, label, self.report)
