import pytest

from tests.reading.saved_files import read
from tests.reading.views import sentences
from workers.engine.preparing.corpus import Corpus
from workers.readers import read_text

SAID = [
    "The lease on the old building ends on 30 June.",
    "I can move the shelving by 10:30 that day.",
    "Then we close for three days.",
]
NAMES = ["Ana Silva", "Okafor, Bo (Stores)", "Ana Silva"]


@pytest.mark.parametrize(
    "form",
    [
        "{name}   0:{s:02}\n{said}\n\n",
        "[{name}] 00:00:{s:02}\n{said}\n\n",
        "{name} (00:{s:02}): {said}\n",
        "0:0:{s}.0 --> 0:0:{s}.900\n{name}\n{said}\n",
        "00:00:{s:02} From {name} to Everyone:\n\t{said}\n",
    ],
    ids=["teams", "zoom", "brackets", "old-teams", "zoom-chat"],
)
def test_speakers_and_times_are_structure(form):
    turns = (
        form.format(name=name, s=5 * at, said=said)
        for at, (name, said) in enumerate(zip(NAMES, SAID, strict=True))
    )
    document = read_text("".join(turns))
    assert sentences(document) == SAID
    assert [one.speaker for one in Corpus([document]).sentences] == NAMES
    assert [document.place_at(one.start) for one in document.sentences] == ["0:00", "0:05", "0:10"]


@pytest.mark.parametrize(
    "form",
    [
        "[00:{s:02}.000 --> 00:{s:02}.900]  {said}\n",
        "0:{s:02}\n{said}\n",
        "(00:{s:02}) {said}\n",
        "0:{s:02}{s} seconds{said}\n",
    ],
)
def test_times_without_speakers(form):
    document = read_text(
        "Moving day\n\n" + "".join(form.format(s=5 * at, said=said) for at, said in enumerate(SAID))
    )
    assert sentences(document)[-3:] == SAID
    assert document.time_at(document.sentences[-1].start) == 10


@pytest.mark.parametrize(
    "text",
    [
        "9:00 Welcome and coffee\n9:30 The year in review\n11:00 Questions from members",
        "00:15 The alarm fired.\n00:40 An engineer was paged.\n01:30 The pump was restarted.",
        "Doors open at 9:00\nThe talk begins at 9:30\nLunch is served at 12:00",
        "Monday 9:00 - 17:00\nTuesday 9:00 - 17:00\nFriday 9:00 - 13:00",
        "John 3:16\nThe first verse is read aloud.\n"
        "John 3:17\nThe second is sung by the whole choir and the people.",
        "Monday 9:00 - 12:00\nThe pool is open.\nMonday 14:00 - 17:00\nThe pool is shut.",
        "00:02 The alarm fired and paged the engineer at home.\n"
        "00:05 She restarted it.\n00:09 It failed again.",
        "Ana Silva 2:05\nBo Okafor 2:09\nCy Young 2:31",
    ],
)
def test_times_that_are_content_stay(text):
    document = read_text(text)
    assert (document.text.split(), document.times) == (text.split(), ())


def test_a_cue_may_mention_times(tmp_path):
    said = "The record fell from 2:01:39.5 to 2:00:35.1 that day."
    document = read(tmp_path, "a.srt", f"1\n00:00:01,000 --> 00:00:04,000\n{said}\n".encode())
    assert (sentences(document), document.times[0].seconds) == ([said], 1)
