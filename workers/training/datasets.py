"""The files to train on, checked whole before any work."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

from summaries.core import limits
from summaries.core.document import Document
from summaries.core.errors import InputError
from workers.engine.text.build import check_length
from workers.evaluation.samples import mean_reference_words
from workers.readers.isolated import read_isolated
from workers.readers.jsonl import Record, read_records, refuse


@dataclass(frozen=True)
class Entry:
    """A row or a plain document, not yet read."""

    place: str
    group: str  # entries of one group are held out together
    references: Sequence[str]
    texts: int  # how many documents it has
    read: Callable[[int | None], list[Document]]  # reads at most this many documents, or all
    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Dataset:
    name: str
    sha256: str
    words: int  # the length at which its rows are summarized
    entries: Sequence[Entry]


def read_dataset(path: Path, rows: int | None = None, needs_references: bool = True) -> Dataset:
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    if needs_references or path.suffix.lower() == ".jsonl":
        entries = _entries(path, rows, needs_references)
    else:
        entries = [Entry(path.name, digest, (), 1, lambda most: [read_isolated(path, path.name)])]
    references = [entry.references for entry in entries if entry.references]
    words = mean_reference_words(references) if references else limits.DEFAULT_SUMMARY_WORDS
    return Dataset(path.name, digest, words, entries)


def read_labelled(path: Path, labels: Path, words: int) -> Dataset:
    """A set with no summaries, whose key sentences stand in for them.

    A line of `labels` has a row's `id` and lists of [start, end]: "key", "useful", and one for each role.
    """
    spans = {record.id: record.fields for record in read_records(labels)}
    dataset, entries = read_dataset(path, needs_references=False), []
    for record, entry in zip(read_records(path), dataset.entries, strict=True):
        if record.id not in spans:
            raise InputError(f"{labels} has no line for {entry.place}.")
        text, own = record.texts("documents")[0], spans[record.id]
        roles = {role: [text[start:end] for start, end in own[role]] for role in own.keys() - {"id"}}
        references = [" ".join(roles["key"]), " ".join(roles["key"] + roles["useful"])]
        entries.append(replace(entry, references=references, roles=roles))
    return replace(dataset, words=words, entries=entries)


def _entries(path: Path, rows: int | None, needs_references: bool) -> list[Entry]:
    entries, problems = [], []
    for row in islice(read_records(path), rows):
        try:
            entries.append(_entry(path.name, row, needs_references))
        except InputError as error:
            problems.append(str(error))
    refuse(path, problems)
    return entries


def _entry(file: str, row: Record, needs_references: bool) -> Entry:
    texts = row.texts("documents")
    row.text("title", default="")
    references = row.texts("references") if needs_references or row.fields.get("references") else []
    for kind, found in (("document", texts), ("reference", references)):
        for number, text in enumerate(found, 1):
            try:
                check_length(text)
            except InputError as error:
                raise InputError(f"Line {row.line}, {kind} {number}: {error}") from error
            if not any(map(str.isalnum, text)):
                raise InputError(f"Line {row.line}: {kind} {number} has no words.")
    if (group := row.fields.get("group")) is None:
        # Group identical texts, or the held-out loss would reward memorising.
        group = hashlib.sha256(ascii(texts).encode()).hexdigest()
    elif type(group) not in (str, int):
        raise InputError(f'Line {row.line}: "group" must be a text or a whole number.')
    return Entry(
        f"{file}, line {row.line}", str(group), references, len(texts), partial(Record.documents, row)
    )
