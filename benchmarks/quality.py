"""Key facts, traps, headings and answers of the loop, on the quality suite or on labelled real documents."""

import argparse
import json
from contextlib import nullcontext
from pathlib import Path

from summaries.core.layout import as_plain_text
from tests.quality.cases import JOBS, Case, Tally, own_cases
from tests.quality.recorded import FOLDER, RecordedChat, Recording, WithWriter
from tests.quality.relay import relayed_writer
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", nargs=2, type=Path, metavar=("SET.jsonl", "LABELS.jsonl"))
    parser.add_argument("--only", nargs="+", metavar="ID")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--relay", type=Path, metavar="INBOX", help="use a large model's replies, from here")
    parser.add_argument("--plain", action="store_true", help="take the citations out of those replies")
    parser.add_argument("--record", type=Path, metavar="DIR", help=f"reuse and add to recordings: {FOLDER}")
    return parser.parse_args()


def labelled_cases(documents: Path, labels: Path) -> list[Case]:
    rows = {row["id"]: row for row in map(json.loads, documents.read_bytes().splitlines())}
    return [
        Case({"title": rows[own["id"]]["title"], **own}, rows[own["id"]]["documents"][0])
        for own in map(json.loads, labels.read_bytes().splitlines())
    ]


def main(models: Models) -> None:
    given = parse_arguments()
    cases = labelled_cases(*given.set) if given.set else own_cases()
    name = "large_writer" if given.relay else "default_writer"
    replies, checks = (Recording(given.record and given.record / f"{one}.json") for one in (name, "check"))
    if given.relay:
        given.relay.mkdir(parents=True, exist_ok=True)
        writing = relayed_writer(replies, given.relay, cites=not given.plain)
    else:
        writing = nullcontext(RecordedChat(replies, models.rewriter) if given.record else models.rewriter)
    tally = Tally()
    with writing as writer:
        for case in (one for one in cases if not given.only or one.id in given.only):
            for job in given.jobs:
                for label, result in case.run(job, WithWriter(models, writer, checks), tally):
                    print(f"\n== {case.id}: {label} ({result.seconds:.0f} s)\n{as_plain_text(result)}")
                    for rejection in (one for round_ in result.rounds for one in round_.rejected):
                        print(f"  Rejected: {rejection.text} ({' '.join(rejection.reasons)})")
            if given.record:
                replies.save()
                checks.save()
    print(f"\n{tally}")


if __name__ == "__main__":
    main(Models(ModelConfig.from_environment()))
