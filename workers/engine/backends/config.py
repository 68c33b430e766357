"""Which models to use, and where. Light enough to import anywhere."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Self

from platformdirs import user_cache_dir


@dataclass(frozen=True)
class ModelConfig:
    """Each field is set by SUMMARIZER_<FIELD>. A model is a Hugging Face name or a local folder."""

    rewriter: str = "facebook/bart-large-cnn"
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    multilingual_embedder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    checker: str = "cross-encoder/nli-deberta-v3-base"
    device: str = "auto"
    cache_dir: str = field(default_factory=lambda: user_cache_dir("summarizer", appauthor=False))

    @classmethod
    def from_environment(cls) -> Self:
        given = {option.name: os.environ.get(f"SUMMARIZER_{option.name.upper()}") for option in fields(cls)}
        return cls(**{name: value for name, value in given.items() if value})

    @property
    def cache_path(self) -> Path:
        return Path(self.cache_dir).expanduser()
