"""The real models, loaded on first use and kept. If one fails on a GPU, all move to the CPU."""

import gc
import logging
import threading
from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from tqdm import tqdm

from summaries.core.errors import GpuMemoryError, ModelError, first_line
from workers.engine.backends import hub, model_files, store
from workers.engine.backends.config import ModelConfig, Server
from workers.engine.backends.devices import (
    check_device_name,
    is_out_of_memory,
    release_openmp_threads,
    try_device,
)
from workers.engine.backends.interfaces import ChatModel, Embedder, Entailment, Reranker, Rewriter

logger = logging.getLogger(__name__)
Model = TypeVar("Model")

# Downloads and models both use tqdm, whose default lock is a system semaphore that a killed process leaks.
tqdm.set_lock(threading.RLock())
_TRIAL = "The ferry left on time."


class Models:
    def __init__(self, config: ModelConfig) -> None:
        self.config = config
        self.gpu_fault = ""  # why a GPU that is there is not used
        self.is_warm = False
        self._device = ""
        self._revisions: dict[str, str] = {}  # as loaded, since the files may be replaced afterwards
        self._loaded: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    def fetch(self) -> None:
        """Download and convert whatever is missing, without loading it."""
        config = self.config
        check_device_name(config.device)
        for language, rewriter in config.rewriters.items():
            if isinstance(rewriter, Server):
                self.rewriter_for(language)  # checks the settings, and sends nothing
        for name in config.local_models:
            folder = self._folder(name)
            hub.remove_abandoned_parts(name)
            is_seq2seq = name in config.rewriters.values() and not model_files.is_chat_model(folder)
            if (is_seq2seq or model_files.mean_pooled_tokens(folder)) and not config.may_use_gpu:
                store.int8_folder(name, config.cache_path)

    def warm_up(self, embedder_only: bool = False) -> None:
        """Load what English needs. The multilingual embedder waits for its first use."""
        device = self.device
        for role in ["embedder"] if embedder_only else ["embedder", "rewriter", "entailment", "reranker"]:
            getattr(self, role)
        if self.device != device:
            self.warm_up(embedder_only)
        self.is_warm = True

    def revision(self, name: str) -> str:
        """Empty for anything but a pretrained model on this machine."""
        if name in self.config.local_models and name not in self._revisions:
            self._revisions[name] = store.revision(name, self.config.cache_path)
        return self._revisions.get(name, "")

    @property
    def device(self) -> str:
        if not self._device:
            with self._lock:
                self._device = self._device or self._find_device()
        return self._device

    @property
    def embedder(self) -> Embedder:
        return self._embedder(self.config.embedder)

    @property
    def multilingual_embedder(self) -> Embedder:
        return self._embedder(self.config.multilingual_embedder)

    @property
    def reranker(self) -> Reranker:
        return self._model("reranker", self._load_reranker, lambda model: model.score(_TRIAL, [_TRIAL]))

    @property
    def rewriter(self) -> Rewriter | ChatModel:
        return self.rewriter_for("en")

    @property
    def rewriter_languages(self) -> Collection[str]:
        return self.config.rewriters.keys()

    @property
    def read_words(self) -> int | None:
        return None if self.config.read_words == "all" else int(self.config.read_words)

    def rewriter_for(self, language: str) -> Rewriter | ChatModel:
        """Languages that name the same model share one copy."""
        if isinstance(choice := self.config.rewriters[language], str):
            return self._model(("rewriter", choice), partial(self._load_rewriter, choice), _try_rewriter)
        from workers.engine.backends.server_chat import ServerChat

        if choice not in self._loaded:
            self._loaded[choice] = ServerChat(choice)
        return self._loaded[choice]

    @property
    def entailment(self) -> Entailment:
        return self._model("checker", self._load_entailment, lambda model: model.infer([(_TRIAL, _TRIAL)]))

    def _embedder(self, name: str) -> Embedder:
        return self._model(
            ("embedder", name), partial(self._load_embedder, name), lambda one: one.embed([_TRIAL])
        )

    def _model(self, key: Hashable, load: Callable[[str], Model], try_out: Callable[[Model], Any]) -> Model:
        if model := self._loaded.get(key):
            return model
        with self._lock:
            fault = ""
            if key not in self._loaded and self.device != "cpu":
                try:
                    if not np.isfinite(try_out(model := load(self.device))).all():
                        raise RuntimeError("A model gave results that are not numbers.")
                    self._loaded[key] = model
                except Exception as error:
                    if self.is_warm and is_out_of_memory(error.__cause__ or error):  # other jobs may hold it
                        raise GpuMemoryError(
                            "The GPU has too little free memory for another model."
                        ) from None
                    model, fault = None, first_line(error)
            if key not in self._loaded:
                model = load("cpu")  # if this fails too, the GPU is not at fault
                release_openmp_threads()
                if fault:
                    self.leave_gpu(fault)
                self._loaded[key] = model
            return self._loaded[key]

    def _find_device(self) -> str:
        check_device_name(self.config.device)
        if not self.config.may_use_gpu:
            return "cpu"
        try:
            try_device(device := "cuda" if self.config.device == "auto" else self.config.device)
        except Exception as error:  # torch raises several kinds, AssertionError among them
            self.leave_gpu(first_line(error))
            return "cpu"
        return device

    def leave_gpu(self, fault: str) -> None:
        import torch

        logger.warning("The GPU is not used, and models run on the CPU. %s", fault)
        self._device, self.gpu_fault, self._loaded = "cpu", fault, {}
        gc.collect()
        with suppress(RuntimeError):
            torch.cuda.empty_cache()

    def _load_entailment(self, device: str) -> Entailment:
        from workers.engine.backends.entailment import (
            CrossEncoderEntailment,
            EntailmentEnsemble,
            PromptedEntailment,
        )

        members: list[Entailment] = []
        for name in self.config.checkers:
            with self._loading(name) as folder:
                kind = PromptedEntailment if model_files.is_seq2seq(folder) else CrossEncoderEntailment
                members.append(kind(name, folder, device))
        return members[0] if len(members) == 1 else EntailmentEnsemble(self.config.checker, members)

    def _load_reranker(self, device: str) -> Reranker:
        from workers.engine.backends.reranker import CrossEncoderReranker

        with self._loading(self.config.reranker) as folder:
            return CrossEncoderReranker(self.config.reranker, folder, device)

    def _load_rewriter(self, name: str, device: str) -> Rewriter | ChatModel:
        with self._loading(name) as folder:
            if model_files.is_chat_model(folder):
                from workers.engine.backends.local_chat import LocalChat

                return LocalChat(name, folder, device)
            if device == "cpu" and (converted := store.int8_folder(name, self.config.cache_path)):
                from workers.engine.backends.ctranslate2_rewriter import CTranslate2Rewriter

                return CTranslate2Rewriter(name, folder, converted)
            from workers.engine.backends.transformers_rewriter import TransformersRewriter

            return TransformersRewriter(name, folder, device)

    def _load_embedder(self, name: str, device: str) -> Embedder:
        with self._loading(name) as folder:
            tokens = model_files.mean_pooled_tokens(folder) if device == "cpu" else 0
            if tokens and (converted := store.int8_folder(name, self.config.cache_path)):
                from workers.engine.backends.ctranslate2_embedder import CTranslate2Embedder

                return CTranslate2Embedder(name, folder, converted, tokens)
            from workers.engine.backends.embedder import SentenceEmbedder

            return SentenceEmbedder(name, folder, device)

    def _folder(self, name: str) -> Path:
        return store.model_folder(name, self.config.cache_path)

    @contextmanager
    def _loading(self, name: str) -> Iterator[Path]:
        folder = self._folder(name)
        try:
            self.revision(name)
            yield folder
        except (ImportError, OSError, RuntimeError, ValueError) as error:
            raise ModelError(f"The model {name} could not be loaded: {first_line(error)}") from error


def _try_rewriter(model: Rewriter | ChatModel) -> list[float]:
    write = model.complete if isinstance(model, ChatModel) else model.rewrite
    return [beam.log_probability for beam in write([_TRIAL], 3, 2)[0]]
