"""Revises summaries as a file of requests asks, and prints each beside its original, with both times."""

import argparse
import json
from pathlib import Path

from summaries.core.catalog import DEFAULT_METHOD
from summaries.core.layout import as_plain_text
from summaries.core.request import Options, revision_options
from workers.engine.backends.cache import CachedModels
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.interfaces import Backends
from workers.engine.backends.models import Models
from workers.engine.pipeline import revise, summarize
from workers.readers import read_text

WORDS = 120


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("requests", type=Path, help="JSON: for each document's path, a list of requests")
    parser.add_argument("--cache", type=Path, metavar="FILE", help="keep the models' outputs here")
    given = parser.parse_args()
    real = Models(ModelConfig.from_environment())
    real.warm_up()
    models: Backends = CachedModels(real, given.cache) if given.cache else real
    for path, instructions in json.loads(given.requests.read_bytes()).items():
        documents, options = [read_text(Path(path).read_text(encoding="utf-8"))], Options(WORDS)
        old = summarize(documents, DEFAULT_METHOD, options, models)
        print(f"\n==== {path} ({old.seconds:.0f} s)\n{as_plain_text(old)}", flush=True)
        for instruction in instructions:
            new = revise(documents, revision_options(options, instruction), old, models)
            print(f"\n== {instruction} ({new.seconds:.0f} s)")
            for sign, side, other in (("-", old, new), ("+", new, old)):
                kept = {one.text for one in other.sentences}
                for sentence in (one for one in side.sentences if one.text not in kept):
                    print(sign, sentence.with_warning().text)
            print(*(note for note in new.notes if note not in old.notes), flush=True)


if __name__ == "__main__":
    main()
