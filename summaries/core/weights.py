"""A trained model as plain data: the files of its folder, which the database can hold as well."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

FORMAT_VERSION = 1
MANIFEST = "model.json"
ARRAYS = "weights.safetensors"

# What `train` can train besides the learned methods.
SCORER = "extract"
WORD_VECTORS = "word-vectors"


@dataclass(frozen=True)
class Weights:
    name: str  # as results record it
    files: Mapping[str, bytes]

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """Holds "format", "subject", "data", "settings", "embedder" and "results"."""
        return json.loads(self.files[MANIFEST])

    @property
    def subject(self) -> str:
        return self.manifest["subject"]
