import json
from argparse import ArgumentParser
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from workers.engine.analysis.document import analyse, write_title
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.management.base import EngineCommand, add_column_option, read_document


class Command(EngineCommand):
    help = "Print a file's headline, keywords and topics."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        add_column_option(parser)
        parser.add_argument("--json", action="store_true", help="add each one's places in the text")
        parser.add_argument("--no-writer", action="store_true", help="quicker: cut the title from a sentence")

    def handle(self, *args: Any, **options: Any) -> None:
        document = read_document(options["file"], options["column"])
        models = Models(ModelConfig.from_environment())
        analysis = analyse(document, models)
        if not options["no_writer"]:
            analysis = replace(analysis, title=write_title(document, models) or analysis.title)
        notes = [*document.notes, *analysis.notes]
        if options["json"]:
            self.stdout.write(json.dumps(asdict(analysis) | {"notes": notes}, ensure_ascii=False))
            return
        if analysis.title:
            self.stdout.write(f"Title: {analysis.title.text}")
        self.stdout.write(f"Sentence: {analysis.sentence.text}")
        self.stdout.write(f"Keywords: {', '.join(keyword.text for keyword in analysis.keywords)}")
        for number, topic in enumerate(analysis.topics, 1):
            self.stdout.write(f"Topic {number}: {', '.join(topic.words)}")
        for note in notes:
            self.stderr.write(note, style_func=str)
