"""Keeps model outputs on disk, so that fitting and experiments pay for each only once."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import numpy as np

from workers.engine.backends.interfaces import Beam, ChatModel, Embedder, Inference, Reranker, Rewriter, Tick
from workers.engine.backends.models import Models
from workers.engine.common.arrays import Floats
from workers.engine.common.cached import cached_property


class OutputStore:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(path, timeout=60)
        self._database.execute("PRAGMA journal_mode=WAL")
        self._database.execute("PRAGMA synchronous=NORMAL")
        self._database.execute("CREATE TABLE IF NOT EXISTS output (key BLOB PRIMARY KEY, value BLOB)")

    def get(
        self, scope: str, inputs: Sequence[str], compute: Callable[[list[str]], list[bytes]]
    ) -> list[bytes]:
        keys = {text: hashlib.sha256(f"{scope}\n{text}".encode()).digest() for text in inputs}
        found = {}
        for text, key in keys.items():
            if row := self._database.execute("SELECT value FROM output WHERE key = ?", [key]).fetchone():
                found[text] = row[0]
        if missing := [text for text in keys if text not in found]:
            found |= zip(missing, compute(missing), strict=True)
            with self._database:
                rows = [(keys[text], found[text]) for text in missing]
                self._database.executemany("INSERT OR REPLACE INTO output VALUES (?, ?)", rows)
        return [found[text] for text in inputs]


class CachedEmbedder:
    def __init__(self, name: str, load: Callable[[], Embedder], store: OutputStore) -> None:
        self.name, self._load, self._store = name, load, store

    def embed(self, texts: Sequence[str]) -> Floats:
        stored = self._store.get(
            self.name, texts, lambda missing: [row.tobytes() for row in self._load().embed(missing)]
        )
        return np.array([np.frombuffer(row, dtype=np.float32) for row in stored])


class CachedRewriter:
    def __init__(self, rewriter: Rewriter, store: OutputStore) -> None:
        self._rewriter, self._store = rewriter, store
        self.name, self.window_tokens = self._rewriter.name, self._rewriter.window_tokens

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return self._rewriter.count_tokens(texts)

    def rewrite(self, texts: Sequence[str], words: int, beams: int) -> list[list[Beam]]:
        def compute(missing: list[str]) -> list[bytes]:
            return [json.dumps(found).encode() for found in self._rewriter.rewrite(missing, words, beams)]

        stored = self._store.get(f"{self.name} {words} {beams}", texts, compute)
        return [[Beam(*beam) for beam in json.loads(found)] for found in stored]


class CachedChat:
    def __init__(self, model: ChatModel, store: OutputStore) -> None:
        self._model, self._store = model, store
        self.name, self.context_tokens, self.is_large = model.name, model.context_tokens, model.is_large

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return self._model.count_tokens(texts)

    def complete(
        self,
        prompts: Sequence[str],
        words: int,
        beams: int,
        tick: Tick = lambda _: None,
        opening: str = "",
    ) -> list[list[Beam]]:
        def compute(missing: list[str]) -> list[bytes]:
            replies = self._model.complete(missing, words, beams, tick, opening)
            return [json.dumps(found).encode() for found in replies]

        stored = self._store.get(f"{self.name} {words} {beams}", prompts, compute)
        return [[Beam(*beam) for beam in json.loads(found)] for found in stored]


class CachedEntailment:
    def __init__(self, models: Models, store: OutputStore) -> None:
        self.name, self._models, self._store = models.config.checker, models, store

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference | None]:
        def compute(missing: list[str]) -> list[bytes]:
            found = self._models.entailment.infer([tuple(json.loads(pair)) for pair in missing])
            return [json.dumps(inference).encode() for inference in found]

        stored = map(json.loads, self._store.get(self.name, [json.dumps(pair) for pair in pairs], compute))
        return [Inference(*inference) if inference else None for inference in stored]


class CachedModels:
    def __init__(self, models: Models, path: Path) -> None:
        self._models, self._store = models, OutputStore(path)
        self._rewriters: dict[object, Rewriter | ChatModel] = {}

    @cached_property
    def embedder(self) -> CachedEmbedder:
        return CachedEmbedder(self._models.config.embedder, lambda: self._models.embedder, self._store)

    @cached_property
    def multilingual_embedder(self) -> CachedEmbedder:
        name = self._models.config.multilingual_embedder
        return CachedEmbedder(name, lambda: self._models.multilingual_embedder, self._store)

    @property
    def reranker(self) -> Reranker:
        return self._models.reranker

    @property
    def rewriter_languages(self) -> Collection[str]:
        return self._models.rewriter_languages

    @property
    def read_words(self) -> int | None:
        return self._models.read_words

    def revision(self, name: str) -> str:
        return self._models.revision(name)

    def rewriter_for(self, language: str) -> Rewriter | ChatModel:
        """Languages that share a model get the same wrapper, since a task tells writers apart by that."""
        model = self._models.rewriter_for(language)
        if model not in self._rewriters:
            self._rewriters[model] = (
                CachedChat(model, self._store)
                if isinstance(model, ChatModel)
                else CachedRewriter(model, self._store)
            )
        return self._rewriters[model]

    @cached_property
    def entailment(self) -> CachedEntailment:
        return CachedEntailment(self._models, self._store)
