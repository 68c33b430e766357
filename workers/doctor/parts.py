"""Tries the device, each model and the outside programs, one at a time."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from summaries.core.errors import InputError, SummarizerError, first_line
from workers.engine.backends import store
from workers.engine.backends.devices import free_memory, usable_cores
from workers.engine.backends.interfaces import ChatModel
from workers.engine.backends.models import Models
from workers.readers.isolated import read_isolated

_SENTENCE = "The ferry left the harbour on time."


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"  # the product runs, but with less than it could have
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    name: str
    status: Health
    detail: str
    seconds: float


class _Lacking(Exception):
    """Something that the product can do without."""


def try_parts(models: Models) -> Iterator[Finding]:
    yield _tried("device", partial(_device, models))
    for role in ("embedder", "multilingual_embedder", "reranker"):
        yield _tried(role.replace("_", " "), partial(_small_model, models, role))
    yield _tried("checker", partial(_checker, models))
    for language in models.config.rewriters:
        yield _tried(
            "writer" if language == "en" else f"writer ({language})", partial(_writer, models, language)
        )
    yield _tried("transcriber", partial(_transcriber, models))
    yield _tried("OCR", _ocr)
    yield _tried("LibreOffice", _libreoffice)
    for notice in models.notices:
        yield Finding("speed", Health.WARNING, notice, 0)
    if models.gpu_fault:
        yield Finding("GPU", Health.WARNING, f"It is not used. {models.gpu_fault}", 0)


def _tried(name: str, attempt: Callable[[], str]) -> Finding:
    started = time.perf_counter()
    try:
        status, detail = Health.OK, attempt()
    except _Lacking as lack:
        status, detail = Health.WARNING, str(lack)
    except Exception as error:  # whatever it is, the other parts are still worth trying
        status, detail = (
            Health.FAILED,
            str(error) if isinstance(error, SummarizerError) else first_line(error),
        )
    return Finding(name, status, detail, round(time.perf_counter() - started, 1))


def _device(models: Models) -> str:
    free = free_memory(models.device) / 2**30
    return f"{models.device}, with {free:.0f} GiB of free memory; {usable_cores()} cores"


def _require_whole(models: Models, name: str) -> None:
    store.require_whole(name, models.config.cache_path)


def _small_model(models: Models, role: str) -> str:
    _require_whole(models, getattr(models.config, role))
    model = getattr(models, role)
    if role == "reranker":
        model.score(_SENTENCE, [_SENTENCE])
    else:
        model.embed([_SENTENCE])
    return model.name


def _checker(models: Models) -> str:
    for name in models.config.checkers:
        _require_whole(models, name)
    models.entailment.infer([(_SENTENCE, _SENTENCE)])
    return models.entailment.name


def _writer(models: Models, language: str) -> str:
    writer = models.rewriter_for(language)
    if isinstance(name := models.config.rewriters[language], str):
        _require_whole(models, name)
    if not isinstance(writer, ChatModel):
        writer.rewrite([_SENTENCE], 5, 1)
        return writer.name
    writer.complete([f"Repeat this: {_SENTENCE}"], 10, 1)
    return f"{writer.name}, with a context of {writer.context_tokens:,} tokens"


def _transcriber(models: Models) -> str:
    from workers.engine.backends.transcriber import Transcriber

    name = models.config.transcriber
    if not store.is_downloaded(name, models.config.cache_path):
        return f"{name} is fetched for the first recording, and was not tried"
    _require_whole(models, name)
    Transcriber(models.config)
    return name


def _ocr() -> str:
    from workers.readers.pdf.tesseract import installed_languages

    if not (languages := installed_languages()):
        raise _Lacking("Tesseract is not installed, so scans and photographs cannot be read.")
    page = Image.new("L", (1400, 300), "white")
    ImageDraw.Draw(page).text((80, 120), _SENTENCE, font=ImageFont.load_default(56))
    _read_back("scan.png", page.save)
    return f"Tesseract, with {', '.join(sorted(languages - {'osd'}))}"


def _libreoffice() -> str:
    from workers.readers.old_office import converted, find_libreoffice

    if not find_libreoffice():
        raise _Lacking("It is not installed, so .doc, .xls and .ppt files cannot be read.")

    def save(path: Path) -> None:
        path.write_text(f"{{\\rtf1 {_SENTENCE}}}", encoding="ascii")
        with converted(path, ".rtf", ".doc") as old:
            path.write_bytes(old.read_bytes())

    _read_back("letter.doc", save)
    return "It reads .doc files"


def _read_back(name: str, save: Callable[[Path], None]) -> None:
    with TemporaryDirectory() as folder:
        save(path := Path(folder, name))
        if "ferry" not in read_isolated(path, name).text:
            raise InputError(f"The sample {name} was misread.")
