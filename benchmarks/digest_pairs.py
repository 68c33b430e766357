"""How well a digest finds differing figures and paraphrases. Run: python -m benchmarks.digest_pairs

The pairs are invented and model-labelled. Odd ones are for tuning, and even ones are held out.
"""

import re
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from summaries.core.request import Options
from summaries.core.summary import Summary
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.interfaces import Backends
from workers.engine.backends.models import Models
from workers.engine.pipeline import summarize
from workers.readers import read_text

Outcome = tuple[
    bool, bool, bool
]  # whether something is to be found, something was, and it was the right thing


def digest_of(texts: list[str], models: Backends) -> Summary:
    return summarize([read_text(text) for text in texts], "lead", Options(400, earlier=[1]), models)


def figures(line: str, models: Backends) -> Outcome:
    wanted = re.findall("{(.*?)}", line)
    summary = digest_of(re.sub("[{}]", "", line).split(" || "), models)
    notes = [note for note in summary.notes if note.startswith("Sources differ")]
    is_right = bool(wanted and notes) and all(figure in note for note in notes for figure in wanted)
    return bool(wanted), bool(notes), is_right


def backed(line: str, models: Backends) -> Outcome:
    found = len(digest_of(line[2:].split(" || "), models).sentences[0].backing) > 1
    return line[0] == "=", found, found and line[0] == "="


def not_new(line: str, models: Backends) -> Outcome:
    found = not digest_of(line[2:].split(" || "), models).sentences[0].is_new
    return line[0] == "=", found, found and line[0] == "="


TESTS: dict[str, tuple[str, Callable[[str, Backends], Outcome]]] = {
    "Differing figures": ("digest_figures.txt", figures),
    "Paraphrases that back": ("digest_paraphrases.txt", backed),
    "Paraphrases not called new": ("digest_paraphrases.txt", not_new),
}


def score(models: Backends, is_tuning: bool, shows_errors: bool) -> None:
    for name, (file, test) in TESTS.items():
        lines = [one for one in Path(__file__).with_name(file).read_text("utf-8").splitlines() if "||" in one]
        counts: Counter[str] = Counter()
        for line in lines[0 if is_tuning else 1 :: 2]:
            wanted, found, right = test(line, models)
            counts.update(pairs=1, wanted=wanted, found=found, right=right)
            if shows_errors and (wanted or found) and not right:
                print(f"  {'wrong' if found else 'missed'}: {line}")
        hits, claimed, true = (counts[key] for key in ("right", "found", "wanted"))
        print(
            f"{name}, {counts['pairs']} pairs: precision {hits / max(claimed, 1):.0%} ({hits} of {claimed}), "
            f"recall {hits / true:.0%} ({hits} of {true})"
        )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="score the tuning half, and list its errors")
    is_tuning = parser.parse_args().tuning
    score(Models(ModelConfig.from_environment()), is_tuning, is_tuning)


if __name__ == "__main__":
    main()
