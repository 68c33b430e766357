import pytest

from summaries.core.request import Options
from tests.engine.fakes import FakeModels
from workers.engine.pipeline import summarize
from workers.readers import read_text


def lead(text, words):
    return summarize([read_text(text)], "lead", Options(words=words), FakeModels())


@pytest.mark.parametrize(
    ("risky", "safe", "words", "opening"),
    [
        (
            "网传大坝已经垮塌，但是当地政府否认了这一消息。",
            "救援队已抵达村庄，正在连夜搜寻幸存者。",
            8,
            "救援队已抵达村庄",
        ),
        (
            "学校将于周一复课，前提是道路能够及时修复。",
            "救援队已抵达村庄，正在连夜搜寻幸存者。",
            8,
            "救援队已抵达村庄",
        ),
        (
            "The school will reopen on Monday, unless the river rises again.",
            "Rescue teams reached the buried village, bringing dogs and diggers.",
            6,
            "Rescue teams reached the buried village",
        ),
    ],
)
def test_an_opening_keeps_its_meaning_or_a_note_warns(risky, safe, words, opening):
    summary = lead(f"{risky} {safe}", words)
    assert summary.text == opening
    assert not any("negation" in note for note in summary.notes)
    assert any("negation" in note for note in lead(risky, words).notes)
