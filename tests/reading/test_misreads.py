"""Small files that a plain conversion misreads, each with what a person sees in it."""

import json
import unicodedata
from pathlib import Path

import pytest

from tests.reading.views import sentences
from workers.readers import read_file

FOLDER = Path(__file__).parent / "misreads"
CASES = [case for case in json.loads((FOLDER / "cases.json").read_text("utf-8")) if "words" not in case]


def folded(text):
    return " ".join(unicodedata.normalize("NFKC", text).split())


@pytest.mark.parametrize("case", CASES, ids=[case["file"] for case in CASES])
def test_a_file_is_read_as_it_is_shown(case):
    document = read_file(FOLDER / case["file"], case["file"])
    found = list(map(folded, sentences(document)))

    def held(key):
        return [passage for passage in case.get(key, []) if any(folded(passage) in one for one in found)]

    assert found
    assert held("expect_in_sentences") == case.get("expect_in_sentences", [])
    assert held("never") == []
    assert [one for one in case.get("expect_in_text", []) if folded(one) not in folded(document.text)] == []
