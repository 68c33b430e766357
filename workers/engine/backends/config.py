"""Which models to use, and where. Light enough to import anywhere."""

import os
import platform
import re
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_dir

from summaries.core.errors import ModelError
from summaries.core.languages import WRITTEN

_PLAIN_SETTINGS = (
    "rewriter",
    "embedder",
    "multilingual_embedder",
    "reranker",
    "checker",
    "transcriber",
    "device",
    "cache_dir",
    "model_jobs",
    "read_words",
    "languages",
)
_NVIDIA_DRIVERS = ("/dev/nvidiactl", "/dev/nvmap", "/usr/lib/wsl/lib/libcuda.so.1")  # usual, Jetson, WSL
_JOBS_ON_CPU, _JOBS_ON_GPU = 4, 16
# The default writers for a card, the best first, each with the free GiB that it needs to work in.
GPU_WRITERS = {"Qwen/Qwen3-8B": 19, "Qwen/Qwen3-4B": 11}
# The commits of the default models, with which the shipped weights and the published figures were made.
PINNED = {
    "HuggingFaceTB/SmolLM3-3B": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "google/flan-t5-large": "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli": "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "facebook/bart-large-cnn": "37f520fa929c961707657b28798b30c003dd100b",
}
_REWRITER_SETTING = re.compile(r"(SUMMARIZER_REWRITER(?:_([A-Z]{2}))?)(?:_URL)?")


@dataclass(frozen=True)
class Server:
    """An OpenAI-compatible server, as the operator wrote it. `ChatClient` validates it."""

    setting: str  # the variable that names the model; the others add _URL, _KEY and so on
    model: str
    url: str
    key: str = field(default="", repr=False)
    timeout: str = ""
    context: str = ""


@dataclass(frozen=True)
class ModelConfig:
    """Each text field is set by SUMMARIZER_<FIELD>. A model is a Hugging Face name or a local folder."""

    rewriter: str = "HuggingFaceTB/SmolLM3-3B"
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    multilingual_embedder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    checker: str = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    transcriber: str = "openai/whisper-small"
    device: str = "auto"
    cache_dir: str = field(default_factory=lambda: user_cache_dir("summarizer", appauthor=False))
    model_jobs: str = ""  # how many an engine runs at once
    read_words: str = "10000"  # the most that a chat model reads for one job, or "all"
    languages: str = ",".join(WRITTEN)  # that English's writer is given too, if it is a chat model
    by_language: dict[str, str | Server] = field(default_factory=dict)  # "en" here overrides `rewriter`
    may_upgrade_writer: bool = False  # the operator named none, so a card may run one of `GPU_WRITERS`

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([1-9]\d{0,2})?", self.model_jobs):
            raise ModelError("SUMMARIZER_MODEL_JOBS must be a whole number from 1 to 999.")
        if not re.fullmatch(r"all|[1-9]\d{2,6}", self.read_words):
            raise ModelError('SUMMARIZER_READ_WORDS must be a whole number from 100 up, or "all".')
        if not re.fullmatch(r"[a-z]{2}(?:, ?[a-z]{2})*", self.languages):
            raise ModelError(
                "SUMMARIZER_LANGUAGES must be two-letter codes with commas between, as in en,de."
            )

    @classmethod
    def from_environment(cls) -> Self:
        given: dict[str, Any] = {name: os.getenv(f"SUMMARIZER_{name.upper()}") for name in _PLAIN_SETTINGS}
        given = {name: value for name, value in given.items() if value}
        return cls(**given, by_language=_by_language(), may_upgrade_writer="rewriter" not in given)

    def on_cpu(self) -> Self:
        return replace(self, device="cpu")

    @property
    def may_use_gpu(self) -> bool:
        return _has_gpu_driver() if self.device == "auto" else self.device != "cpu"

    @property
    def gpu(self) -> str:
        """The device to try, if `may_use_gpu`."""
        if self.device != "auto":
            return self.device
        return "mps" if _is_apple_silicon() else "cuda"

    def gpu_writers(self, free_bytes: int) -> list[str]:
        """The defaults that a card has room for, the best first."""
        return [name for name, gibibytes in GPU_WRITERS.items() if gibibytes * 2**30 <= free_bytes]

    @property
    def wants_gpu_writer(self) -> bool:
        """Not beside a local writer for another language, which needs the room."""
        is_alone = self.rewriters["en"] == ModelConfig.rewriter and all(
            isinstance(one, Server) for one in self.by_language.values()
        )
        return self.may_upgrade_writer and is_alone and self.may_use_gpu and self.gpu.startswith("cuda")

    def jobs_at_once(self, device: str) -> int:
        if device == "mps":  # torch cannot use Apple's GPU from two threads at once
            return 1
        return int(self.model_jobs or (_JOBS_ON_GPU if device.startswith("cuda") else _JOBS_ON_CPU))

    @property
    def rewriters(self) -> dict[str, str | Server]:
        return {"en": self.rewriter, **self.by_language}

    @property
    def checkers(self) -> list[str]:
        return [name.strip() for name in self.checker.split(",") if name.strip()]

    @property
    def local_models(self) -> list[str]:
        """All but the transcriber, which only readers use."""
        rewriters = (one for one in self.rewriters.values() if isinstance(one, str))
        return [self.embedder, self.multilingual_embedder, self.reranker, *self.checkers, *rewriters]

    @property
    def cache_path(self) -> Path:
        return Path(self.cache_dir).expanduser()


def _has_gpu_driver() -> bool:
    """Asking torch would take seconds. Many laptops have AMD's driver, which only its own build can use."""
    has_rocm = Path("/dev/kfd").exists() and "rocm" in version("torch")
    return has_rocm or _is_apple_silicon() or any(Path(one).exists() for one in _NVIDIA_DRIVERS)


def _is_apple_silicon() -> bool:
    return (platform.system(), platform.machine()) == ("Darwin", "arm64")


def _by_language() -> dict[str, str | Server]:
    found = (_REWRITER_SETTING.fullmatch(name) for name, value in os.environ.items() if value)
    chosen: dict[str, str | Server] = {}
    for setting, language in sorted({match.groups("") for match in found if match}):
        # Nothing is inherited from another language, so a key goes only to the address set beside it.
        model, url, *rest = (
            os.getenv(setting + part, "").strip() for part in ("", "_URL", "_KEY", "_TIMEOUT", "_CONTEXT")
        )
        if url:
            chosen[language.lower() or "en"] = Server(setting, model, url, *rest)
        elif language:
            chosen[language.lower()] = model
    return chosen
