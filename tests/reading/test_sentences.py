import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.errors import InputError
from summaries.core.words import count_words
from tests.reading.views import sentences
from workers.engine.text.sentences import split_sentences
from workers.readers import read_text

HARD = {case["name"]: case for case in json.loads(Path(__file__).with_name("hard_inputs.json").read_bytes())}
PIECES = [*" \n\t.!?\"'“”()[]。！？，港务🚢", "Dr", "the", "The", "3.5", "et al.", "``", "''", " . ", "\r\n"]
awkward_text = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=80).map("".join)


def split(text, language="en"):
    return [text[start:end] for start, end in split_sentences(text, language)]


@pytest.mark.parametrize("name", [name for name, case in HARD.items() if "sentences" in case])
def test_hard_inputs(name):
    assert len(read_text(HARD[name]["text"]).sentences) == HARD[name]["sentences"]


def test_dots_then_numbers_are_kept():
    text = HARD["dots-then-numbers"]["text"]
    assert "".join(sentences(read_text(text))).replace(" ", "") == text.replace(" ", "")


def test_only_white_space_is_refused():
    with pytest.raises(InputError, match="empty"):
        read_text(HARD["only-whitespace"]["text"])


@pytest.mark.parametrize(
    "expected",
    [
        ["J. K. Rowling met Dr. Who.", "They left."],
        ["Smith et al. (2003) agree.", "See FIGS. 2 and 3 in H.Rept. 113."],
        ['He said, "The pump failed.', "Nobody noticed.", "We fixed it."],
        ['"The pump failed in the night.', "Nobody noticed it until the morning.", 'We fixed it," he said.'],
        ['"Stop. Go home," she said.', "He went."],
        ['"Why?" John asked.', '"Go!" she said.', "He went."],
        ["``We will not go.''", "They stayed."],
        ["the room was clean .", "the staff were kind !", "we left ."],
        ["It rose (see the note. It is short) in May.", "It fell."],
        ["It opened in 1990.[1]", "It closed.[2][3]", "It is gone."],
        ["See example.org/a.html?_r=0 and call Console.WriteLine now.", "Mr.Smith did."],
        ["It opens at 8:30 a.m. (0630 GMT).", "Come early."],
        ["🚢 It sailed.", "🚢 It sank."],
    ],
)
def test_english(expected):
    assert split(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "expected",
    [["码头耗资4.85亿元.", "渔民反对吗?", "不会!"], ["他说：“走吧。我们走。”", "然后走了。"]],
)
def test_chinese(expected):
    assert split("".join(expected), "zh") == expected


def test_a_paragraph_of_many_windows():
    expected = [f"Dr. Lee counted {number} boats in the U.S. harbour." for number in range(500)]
    assert split(" ".join(expected)) == expected


@pytest.mark.parametrize("text", [HARD["no-punctuation"]["text"], "港务局批准了新码头" * 60, "x" * 50_000])
def test_runs_without_stops_are_cut(text):
    pieces = split(text)
    assert len(pieces) > 3
    assert max(map(count_words, pieces)) <= 40


def test_the_month_of_may_ends_a_sentence():
    assert split("It is on 14 May. Parking is free.") == ["It is on 14 May.", "Parking is free."]


def test_a_long_real_sentence_stays_whole():
    text = "The device has " + "a lever that turns, " * 40 + "and a lid."
    assert split(text) == [text]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(awkward_text, st.sampled_from(["en", "zh", "de"]), st.sampled_from([1, 40]))
def test_slices_are_trimmed_and_lose_nothing(text, language, repeats):
    pieces = split(text * repeats, language)
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split()) * repeats


@settings(derandomize=True, deadline=None, max_examples=300)
@given(awkward_text)
def test_any_text_gives_a_consistent_document(text):
    document = read_text(f"{text}\n\nword\n{text}")
    assert "\n\n".join(document.text[block.start : block.end] for block in document.blocks) == document.text
    assert b"\0" not in document.text.encode()
    assert document.sentences
    for start, end, index in document.sentences:
        block = document.blocks[index]
        assert block.kind.is_prose
        assert block.start <= start < end <= block.end
