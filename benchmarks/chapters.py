"""How well `outline` finds the chapters of meetings, against equal parts.

Each row has `documents`, and `chapters` with inclusive ranges of `paragraphs`.
"""

import argparse
import json
from itertools import accumulate
from pathlib import Path
from statistics import mean

from nltk.metrics.segmentation import pk, windowdiff

from summaries.core.words import count_words
from workers.engine.analysis.chapters import by_topic
from workers.engine.preparing.corpus import Corpus
from workers.readers import read_text

UNIT = 20  # words
NEAR = 0.02  # of the text's length, for a cut to count as right


def measures(true: list[float], found: list[float], words: int) -> tuple[float, float, float]:
    """Cuts are shares of the text."""
    size = words // UNIT
    marks = [
        "".join("01"[at in {int(cut * size) for cut in cuts}] for at in range(size)) for cuts in (true, found)
    ]
    window = max(1, round(size / (len(true) + 1) / 2))
    right = mean(any(abs(cut - other) <= NEAR for other in true) for cut in found)
    return pk(*marks, window), windowdiff(*marks, window), right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", type=Path, metavar="SET.jsonl")
    parser.add_argument("--rows", type=int)
    given = parser.parse_args()
    scores: dict[str, list[tuple[float, ...]]] = {"outline": [], "as many equal parts": []}
    for row in map(json.loads, given.set.read_text(encoding="utf-8").splitlines()[: given.rows]):
        before = [0, *accumulate(map(count_words, row["documents"][0].split("\n\n")))]
        starts = {first for chapter in row["chapters"] for first, _ in chapter["paragraphs"]}
        if not (true := sorted(before[at] / before[-1] for at in starts if 0 < at < len(before))):
            continue
        document = read_text(row["documents"][0])
        chapters = by_topic(Corpus([document]), 10)
        found = [
            count_words(document.text[: own[0].source.start]) / count_words(document.text)
            for own in chapters[1:]
        ]
        scores["outline"].append(measures(true, found, before[-1]))
        equal = [place / len(chapters) for place in range(1, len(chapters))]
        scores["as many equal parts"].append(measures(true, equal, before[-1]))
    for name, rows in scores.items():
        missed, differing, right = map(mean, zip(*rows, strict=True))
        print(f"{name}: Pk {missed:.3f}, WindowDiff {differing:.3f}, {right:.0%} of cuts right")


if __name__ == "__main__":
    main()
