"""The real models, each loaded on first use and then kept."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from tqdm import tqdm

from summaries.core.errors import ModelError
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.interfaces import Embedder, Entailment, Rewriter
from workers.engine.backends.store import first_line, int8_folder, is_converted, model_folder

# Downloads and models both use tqdm, whose default lock is a system semaphore that a killed process leaks.
tqdm.set_lock(threading.RLock())


class Models:
    def __init__(self, config: ModelConfig) -> None:
        self.config = config

    def fetch(self) -> None:
        """Download and convert whatever is missing, without loading it."""
        rewriter, cache = self.config.rewriter, self.config.cache_path
        # Finding the device imports torch, which takes seconds. A named one is checked before any download.
        may_use_cpu = self.config.device in ("auto", "cpu") or self.device == "cpu"
        self._folder(self.config.embedder)
        self._folder(self.config.multilingual_embedder)
        self._folder(self.config.checker)
        self._folder(rewriter)
        if may_use_cpu and not is_converted(rewriter, cache) and self.device == "cpu":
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

    @cached_property
    def rewriter(self) -> Rewriter:
        with self._loading(name := self.config.rewriter) as folder:
            if self.device == "cpu":
                from workers.engine.backends.ctranslate2_rewriter import CTranslate2Rewriter

                return CTranslate2Rewriter(name, folder, int8_folder(name, self.config.cache_path))
            from workers.engine.backends.transformers_rewriter import TransformersRewriter

            return TransformersRewriter(name, folder, self.device)

    @cached_property
    def entailment(self) -> Entailment:
        from workers.engine.backends.entailment import CrossEncoderEntailment

        with self._loading(name := self.config.checker) as folder:
            return CrossEncoderEntailment(name, folder, self.device)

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
        except (OSError, RuntimeError, ValueError) as error:
            raise ModelError(f"The model {name} could not be loaded: {first_line(error)}") from error
