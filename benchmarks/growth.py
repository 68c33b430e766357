"""How time and memory grow from 10,000 to 100,000 words. Run: python -m benchmarks.growth"""

import random
import resource
import sys
import time
from argparse import ArgumentParser
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from summaries.core.request import Options
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.pipeline import summarize
from workers.readers import read_file

SIZES = (10_000, 100_000)
WARM_UP_WORDS = 1_000
COMMON = "the of and to that in with for it this from was has not which their on by have were"
ROOTS = (
    "water market school harbour energy health farm road price river court train house forest trade bank "
    "storm wage film team city grain mine tax port law fund crop bridge vote plan work build test report "
    "count ship light field board power land rail coast care steel fire wind stock rent claim service"
)
ENDINGS = ("", "s", "ing", "ed", "er")


def generate(words: int, seed: int) -> str:
    """Sections with topics of their own, Zipf-distributed words, and sentences of varied length."""
    chance = random.Random(seed)
    roots, common = ROOTS.split(), COMMON.split()
    vocabulary = [first + root + ending for first in ["", *roots] for root in roots for ending in ENDINGS]
    weights = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))

    def sentence(topic: list[str]) -> str:
        length = min(5 + int(chance.gammavariate(3, 5)), 60)
        general = chance.choices(vocabulary, cum_weights=weights, k=length)
        picked = [
            chance.choice([word, word, chance.choice(topic), *chance.sample(common, 2)]) for word in general
        ]
        if length > 18:
            picked[length // 2] += ","
        if chance.random() < 0.2:
            picked[2] = str(chance.randint(2, 2030))
        return " ".join(picked).capitalize() + "."

    blocks: list[str] = []
    written = 0
    while written < words:
        if len(blocks) % 12 == 0:
            topic = chance.sample(vocabulary, 25)
            blocks.append(" ".join(topic[:3]).title())
        else:
            blocks.append(" ".join(sentence(topic) for _ in range(chance.randint(2, 7))))
        written += len(blocks[-1].split())
    return "\n\n".join(blocks)


def measure(words: int, method: str, models: Models) -> tuple[float, float]:
    """Seconds to read and to summarize. Each size has its own text, so no cache can help."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "generated.txt")
        path.write_text(generate(words, seed=words), "utf-8")
        started = time.perf_counter()
        document = read_file(path, path.name)
        read = time.perf_counter()
        summarize([document], method, Options(), models)
        return read - started, time.perf_counter() - read


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--method", default="extract")
    method = parser.parse_args().method
    models = Models(ModelConfig.from_environment())
    measure(WARM_UP_WORDS, method, models)
    totals = []
    for words in SIZES:
        reading, summarizing = measure(words, method, models)
        totals.append(reading + summarizing)
        print(
            f"{words:>7,} words: {totals[-1]:.2f} s (reading {reading:.2f}, {method} {summarizing:.2f}), "
            f"peak memory {peak_megabytes():,.0f} MB"
        )
    print(f"Ratio: {totals[-1] / totals[0]:.1f}")


if __name__ == "__main__":
    main()
