"""`ask`: a question to files, or a batch of questions to texts, with no server."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from summaries.core.document import Document
from summaries.core.languages import checked_code
from summaries.core.layout import as_plain_text
from summaries.core.request import Options, question_options
from summaries.core.summary import Summary
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.pipeline import ask
from workers.management.base import (
    EngineCommand,
    add_column_option,
    add_language_option,
    answer_batch,
    jobs_at_once,
    read_documents,
)
from workers.readers.jsonl import Record


class Command(EngineCommand):
    help = "Answer a question from the files, or each line of a batch from its texts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        parser.add_argument("--question", metavar="TEXT")
        parser.add_argument(
            "--batch", type=Path, metavar="IN.jsonl", help="lines of id, documents, question and title"
        )
        add_column_option(parser)
        add_language_option(parser)
        parser.add_argument("--read-all", action="store_true", help="read past SUMMARIZER_READ_WORDS")
        parser.add_argument("--json", action="store_true", help="add each sentence's sources")

    def handle(self, *args: Any, **given: Any) -> None:
        if not bool(given["files"]) == (given["question"] is not None) != bool(given["batch"]):
            raise CommandError("Give either files and --question, or --batch.")
        language = checked_code(given["language"])
        models = Models(ModelConfig.from_environment())

        def options_for(question: str) -> Options:
            return replace(question_options(question), read_all=given["read_all"], language=language)

        def answer_of(row: Record) -> dict[str, Any]:
            options = options_for(row.text("question"))
            return ask(row.documents(), options, models).as_answer()

        if given["batch"]:
            answer_batch(given["batch"], answer_of, self.stdout, jobs_at_once(models.config))
            return
        options = options_for(given["question"])
        answer = ask(documents := read_documents(given["files"], given["column"]), options, models)
        if given["json"]:
            self.stdout.write(json.dumps(answer.as_answer(), ensure_ascii=False))
            return
        self.stdout.write(as_plain_text(answer))
        for line in (*_quotations(answer, given["files"], documents), *answer.notes):
            self.stderr.write(line, style_func=str)


def _quotations(answer: Summary, paths: Sequence[Path], documents: Sequence[Document]) -> Iterator[str]:
    yield "Sources:" if answer.sentences else "Nearest passages:"
    for source in dict.fromkeys(
        source for one in answer.sentences or answer.extractive for source in one.sources
    ):
        place = documents[source.document].place_of(source.start, source.end)
        yield f"  {paths[source.document].name}{place and ', '}{place}: “{source.quote}”"
