"""A trained model as a folder of JSON and safetensors, replaced whole or not at all."""

import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from safetensors.numpy import save

from summaries.core.errors import InputError
from summaries.core.weights import ARRAYS, FORMAT_VERSION, MANIFEST, Weights
from workers.engine.backends.checkpoints import Checkpoint, previous_folder

PLOT = "loss.png"


def pack(subject: str, checkpoint: Checkpoint, name: str = "trained", **record: Any) -> Weights:
    """`record` adds to the manifest: "data", "embedder", "results" and the like."""
    files = {f"{table}.json": json.dumps(content).encode() for table, content in checkpoint.tables.items()}
    if checkpoint.arrays:
        # safetensors writes raw memory, which would scramble a transposed array.
        files[ARRAYS] = save({key: np.asarray(array, order="C") for key, array in checkpoint.arrays.items()})
    manifest = {
        "format": FORMAT_VERSION,
        "subject": subject,
        "files": sorted(files),
        "embedder": None,
        "settings": checkpoint.settings,
        "data": [],
        "results": {},
    }
    return Weights(name, files | {MANIFEST: (json.dumps(manifest | record, indent=1) + "\n").encode()})


def check_replaceable(folder: Path) -> None:
    """Raises unless it can be written and holds nothing but an earlier model."""
    folder = folder.resolve()
    if folder.exists():
        try:
            own = {MANIFEST, PLOT, *json.loads((folder / MANIFEST).read_bytes())["files"]}
        except (OSError, KeyError, TypeError, ValueError):
            own = set()
        if not folder.is_dir() or {path.name for path in folder.iterdir()} - own:
            raise InputError(f"{folder} holds something other than a trained model. Choose another --out.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with _staging(folder):
        pass


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    check_replaceable(folder := folder.resolve())
    with _staging(folder) as staging:
        (new := Path(staging) / "new").mkdir()
        for name, content in files.items():
            with (new / name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        # A folder cannot be renamed over another. Between the two steps, read_folder finds the previous one.
        previous = previous_folder(folder)
        try:
            if folder.exists():
                shutil.rmtree(previous, ignore_errors=True)
                folder.rename(previous)
            new.rename(folder)
        finally:
            if previous.exists() and not folder.exists():
                previous.rename(folder)
        shutil.rmtree(previous, ignore_errors=True)


def _staging(folder: Path) -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix=f".{folder.name}.", suffix=".partial", dir=folder.parent)
