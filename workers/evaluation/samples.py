"""The pairs to evaluate on, and another system's outputs to compare with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from summaries.core import limits
from summaries.core.document import Document
from summaries.core.errors import InputError
from summaries.core.words import count_words
from workers.evaluation.facts import Fact, facts_in
from workers.evaluation.metrics import tokens_of
from workers.readers.jsonl import Record, read_records, refuse

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class Sample:
    row: Record
    references: list[str]
    facts: list[Fact] | None = None
    traps: list[Fact] | None = None

    @property
    def id(self) -> str:
        return str(self.row.id)

    @property
    def source(self) -> str:
        return "\n\n".join([self.row.text("title", default=""), *self.row.texts("documents")])

    @cached_property
    def documents(self) -> list[Document]:
        return self.row.documents()


def read_samples(path: Path) -> list[Sample]:
    return list(_by_id(path, _sample).values())


def read_baseline(path: Path) -> dict[str, str]:
    """Texts by id. A line with an `error`, as a batch writes for a failed row, has an empty text."""
    return _by_id(path, lambda row: row.text("text", default="" if "error" in row.fields else None))


def mean_reference_words(by_row: Iterable[Sequence[str]]) -> int:
    words = fmean(fmean(map(count_words, references)) for references in by_row)
    return min(max(round(words), limits.MIN_SUMMARY_WORDS), limits.MAX_SUMMARY_WORDS)


def _sample(row: Record) -> Sample:
    row.texts("documents")
    row.text("title", default="")
    references = row.texts("references")
    if not all(map(tokens_of, references)):
        raise InputError(f"Line {row.line}: a reference has no words.")
    return Sample(row, references, facts_in(row, "facts"), facts_in(row, "traps"))


def _by_id(path: Path, parse: Callable[[Record], Parsed]) -> dict[str, Parsed]:
    """Refuses the file before any work, since leaving a row out would change the scores."""
    parsed: dict[str, Parsed] = {}
    lines: dict[str, int] = {}
    problems = []
    for row in read_records(path):
        try:
            value = parse(row)
            if type(row.id) not in (str, int):
                raise InputError(f'Line {row.line}: "id" must be a text or a whole number.')
            if (first := lines.setdefault(str(row.id), row.line)) != row.line:
                raise InputError(f'Line {row.line}: line {first} has the same "id".')
            parsed[str(row.id)] = value
        except InputError as error:
            problems.append(str(error))
    refuse(path, problems)
    return parsed
