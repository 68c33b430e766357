import pytest

from summaries.core.document import Document
from summaries.core.errors import InputError
from tests.reading.views import sentences
from workers.readers import read_file


@pytest.fixture
def read(tmp_path):
    def read(text, name="talk.vtt"):
        (tmp_path / name).write_text(text, "utf-8")
        return read_file(tmp_path / name, name)

    return read


def test_cues_join_into_sentences_that_keep_their_times(read):
    document = read(
        "1\n00:00:01,000 --> 00:00:02,000\n(door creaks)\n\n"
        "2\n00:00:05,000 --> 00:00:07,000\n{\\an8}<i>The   bridge</i> [music] was\n\n"
        "3\n00:00:07,000 --> 00:00:09,000\nshut (for now). Why?\n\n"
        "4\n01:02:05,000 --> 01:02:09,000\n- When was it built?\n- It opened in\n1984\n",
        "talk.srt",
    )
    assert sentences(document) == [
        "The bridge was shut (for now).",
        "Why?",
        "When was it built?",
        "It opened in 1984",
    ]
    assert [document.place_at(one.start) for one in document.sentences] == [
        "0:05",
        "0:07",
        "1:02:05",
        "1:02:05",
    ]
    assert "sounds" in document.notes[0]
    assert Document.from_layout(document.text, document.layout()) == document


def test_voices_are_kept_and_notes_styles_and_cue_names_are_not(read):
    document = read(
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000\n<v Ana>Fish &amp; chips\n\n"
        "NOTE check\nthis\n\nsecond\n00:02.000 --> 00:03.000\n<v Ana>cost more.</v>\n\n"
        "NOTE\nagain\n\n00:03.000 --> 00:04.000\n<v.loud Bo>No.\n"
    )
    assert document.text == "Ana: Fish & chips cost more.\n\nBo: No."


def test_rolling_captions_are_read_once(read):
    document = read(
        "WEBVTT\n\n00:01.000 --> 00:02.000\n \nthe<00:00:01.200><c> tide</c><00:00:01.500><c> rose</c>\n\n"
        "00:02.000 --> 00:02.010\nthe tide rose\n \n\n00:02.010 --> 00:03.000\nthe tide rose\nall night\n\n"
        "00:03.000 --> 00:03.010\nall night\n\n00:09.000 --> 00:10.000\nall night\nthen it fell\n"
    )
    assert sentences(document) == ["the tide rose all night", "then it fell"]


def test_a_damaged_time_loses_no_speech(read):
    document = read(
        "1\n00:00:01,000 --> 00:00:02,000\nIt rained.\n\n2\n00:00:03 -> 00:00:04\nWe left.\n", "a.srt"
    )
    assert sentences(document) == ["It rained.", "We left."]
    assert "damaged times" in document.notes[0]


def test_a_file_without_cues_is_refused(read):
    with pytest.raises(InputError, match="no timed subtitles"):
        read("Only words.")
