"""The engine's entry: documents in, a linked summary out."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module

from summaries.core.catalog import get_method
from summaries.core.document import Document
from summaries.core.errors import InputError
from summaries.core.request import Options, Reporter
from summaries.core.summary import Summary
from workers.engine.backends.interfaces import Backends
from workers.engine.corpus import Corpus
from workers.engine.selection.unchanged import unchanged_summary
from workers.engine.task import Task

_SHORTENED = "No whole sentence fits in {words} words, so this is part of one, shortened."


def summarize(
    documents: Sequence[Document],
    method: str,
    options: Options,
    models: Backends,
    report: Reporter = lambda progress: None,
) -> Summary:
    run = _implementation(method)
    started = time.perf_counter()
    task = Task(Corpus(documents), options, models, report)
    if not task.corpus.units:
        raise InputError("There are no sentences to summarize.")
    summary = unchanged_summary(task.corpus, options.words) or run(task)
    notes = [*_reading_notes(documents), *summary.notes]
    if any(sentence.shortened for sentence in summary.sentences):
        notes.append(_SHORTENED.format(words=options.words))
    seconds = round(time.perf_counter() - started, 3)
    return replace(summary, method=method, notes=tuple(notes), models=task.models_used, seconds=seconds)


def _implementation(method: str) -> Callable[[Task], Summary]:
    module = get_method(method).name.replace("-", "_")
    return import_module(f"workers.engine.methods.{module}").summarize


def _reading_notes(documents: Sequence[Document]) -> list[str]:
    """What was not read matters to whoever relies on the summary, so it travels with it."""
    if len(documents) == 1:
        return list(documents[0].notes)
    return [
        f"Document {number}: {note}"
        for number, document in enumerate(documents, 1)
        for note in document.notes
    ]
