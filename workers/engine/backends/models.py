"""The real models, each loaded on first use and then kept."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from tqdm import tqdm

from summaries.core.errors import ModelError
from workers.engine.backends.config import ModelConfig, Server
from workers.engine.backends.interfaces import ChatModel, Embedder, Entailment, Rewriter
from workers.engine.backends.store import (
    first_line,
    int8_folder,
    is_chat_model,
    is_seq2seq,
    is_unconverted,
    model_folder,
)

# Downloads and models both use tqdm, whose default lock is a system semaphore that a killed process leaks.
tqdm.set_lock(threading.RLock())


class Models:
    def __init__(self, config: ModelConfig) -> None:
        self.config = config
        self._rewriters: dict[str | Server, Rewriter | ChatModel] = {}

    def fetch(self) -> None:
        """Download and convert whatever is missing, without loading it."""
        cache = self.config.cache_path
        # Finding the device imports torch, which takes seconds. A named one is checked before any download.
        may_use_cpu = self.config.device in ("auto", "cpu") or self.device == "cpu"
        self._folder(self.config.embedder)
        self._folder(self.config.multilingual_embedder)
        for checker in self.config.checkers:
            self._folder(checker)
        for language, rewriter in self.config.rewriters.items():
            if isinstance(rewriter, Server):
                self.rewriter_for(language)  # checks the settings, and sends nothing
            elif is_chat_model(self._folder(rewriter)):
                continue
            elif may_use_cpu and is_unconverted(rewriter, cache) and self.device == "cpu":
                int8_folder(rewriter, cache)

    def warm_up(self) -> None:
        """Load what English needs. The multilingual embedder waits for its first use."""
        self.embedder.embed(["Warm up."])
        self.rewriter.count_tokens(["Warm up."])
        self.entailment.infer([("Warm up.", "Warm up.")])

    @cached_property
    def device(self) -> str:
        from workers.engine.backends.devices import resolve_device

        return resolve_device(self.config.device)

    @cached_property
    def embedder(self) -> Embedder:
        return self._embedder(self.config.embedder)

    @cached_property
    def multilingual_embedder(self) -> Embedder:
        name = self.config.multilingual_embedder
        return self.embedder if name == self.config.embedder else self._embedder(name)

    @property
    def rewriter(self) -> Rewriter | ChatModel:
        return self.rewriter_for("en")

    @property
    def rewriter_languages(self) -> Collection[str]:
        return self.config.rewriters.keys()

    def rewriter_for(self, language: str) -> Rewriter | ChatModel:
        """Languages that name the same model share one copy."""
        if (choice := self.config.rewriters[language]) not in self._rewriters:
            self._rewriters[choice] = self._rewriter(choice)
        return self._rewriters[choice]

    @cached_property
    def entailment(self) -> Entailment:
        from workers.engine.backends.entailment import (
            CrossEncoderEntailment,
            EntailmentEnsemble,
            PromptedEntailment,
        )

        members: list[Entailment] = []
        for name in self.config.checkers:
            with self._loading(name) as folder:
                kind = PromptedEntailment if is_seq2seq(folder) else CrossEncoderEntailment
                members.append(kind(name, folder, self.device))
        return members[0] if len(members) == 1 else EntailmentEnsemble(self.config.checker, members)

    def _rewriter(self, choice: str | Server) -> Rewriter | ChatModel:
        if isinstance(choice, Server):
            from workers.engine.backends.server_chat import ServerChat

            return ServerChat(choice)
        with self._loading(choice) as folder:
            if is_chat_model(folder):
                from workers.engine.backends.local_chat import LocalChat

                return LocalChat(choice, folder, self.device)
            if self.device == "cpu" and (converted := int8_folder(choice, self.config.cache_path)):
                from workers.engine.backends.ctranslate2_rewriter import CTranslate2Rewriter

                return CTranslate2Rewriter(choice, folder, converted)
            from workers.engine.backends.transformers_rewriter import TransformersRewriter

            return TransformersRewriter(choice, folder, self.device)

    def _embedder(self, name: str) -> Embedder:
        from workers.engine.backends.embedder import SentenceEmbedder

        with self._loading(name) as folder:
            return SentenceEmbedder(name, folder, self.device)

    def _folder(self, name: str) -> Path:
        return model_folder(name, self.config.cache_path)

    @contextmanager
    def _loading(self, name: str) -> Iterator[Path]:
        from transformers.utils.logging import disable_progress_bar

        folder = self._folder(name)
        disable_progress_bar()
        try:
            yield folder
        except (ImportError, OSError, RuntimeError, ValueError) as error:
            raise ModelError(f"The model {name} could not be loaded: {first_line(error)}") from error
