"""How each method's time grows with ten times the text. Run: python -m benchmarks.methods

Exits with status 1 if any takes more than 15 times as long.
"""

import time
from argparse import ArgumentParser

from benchmarks.common import hardware
from benchmarks.growth import generate, peak_megabytes
from summaries.core.catalog import METHODS
from summaries.core.request import Options
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.pipeline import summarize
from workers.engine.text.tagging import tagged
from workers.readers import read_text

MOST_GROWTH = 15
WARM_UP_WORDS = 500


def measure(words: int, method: str, models: Models) -> float:
    """Seconds of processor time, which other programs disturb less than they do the clock."""
    documents = [read_text(generate(words, seed=words))]
    started = time.process_time()
    summarize(documents, method, Options(), models)
    return time.process_time() - started


def main() -> None:
    names = [method.name for method in METHODS if not method.needs_training]
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--method", nargs="+", choices=names, default=names)
    parser.add_argument("--words", type=int, default=10_000, help="of the smaller text")
    given = parser.parse_args()
    models = Models(ModelConfig.from_environment())
    print(f"{hardware()}\n\n| Method | {given.words:,} words | {given.words * 10:,} words | Ratio |")
    print("|---|---|---|---|")
    tagged("Load", "en")  # the tagger loads once, on first need, which a short warm-up may not have
    too_slow = []
    for method in given.method:
        measure(WARM_UP_WORDS, method, models)
        small, large = (measure(words, method, models) for words in (given.words, given.words * 10))
        print(f"| `{method}` | {small:.2f} s | {large:.2f} s | {large / small:.1f} |", flush=True)
        if large > MOST_GROWTH * small:
            too_slow.append(method)
    print(f"\nPeak memory, models included: {peak_megabytes():,.0f} MB")
    if too_slow:
        raise SystemExit(f"More than {MOST_GROWTH} times as long: {', '.join(too_slow)}")


if __name__ == "__main__":
    main()
