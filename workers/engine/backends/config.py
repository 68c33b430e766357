"""Which models to use, and where. Light enough to import anywhere."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_dir

_PLAIN_SETTINGS = (
    "rewriter",
    "embedder",
    "multilingual_embedder",
    "checker",
    "transcriber",
    "device",
    "cache_dir",
)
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
    checker: str = "google/flan-t5-large,MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    transcriber: str = "openai/whisper-small"
    device: str = "auto"
    cache_dir: str = field(default_factory=lambda: user_cache_dir("summarizer", appauthor=False))
    by_language: dict[str, str | Server] = field(default_factory=dict)  # "en" here overrides `rewriter`

    @classmethod
    def from_environment(cls) -> Self:
        given: dict[str, Any] = {name: os.getenv(f"SUMMARIZER_{name.upper()}") for name in _PLAIN_SETTINGS}
        return cls(**{name: value for name, value in given.items() if value}, by_language=_by_language())

    @property
    def rewriters(self) -> dict[str, str | Server]:
        return {"en": self.rewriter, **self.by_language}

    @property
    def checkers(self) -> list[str]:
        return [name.strip() for name in self.checker.split(",") if name.strip()]

    @property
    def cache_path(self) -> Path:
        return Path(self.cache_dir).expanduser()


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
