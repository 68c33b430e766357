"""Evaluation outputs on disk, keyed by a hash of their inputs, so that a run can resume."""

import hashlib
import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from summaries.core import summary
from summaries.core.weights import Weights
from workers import engine
from workers.engine.backends.config import ModelConfig

Output = dict[str, Any]


def hash_of(*causes: Any) -> str:
    return hashlib.sha256(json.dumps(causes, sort_keys=True).encode()).hexdigest()[:32]


@cache
def engine_key() -> str:
    """A hash of the engine's code and weights. What the readers give is hashed apart."""
    digest = hashlib.sha256()
    for root in (Path(engine.__file__).parent, Path(summary.__file__).parent):
        for path in sorted(root.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()


def models_key(config: ModelConfig) -> str:
    """A hash of the model settings and local files' times, since a folder can be retrained in place."""
    rewriters = {
        language: choice if isinstance(choice, str) else f"{choice.model} {hash_of(choice.url)}"
        for language, choice in config.rewriters.items()
    }
    chosen = rewriters | {
        name: value for name, value in asdict(config).items() if name not in ("cache_dir", "by_language")
    }
    files = [path for value in chosen.values() for path in Path(str(value)).expanduser().glob("*")]
    return hash_of(chosen, sorted((str(path), path.stat().st_mtime_ns) for path in files))


def weights_key(weights: Weights | None) -> str:
    files = weights.files if weights else {}
    return hash_of({name: hashlib.sha256(content).hexdigest() for name, content in files.items()})


class OutputFile:
    """A variant's outputs for the current run, for other tools to read. Older ones move to `earlier/`."""

    def __init__(self, folder: Path, name: str) -> None:
        self.path = folder / f"{name.replace(' ', '-')}.jsonl"
        self._earlier = folder / "earlier" / self.path.name

    def resume(self, keys: Collection[str]) -> set[str]:
        """Returns the keys that are done. A failed row is tried again."""
        done = {key: out for key, out in (_read(self._earlier) | self.read()).items() if "error" not in out}
        if not done.keys() <= set(keys):
            _replace(self._earlier, done.values())
        _replace(self.path, (output for key, output in done.items() if key in keys))
        return done.keys() & keys

    def append(self, output: Output) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(output) + "\n")

    def read(self) -> dict[str, Output]:
        return _read(self.path)

    def holds_other_data(self) -> bool:
        """Whether another program wrote this file. A line cut short by an interruption does not count."""
        lines = self.path.read_bytes().splitlines(keepends=True) if self.path.exists() else []
        return any(
            not _parse(line) and not b'{"key": '.startswith(line[:8]) for line in lines if line.strip()
        )


def _read(path: Path) -> dict[str, Output]:
    lines = path.read_bytes().splitlines() if path.exists() else []
    return {output["key"]: output for output in map(_parse, lines) if output}


def _parse(line: bytes) -> Output | None:
    with suppress(ValueError):  # a line torn by an interruption
        output = json.loads(line)
        if isinstance(output, dict) and "key" in output:
            return output
    return None


def _replace(path: Path, outputs: Iterable[Output]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_text("".join(json.dumps(output) + "\n" for output in outputs), encoding="utf-8")
    partial.replace(path)
