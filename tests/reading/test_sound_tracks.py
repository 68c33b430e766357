"""Tracks, channels and damage. A tone stands for speech, and a script for the speech model."""

from types import SimpleNamespace

import av
import numpy as np
import pytest

from tests.reading.saved_files import read
from workers.engine.backends import transcriber
from workers.readers.sound import decode

RATE = 16_000
TONE = (np.sin(np.arange(8 * RATE) / 7) * 8_000).astype(np.int16)
CODECS = {"wav": "pcm_s16le", "mp3": "mp3", "m4a": "aac", "ogg": "libopus", "flac": "flac", "mkv": "aac"}


def recording(path, *tracks, starts=(0, 0, 0)):
    """A track is a list of channels."""
    layouts = {1: "mono", 2: "stereo", 6: "5.1"}
    with av.open(path, "w", options={"movflags": "faststart"}) as media:
        codec = CODECS[path.suffix[1:]]
        streams = [media.add_stream(codec, RATE, layout=layouts[len(track)]) for track in tracks]
        for stream, track, start in zip(streams, tracks, starts, strict=False):
            frame = av.AudioFrame.from_ndarray(np.stack(track), "s16p", layouts[len(track)])
            frame.sample_rate, frame.pts = RATE, start * RATE
            media.mux([*stream.encode(frame), *stream.encode()])
    return path


@pytest.fixture
def script(monkeypatch):
    """Takes each track's segments. A segment is its start and its words, which take a second each."""

    def segment(start, text):
        words = [SimpleNamespace(word=f" {word}", start=at) for at, word in enumerate(text.split(), start)]
        return SimpleNamespace(start=start, end=start + len(words), text=f" {text}", words=words)

    def transcribe(*_, **options):
        assert options["word_timestamps"]
        return [segment(*one) for one in tracks.pop(0)], SimpleNamespace(language="en")

    tracks, model = [], SimpleNamespace(transcribe=transcribe)
    monkeypatch.setattr(transcriber.Transcriber, "__init__", lambda self, *_: setattr(self, "_model", model))
    monkeypatch.setattr(transcriber, "get_speech_timestamps", lambda *_: [{"start": 0, "end": 100}])
    return tracks.extend


def timed(document):
    return [(document.time_at(start), document.text[start:end]) for start, end, _ in document.sentences]


def test_every_track_is_read_once_and_each_sentence_has_its_own_time(tmp_path, script):
    script([[(0, "Who pays?"), (6, "Thank you.")], [(2, "We do. Next year.")], [(0, "who pays")]])
    document = read(tmp_path, "b.mkv", recording(tmp_path / "a.mkv", [TONE], [TONE], [TONE]).read_bytes())
    assert timed(document) == [(0, "Who pays?"), (2, "We do."), (4, "Next year."), (6, "Thank you.")]
    assert document.notes[1].startswith("3 sound tracks")


def test_a_track_in_an_unknown_form_is_noted_and_the_other_read(tmp_path, script):
    script([[(0, "The hall is free.")]])
    content = recording(tmp_path / "a.mkv", [TONE], [TONE]).read_bytes().replace(b"A_AAC", b"A_XYZ", 1)
    assert read(tmp_path, "b.mkv", content).notes[1:] == (
        "A sound track is in a form that could not be read.",
    )


def test_a_track_that_begins_late_keeps_its_times(tmp_path):
    track = decode(recording(tmp_path / "a.mkv", [TONE], [TONE], starts=(0, 3)), 1)
    assert (np.argmax(track.sound > 0.1) / RATE, track.damaged) == (pytest.approx(3, abs=0.1), [])


@pytest.mark.parametrize("signs", [(1, 1), (1, -1), (0, 1), (1, -1, 0, 0, -1, 1)])
def test_channels_do_not_cancel(tmp_path, signs):
    track = decode(recording(tmp_path / "a.wav", [TONE * sign for sign in signs]), 0)
    assert track.sound.max() == pytest.approx(np.abs(signs).mean() * 8_000 / 2**15, abs=0.01)


@pytest.mark.parametrize("ending", CODECS)
def test_a_file_cut_short_gives_what_it_holds(tmp_path, ending):
    path = recording(tmp_path / f"a.{ending}", [TONE])
    whole = decode(path, 0)
    assert (whole.cut_at, whole.damaged) == (None, [])
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    track = decode(path, 0)
    assert 3 < len(track.sound) / RATE == pytest.approx(track.cut_at, abs=0.1)


@pytest.mark.parametrize("ending", ["mp3", "m4a", "ogg", "flac", "mkv"])
def test_damage_costs_only_the_sound_that_it_hits(tmp_path, script, ending):
    script([[(0, "The hall is free.")]])
    content = bytearray(recording(tmp_path / f"a.{ending}", [TONE]).read_bytes())
    middle, length = len(content) // 2, len(content) // 20
    content[middle : middle + length] = bytes(length)
    (note,) = read(tmp_path, f"b.{ending}", content).notes[1:]
    assert note.startswith("Some sound is damaged or missing at 0:0")
    assert len(decode(tmp_path / f"b.{ending}", 0).sound) / RATE == pytest.approx(8, abs=0.5)
