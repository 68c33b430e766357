"""Trained weights as the engine reads them: shipped, or from a folder that `train` wrote."""

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load

from summaries.core.errors import InputError
from summaries.core.trained import train_command
from summaries.core.weights import ARRAYS, MANIFEST, Weights


@dataclass(frozen=True)
class Checkpoint:
    settings: dict[str, Any]
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    tables: dict[str, Any] = field(default_factory=dict)  # each is kept as NAME.json

    @classmethod
    def of(cls, weights: Weights) -> Self:
        files = weights.files
        tables = {
            name.removesuffix(".json"): json.loads(files[name]) for name in files if name.endswith(".json")
        }
        return cls(tables.pop("model")["settings"], load(files[ARRAYS]) if ARRAYS in files else {}, tables)


@cache
def shipped_weights(subject: str) -> Weights:
    folder = Path(__file__).parents[1] / "methods/learned/networks" / subject.replace("-", "_") / "shipped"
    if not (folder / MANIFEST).exists():
        raise InputError(f"{subject} has no weights yet. Train it with: {train_command(subject)}")
    return Weights("shipped", {path.name: path.read_bytes() for path in folder.iterdir()})


def read_folder(folder: Path) -> Weights:
    name = folder.resolve().name
    if not folder.exists() and previous_folder(folder).exists():
        folder = previous_folder(folder)
    try:
        paths = [path for path in folder.iterdir() if path.suffix == ".json" or path.name == ARRAYS]
        weights = Weights(name, {path.name: path.read_bytes() for path in paths})
        if missing := set(weights.manifest.get("files", ())) - set(weights.files):
            raise InputError(f"The model in {folder} lacks {', '.join(sorted(missing))}.")
        Checkpoint.of(weights)
    except OSError as error:
        raise InputError(f"The model in {folder} cannot be opened: {error.strerror}.") from error
    except (KeyError, ValueError, SafetensorError) as error:
        raise InputError(f"The model in {folder} is damaged. Train it again.") from error
    return weights


def previous_folder(folder: Path) -> Path:
    return folder.resolve().with_name(f".{folder.resolve().name}.previous")
