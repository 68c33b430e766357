"""A trained model as plain data: the files of its folder, which the database can hold as well."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any

from summaries.core.errors import InputError

FORMAT_VERSION = 1
MANIFEST = "model.json"
ARRAYS = "weights.safetensors"

# The subjects of `train` that code refers to by name. `trained.SUBJECTS` lists them all.
EXTRACT = "extract"
WORD_VECTORS = "word-vectors"


def embedder_label(name: str) -> str:
    """The embedder's name for a manifest. A local path is private and varies, so only its last part."""
    return PurePath(name).name if PurePath(name).is_absolute() or name.startswith(("~", ".")) else name


@dataclass(frozen=True)
class Weights:
    name: str  # as results record it
    files: Mapping[str, bytes]

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """Holds "format", "subject", "data", "settings", "embedder" and "results"."""
        try:
            manifest = json.loads(self.files[MANIFEST])
            version = manifest["format"]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{self.name} is not a trained model: it has no readable {MANIFEST}.") from error
        if version != FORMAT_VERSION:
            raise InputError(
                f"The model {self.name} has format {version}, and this version of Summarizer reads format "
                f"{FORMAT_VERSION}. Train it again, or use the version that made it."
            )
        return manifest

    @property
    def subject(self) -> str:
        return self.manifest["subject"]
