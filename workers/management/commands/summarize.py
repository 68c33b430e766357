"""`summarize`: files, or a batch of texts, with no server."""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from summaries.core import limits
from summaries.core.catalog import DEFAULT_METHOD, check_style, get_method
from summaries.core.document import Document
from summaries.core.layout import as_plain_text
from summaries.core.request import Options
from summaries.core.styles import BY_NAME, DEFAULT_STYLE, Division, parse_headings
from summaries.core.summary import Summary
from summaries.core.trained import wanted
from summaries.core.words import count_words
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.pipeline import summarize
from workers.management import site_models
from workers.management.base import (
    EngineCommand,
    add_column_option,
    add_language_option,
    answer_batch,
    jobs_at_once,
    read_documents,
)
from workers.readers.decoding import decode_file


class Command(EngineCommand):
    help = "Write one summary of the files, or one for each line of a batch."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
        parser.add_argument("--batch", type=Path, metavar="IN.jsonl", help="lines of id, documents and title")
        parser.add_argument("--method", default=DEFAULT_METHOD, help="see `methods`")
        parser.add_argument(
            "--words",
            type=int,
            help=f"{limits.DEFAULT_SUMMARY_WORDS} by default, or the style's or method's own length",
        )
        parser.add_argument(
            "--style", default=DEFAULT_STYLE, help=f"{', '.join(BY_NAME)}, or a file of your own headings"
        )
        add_column_option(parser)
        parser.add_argument("--focus", default="", help="a question or topic to steer towards")
        parser.add_argument("--model", default="", metavar="NAME", help="a trained model, or its folder")
        parser.add_argument("--vectors", default="", metavar="NAME", help="word vectors, or their folder")
        parser.add_argument("--rewrite", action="store_true", help="the method's abstractive form")
        add_language_option(parser)
        parser.add_argument("--read-all", action="store_true", help="read past SUMMARIZER_READ_WORDS")
        parser.add_argument("--json", action="store_true", help="add each sentence's sources and the rounds")

    def handle(self, *args: Any, **given: Any) -> None:
        if bool(given["files"]) == bool(given["batch"]):
            raise CommandError("Give either files or --batch.")
        method = get_method(given["method"])
        options = Options(
            focus=" ".join(given["focus"].split()),
            model=given["model"],
            vectors=given["vectors"],
            rewrite=given["rewrite"],
            read_all=given["read_all"],
            language=given["language"],
        )
        options = _with_style(options, given["style"])
        check_style(method, style := options.chosen_style())
        if given["words"] is not None:
            options = replace(options, words=given["words"])
        trained = [site_models.find(subject, name) for subject, name in wanted(method, options).items()]
        models = Models(ModelConfig.from_environment())

        def summary_of(documents: Sequence[Document]) -> Summary:
            size = sum(count_words(one.text) for one in documents)
            words = given["words"] or (style.words if style.is_divided else method.default_words(size))
            return summarize(documents, method.name, replace(options, words=words), models, trained=trained)

        if given["batch"]:
            answer_batch(
                given["batch"],
                lambda row: summary_of(row.documents()).to_dict(),
                self.stdout,
                jobs_at_once(models.config),
            )
            return
        summary = summary_of(read_documents(given["files"], given["column"]))
        if given["json"]:
            self.stdout.write(json.dumps(summary.to_dict(), ensure_ascii=False))
            return
        self.stdout.write(as_plain_text(summary, style.division is Division.THEMES))
        for note in summary.notes:
            self.stderr.write(note, style_func=str)


def _with_style(options: Options, given: str) -> Options:
    if given in BY_NAME or not (path := Path(given)).is_file():
        return replace(options, style=given)
    return replace(options, style=path.name, headings=parse_headings(decode_file(path)))
