"""How much of a folder's files is read right: python -m benchmarks.reading FOLDER

FOLDER/manifest.json lists objects with `file`, `must_contain`, `must_not_contain` and `expect`,
which is "refuse" for a file that should not be read.
"""

import argparse
import json
import unicodedata
from pathlib import Path

from summaries.core.errors import InputError
from workers.readers import read_file


def comparable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").replace("‘", "'").split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    results: dict[str, list[bool]] = {"must_contain": [], "must_not_contain": [], "expect": []}
    for entry in json.loads((folder / "manifest.json").read_bytes()):
        name, text = entry["file"], None
        try:
            text = comparable(read_file(folder / name, name).text)
        except InputError as error:
            print(f"{name}: refused: {error}")
        results["expect"].append((text is None) == (entry.get("expect") == "refuse"))
        for key, wanted in (("must_contain", True), ("must_not_contain", False)):
            for passage in entry[key]:
                # A refused file earns nothing for what it lacks.
                results[key].append(text is not None and (comparable(passage) in text) == wanted)
                if not results[key][-1]:
                    print(f"{name}: fails {key}: {passage}")
    labels = ("must_contain kept", "must_not_contain dropped", "files read or refused as expected")
    for label, passed in zip(labels, results.values(), strict=True):
        if passed:
            print(f"{label}: {sum(passed)} of {len(passed)} ({sum(passed) / len(passed):.1%})")


if __name__ == "__main__":
    main()
