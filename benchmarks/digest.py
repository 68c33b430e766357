"""The time to digest 20 and 200 articles. Run: python -m benchmarks.digest"""

import time
from argparse import ArgumentParser

from benchmarks.common import hardware
from benchmarks.growth import generate, peak_megabytes
from summaries.core.request import Options
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.pipeline import summarize
from workers.readers import read_text

COUNTS = (20, 200)
ARTICLE_WORDS = 600


def article(seed: int) -> str:
    """No two are reprints, all give a toll, and their sentences seem alike, so that nothing is spared."""
    lead = f"The earthquake in Marlow left {12 + seed % 5} dead and {40 + seed % 7} injured."
    return f"{lead}\n\n{generate(ARTICLE_WORDS, seed)}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="extract")
    parser.add_argument("--no-check", action="store_true", help="as if there were nothing to confirm")
    arguments = parser.parse_args()
    method, without = arguments.method, frozenset(["check"] * arguments.no_check)
    models = Models(ModelConfig.from_environment())
    print(hardware())
    # This loads the models.
    summarize([read_text(article(seed)) for seed in range(5)], method, Options(), models, without=without)
    for count in COUNTS:
        texts = [article(1000 * count + number) for number in range(count)]
        started, used = time.perf_counter(), time.process_time()
        summarize([read_text(text) for text in texts], method, Options(), models, without=without)
        print(
            f"{count:>3} articles, {sum(len(text.split()) for text in texts):>7,} words: "
            f"{time.perf_counter() - started:.1f} s ({time.process_time() - used:.1f} s of CPU), "
            f"peak memory {peak_megabytes():,.0f} MB"
        )


if __name__ == "__main__":
    main()
