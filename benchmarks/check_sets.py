"""Writes the check's model-labelled sets, for `fit_check` and `verify`, from their labels and fit_everyday.

The labels hold no text of the documents: where a claim repeats four words or more, it has their offsets.
`wrong_words` is where a written claim goes wrong, by which the underlining can be measured.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

LABELS = Path(__file__).with_name("labels") / "check_everyday.jsonl"
PARAPHRASE_WEIGHT = 4  # they are few, and without it the head learns that fresh wording is suspect


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path, metavar="fit_everyday.jsonl")
    parser.add_argument("out", type=Path, metavar="DIR")
    given = parser.parse_args()
    rows = {row["id"]: row for row in map(json.loads, given.documents.read_bytes().splitlines())}
    sets = defaultdict(list)
    for label in map(json.loads, LABELS.read_bytes().splitlines()):
        row = rows[label["group"]]
        text = row["documents"][0][: label["end"]]
        claim = "".join(part if isinstance(part, str) else text[slice(*part)] for part in label["claim"])
        weight = PARAPHRASE_WEIGHT if label["set"] == "paraphrased" and label["supported"] else 1
        sets[label["set"]].append(
            label | {"weight": weight, "title": row["title"], "document": text, "claim": claim}
        )
    for name, own in sets.items():
        lines = (json.dumps({"id": number, **row}) + "\n" for number, row in enumerate(own, 1))
        (given.out / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
