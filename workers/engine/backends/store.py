"""Gets models onto the disk. Once a model is there, nothing asks the network about it again."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock

from summaries.core.errors import ModelError

# Repositories often hold the same weights in five formats. Pickles are left out: loading one runs code.
_WANTED = ["*.json", "*.txt", "*.model", "*.spm", "*.jinja", "*.safetensors"]
_UNWANTED = ["onnx/*", "openvino/*", "coreml/*"]
# How the converter says that it does not know an architecture. A full disk is an OSError, and is reported.
_UNSUPPORTED = ("ValueError", "NotImplementedError", "AttributeError", "KeyError", "TypeError")


def model_folder(name: str, cache: Path) -> Path:
    """The folder that holds a model, downloaded with progress if it is missing."""
    local = Path(name).expanduser()
    if local.is_dir():
        return local
    receipt = _receipt(name, cache)
    if receipt.exists() and _has_weights(folder := Path(receipt.read_text(encoding="utf-8"))):
        return folder
    folder = _download(name)
    receipt.parent.mkdir(parents=True, exist_ok=True)
    receipt.write_text(str(folder), encoding="utf-8")
    return folder


def is_downloaded(name: str, cache: Path) -> bool:
    return Path(name).expanduser().is_dir() or _receipt(name, cache).exists()


def _receipt(name: str, cache: Path) -> Path:
    # Written last, so that an interrupted download is resumed and never mistaken for a whole one.
    return cache / "downloaded" / _folder_name(name)


def is_chat_model(folder: Path) -> bool:
    """Decided from the model's files, since importing transformers takes seconds."""
    has_template = any(folder.glob("chat_template.*")) or "chat_template" in _settings(
        folder / "tokenizer_config.json"
    )
    return has_template and not _settings(folder / "config.json").get("is_encoder_decoder")


def int8_folder(name: str, cache: Path) -> Path | None:
    """The model in CTranslate2's int8 format, converted once. None if CTranslate2 cannot convert it."""
    target = _int8_path(name, cache)
    if is_unconverted(name, cache):
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            if is_unconverted(name, cache):
                _convert(name, model_folder(name, cache), target)
    return target if target.exists() else None


def is_unconverted(name: str, cache: Path) -> bool:
    """Whether conversion has yet to be tried."""
    return not (is_converted(name, cache) or _refusal(_int8_path(name, cache)).exists())


def is_converted(name: str, cache: Path) -> bool:
    return _int8_path(name, cache).exists()


def _int8_path(name: str, cache: Path) -> Path:
    source = model_folder(name, cache)
    # New weights under an old name get a new conversion.
    weights = sorted((str(path), path.stat().st_mtime_ns) for path in source.resolve().glob("*.safetensors"))
    return cache / "int8" / _folder_name(f"{Path(name).name} {weights}")


def _refusal(target: Path) -> Path:
    # Marks a failed conversion. It names the version, since a later one may support the architecture.
    return Path(f"{target}.unsupported-{version('ctranslate2')}")


def _settings(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}  # loading the model will report the error


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    print(f"Downloading {name}", file=sys.stderr, flush=True)
    try:
        folder = Path(snapshot_download(name, allow_patterns=_WANTED, ignore_patterns=_UNWANTED))
    except Exception as error:
        raise ModelError(
            f"The model {name} is not a folder and could not be downloaded: {first_line(error)}"
        ) from error
    if not _has_weights(folder):
        raise ModelError(f"The model {name} has no safetensors weights, or they could not be downloaded.")
    return folder


def _convert(name: str, source: Path, target: Path) -> None:
    print(f"Converting {name} for the CPU (once; under a minute)", file=sys.stderr, flush=True)
    partial = target.with_name(target.name + ".partial")
    # In a process of its own, because conversion needs twice the memory of use and would never give it back.
    # -P keeps the current folder, which may hold anything, off its import path.
    command = [sys.executable, "-P", "-m", "ctranslate2.converters.transformers"]
    done = subprocess.run(
        [*command, "--quantization=int8", "--force", f"--model={source}", f"--output_dir={partial}"],
        capture_output=True,
        stdin=subprocess.DEVNULL,
        text=True,
        env=os.environ | {"HF_HUB_OFFLINE": "1"},
    )
    if done.returncode:
        shutil.rmtree(partial, ignore_errors=True)
        cause = done.stderr.strip().rpartition("\n")[2] if done.returncode > 0 else "it ran out of memory"
        if cause.startswith(_UNSUPPORTED):
            print(f"CTranslate2 cannot convert {name}, so it will run in transformers", file=sys.stderr)
            _refusal(target).write_text(cause, encoding="utf-8")
            return
        raise ModelError(f"The model {name} could not be converted for the CPU: {cause[:300]}")
    partial.rename(target)


def _has_weights(folder: Path) -> bool:
    return any(path.exists() for path in folder.glob("*.safetensors"))


def _folder_name(text: str) -> str:
    readable = re.sub(r"[^\w.-]+", "-", text.partition(" ")[0])
    return f"{readable}-{hashlib.sha256(text.encode()).hexdigest()[:12]}"


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def is_seq2seq(folder: Path) -> bool:
    """Whether it writes text from text. BART with a classifier's head does not."""
    architectures = _settings(folder / "config.json").get("architectures") or []
    return any(name.endswith("ForConditionalGeneration") for name in architectures)
