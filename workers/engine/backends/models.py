"""The real models, loaded on first use and kept. If one fails on a GPU, all move to the CPU."""

import logging
import re
import threading
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from safetensors import SafetensorError
from tqdm import tqdm

from summaries.core.errors import GpuMemoryError, ModelError, first_line
from workers.engine.backends import hub, model_files, store
from workers.engine.backends.config import ModelConfig, Server
from workers.engine.backends.devices import (
    check_device_name,
    free_memory,
    free_memory_apart,
    is_out_of_memory,
    release_gpu_memory,
    release_openmp_threads,
    try_device,
)
from workers.engine.backends.interfaces import ChatModel, Embedder, Entailment, Reranker, Rewriter
from workers.engine.common.cached import cached_property

logger = logging.getLogger(__name__)
Model = TypeVar("Model")

# Downloads and models both use tqdm, whose default lock is a system semaphore that a killed process leaks.
tqdm.set_lock(threading.RLock())
_TRIAL = "The ferry left on time."
_UNBATCHED = (
    "{name} runs unquantized and one prompt at a time, since the fast decoder lacks its architecture. "
    "Behind a server it would be several times as fast."
)
_UNCONVERTED = "{name} runs unquantized and more slowly, since it cannot be converted for the CPU."
_NO_INT8 = (
    "The writer and the check run unquantized and slowly, since 8-bit layers do not work on this processor."
)


class Models:
    def __init__(self, config: ModelConfig) -> None:
        self.config = config
        self.gpu_fault = ""  # why a GPU that is there is not used
        self.notices: list[str] = []  # for the operator: what runs more slowly, or less well, than it could
        self.is_warm = False
        self.warm_languages: tuple[str, ...] = ()  # none where only the embedder was loaded
        self._device = ""
        self._writer_for_cpu = config.rewriter
        self._must_choose_writer = config.wants_gpu_writer
        self._revisions: dict[str, str] = {}  # as loaded, since the files may be replaced afterwards
        self._loaded: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    def fetch(self) -> None:
        """Download, repair and convert whatever needs it, without loading it."""
        check_device_name(self.config.device)
        for language, rewriter in self.config.rewriters.items():
            if isinstance(rewriter, Server):
                self.rewriter_for(language)  # checks the settings, and sends nothing
        config = self.config
        if config.wants_gpu_writer:  # the usual one is fetched too, to fall back on
            fitting = config.gpu_writers(free_memory_apart(config.gpu))
            self._first_that_works(fitting, lambda name: store.repaired_folder(name, config.cache_path))
        for name in config.local_models:
            folder = store.repaired_folder(name, config.cache_path)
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
        if not embedder_only:
            self.warm_languages = tuple(sorted(self.rewriter_languages))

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

    @cached_property
    def rewriter_languages(self) -> Collection[str]:
        """A sequence-to-sequence model writes only the language that it is set for."""
        config, writer = self.config, self.config.rewriters["en"]
        if isinstance(writer, Server) or model_files.is_chat_model(
            store.model_folder(writer, config.cache_path)
        ):
            return {*config.rewriters, *re.findall(r"\w+", config.languages)}
        return set(config.rewriters)

    @property
    def read_words(self) -> int | None:
        return None if self.config.read_words == "all" else int(self.config.read_words)

    def rewriter_for(self, language: str) -> Rewriter | ChatModel:
        """Languages that name the same model share one copy. One that names none gets English's."""
        if language not in self.config.rewriters:
            language = "en"
        if language == "en" and self._must_choose_writer:
            self._choose_gpu_writer()
        if isinstance(choice := self.config.rewriters[language], str):
            return self._model(("rewriter", choice), partial(self._load_rewriter, choice), _try_rewriter)
        from workers.engine.backends.server_chat import ServerChat

        if choice not in self._loaded:
            self._loaded[choice] = ServerChat(choice)
        return self._loaded[choice]

    @property
    def entailment(self) -> Entailment:
        return self._model("checker", self._load_entailment, _try_entailment)

    def _choose_gpu_writer(self) -> None:
        """The best that the card has room for beside the checker, and that passes its trial."""
        with self._lock:
            if self._must_choose_writer and self.entailment and self.device != "cpu":
                fitting = self.config.gpu_writers(free_memory(self.device))
                # A worker has fetched what it can. A download here would outlast its time for the trial.
                fetched = [name for name in fitting if store.is_downloaded(name, self.config.cache_path)]
                if name := self._first_that_works(fetched or fitting[:1], self._try_gpu_writer):
                    self.config = replace(self.config, rewriter=name)
            self._must_choose_writer = False

    def _first_that_works(self, writers: Sequence[str], prepare: Callable[[str], object]) -> str | None:
        for name in writers:
            try:
                prepare(name)
                return name
            except Exception as error:
                self._notify(f"{name} would suit this GPU, but a smaller writer is used. {first_line(error)}")
            release_gpu_memory()
        return None

    def _try_gpu_writer(self, name: str) -> None:
        self._load_on_gpu(("rewriter", name), partial(self._load_rewriter, name), _try_rewriter)

    def _load_on_gpu(
        self, key: Hashable, load: Callable[[str], Model], try_out: Callable[[Model], Any]
    ) -> None:
        model = load(self.device)
        if not np.isfinite(try_out(model)).all():
            raise RuntimeError("A model gave results that are not numbers.")
        self._loaded[key] = model

    def _notify(self, notice: str) -> None:
        if notice not in self.notices:
            logger.warning(notice)
            self.notices.append(notice)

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
                    self._load_on_gpu(key, load, try_out)
                except Exception as error:
                    if self.is_warm and is_out_of_memory(error.__cause__ or error):  # other jobs may hold it
                        raise GpuMemoryError(
                            "The GPU has too little free memory for another model."
                        ) from None
                    fault = first_line(error)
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
            try_device(device := self.config.gpu)
        except Exception as error:  # torch raises several kinds, AssertionError among them
            self.leave_gpu(first_line(error))
            return "cpu"
        return device

    def leave_gpu(self, fault: str) -> None:
        logger.warning("The GPU is not used, and models run on the CPU. %s", fault)
        self._device, self.gpu_fault, self._loaded = "cpu", fault, {}
        self.config = replace(self.config, rewriter=self._writer_for_cpu)
        release_gpu_memory()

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
                members.append(kind(name, folder, device, self._layers_folder(name, device)))
        return members[0] if len(members) == 1 else EntailmentEnsemble(self.config.checker, members)

    def _load_reranker(self, device: str) -> Reranker:
        from workers.engine.backends.reranker import CrossEncoderReranker

        with self._loading(self.config.reranker) as folder:
            return CrossEncoderReranker(self.config.reranker, folder, device)

    def _load_rewriter(self, name: str, device: str) -> Rewriter | ChatModel:
        with self._loading(name) as folder:
            if model_files.is_chat_model(folder):
                from workers.engine.backends.local_chat import LocalChat

                chat = LocalChat(name, folder, device, self._layers_folder(name, device))
                if not chat.is_batched:
                    self._notify(_UNBATCHED.format(name=name))
                return chat
            if device == "cpu" and (converted := store.int8_folder(name, self.config.cache_path)):
                from workers.engine.backends.ctranslate2_rewriter import CTranslate2Rewriter

                return CTranslate2Rewriter(name, folder, converted)
            from workers.engine.backends.transformers_rewriter import TransformersRewriter

            if device == "cpu":
                self._notify(_UNCONVERTED.format(name=name))
            return TransformersRewriter(name, folder, device)

    def _load_embedder(self, name: str, device: str) -> Embedder:
        with self._loading(name) as folder:
            tokens = model_files.mean_pooled_tokens(folder) if device == "cpu" else 0
            if tokens and (converted := store.int8_folder(name, self.config.cache_path)):
                from workers.engine.backends.ctranslate2_embedder import CTranslate2Embedder

                return CTranslate2Embedder(name, folder, converted, tokens)
            from workers.engine.backends.embedder import SentenceEmbedder

            if device == "cpu":
                self._notify(_UNCONVERTED.format(name=name))
            return SentenceEmbedder(name, folder, device)

    def _layers_folder(self, name: str, device: str) -> Path:
        from workers.engine.backends.int8 import usable_kernel

        if device == "cpu" and not usable_kernel():
            self._notify(_NO_INT8)
        return store.layers_folder(name, self.config.cache_path)

    @contextmanager
    def _loading(self, name: str) -> Iterator[Path]:
        folder = store.model_folder(name, self.config.cache_path)
        try:
            self.revision(name)
            yield folder
        except (ImportError, OSError, RuntimeError, SafetensorError, ValueError) as error:
            store.require_whole(name, self.config.cache_path)
            raise ModelError(f"The model {name} could not be loaded: {first_line(error)}") from error


def _try_entailment(model: Entailment) -> list[float]:
    return [
        score
        for one in model.infer([(_TRIAL, _TRIAL)])
        if one
        for score in (one.entailment, one.contradiction)
    ]


def _try_rewriter(model: Rewriter | ChatModel) -> list[float]:
    write = model.complete if isinstance(model, ChatModel) else model.rewrite
    return [beam.log_probability for beam in write([_TRIAL], 3, 2)[0]]
