import io
import shutil
import subprocess
import wave
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace

import av
import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageOps

from summaries.core import limits
from summaries.core.errors import InputError
from tests.reading.pdf_maker import lines, make_pdf, wrap
from tests.reading.saved_files import read
from tests.reading.test_pdf_scans import ENGLISH, needs
from workers.engine.backends import transcriber
from workers.readers import picture, read_file
from workers.readers.isolated import read_isolated

HERE = Path(__file__).parent
SPOKEN = "The library will close at four on Friday."
RATE = 22_050


@pytest.fixture
def page(tmp_path):
    with pypdfium2.PdfDocument(make_pdf(tmp_path / "a.pdf", [lines(wrap(ENGLISH))])) as document:
        return document[0].render(scale=2, grayscale=True).to_pil().convert("L")


def saved(image, kind, **options):
    image.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


@needs("eng", "osd")
def test_a_photograph_held_sideways_askew_and_in_shadow(tmp_path, page):
    shadow = np.array(page.rotate(3, Image.Resampling.BICUBIC, fillcolor=255)) * np.linspace(
        0.35, 1, page.width
    )
    exif = Image.Exif()
    exif[0x0112] = 6
    photograph = Image.fromarray(shadow.astype(np.uint8)).rotate(90, expand=True)
    document = read(tmp_path, "a.jpg", saved(photograph, "JPEG", exif=exif))
    assert (document.text, document.notes) == (
        ENGLISH,
        (
            "Page 1 was read by OCR, which can misread words and figures, "
            "and can miss what is struck out or ticked.",
        ),
    )


@needs("eng", "osd")
def test_a_transparent_picture_and_a_scan_of_two_pages(tmp_path, page):
    clear = Image.new("RGBA", page.size)
    clear.putalpha(ImageOps.invert(page))
    assert read(tmp_path, "a.png", saved(clear, "PNG")).text == ENGLISH
    document = read(
        tmp_path, "a.tiff", saved(Image.new("L", (50, 50), 255), "TIFF", save_all=True, append_images=[page])
    )
    assert (document.text, document.page_at(0)) == (ENGLISH, 2)


@needs("eng", "osd")
def test_a_heic_photograph():
    document = read_file(HERE / "misreads/heic-a.heic", "IMG_0001.HEIC")
    assert "The water will be turned off on 12 May" in document.text


def test_a_heic_photograph_is_put_together_from_its_tiles_and_set_upright(monkeypatch):
    content = (HERE / "tiled.heic").read_bytes()  # six tiles, held sideways, with one black corner
    photograph = picture.open_picture(content)
    assert photograph.size == (96, 160)
    assert photograph.point(lambda shade: shade < 128).getbbox() == (64, 128, 96, 160)
    monkeypatch.setattr(limits, "MAX_PICTURE_PIXELS", 10_000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", None)
    with pytest.raises(InputError, match="limit of 10,000 pixels"):
        picture.open_picture(content)


@pytest.mark.parametrize(("mode", "paper"), [("RGBA", 0), ("LA", 0), ("P", 1), ("I;16", 4_095)])
def test_a_large_picture_is_never_copied_whole_in_colour(monkeypatch, mode, paper):
    large = Image.new(mode, (400, 300), paper)
    large.paste(Image.new(mode, (10, 10), "black" if "A" in mode else 0), (195, 95))
    if mode == "P":
        large.putpalette([0, 0, 0, 9, 9, 9])
    large = picture.open_picture(saved(large, "PNG", **{"transparency": 1} if mode == "P" else {}))
    made, new = [], Image.Image._new
    monkeypatch.setattr(Image.Image, "_new", lambda self, core: made.append(core) or new(self, core))
    monkeypatch.setattr(picture, "_TILE", 100)
    page, _ = picture.draw(large, 1)
    assert Image.fromarray(page < 128).getbbox() == (585, 285, 615, 315)
    assert max(core.size[0] for core in made if core.mode == large.mode) == 100


def test_a_picture_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURE_PIXELS", 100)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", None)
    with pytest.raises(InputError, match="limit of 100 pixels"):
        read(tmp_path, "a.png", saved(Image.new("L", (12, 12)), "PNG"))


def recording(path, samples, codec):
    with av.open(path, "w") as media:
        stream = media.add_stream(codec, RATE, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
        frame.sample_rate = RATE
        media.mux([*stream.encode(frame), *stream.encode()])
    return path


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_speech_is_transcribed_with_its_time_and_progress(tmp_path):
    said = f"{SPOKEN} Please return your books."
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "140", "-w", tmp_path / "a.wav", said], check=True)
    with wave.open(str(tmp_path / "a.wav")) as sound:
        speech = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
    path = recording(tmp_path / "a.mp4", np.concatenate([np.zeros(40 * RATE, np.int16), speech]), "aac")
    document = read_isolated(path, path.name, report=(stages := []).append)
    assert "library" in document.text
    assert document.time_at(0) in (39, 40)
    assert document.time_at(document.text.index("books")) in (43, 44)
    assert any(stage.startswith("Transcribing") for stage in stages)
    assert "can mishear" in document.notes[0]


class ScriptedWhisper:
    """Each second of sound has a level, which stands for what is said in it."""

    LEVELS = (None, "en", "de", "skipped", "unintelligible")
    is_multilingual = True
    feature_extractor = encode = staticmethod(lambda sound: sound)

    def __init__(self):
        self.model = self

    @classmethod
    def runs(cls, sound):
        start = 0
        for level, samples in groupby(np.rint(sound[::160] * 10).astype(int)):
            end = start + 160 * len(list(samples))
            if level and end - start > 800:
                yield start, end, cls.LEVELS[level]
            start = end

    def detect_language(self, sound):
        return [[("<|de|>" if round(10 * np.median(sound)) == 2 else "<|en|>", 0.9)]]

    def transcribe(self, sound, language, **options):
        runs = list(self.runs(sound))
        segments = [
            SimpleNamespace(start=start / 16_000, end=end / 16_000, text=f"{said} as {language}", words=[])
            for start, end, said in runs
            if said != "unintelligible" and (said != "skipped" or len(runs) == 1)
        ]
        return segments, SimpleNamespace(language=language)


@pytest.mark.parametrize("part_seconds", [600, 45])
def test_each_turn_is_transcribed_in_its_own_language_and_none_is_lost(tmp_path, monkeypatch, part_seconds):
    def speech(sound, options):
        return [{"start": start, "end": end} for start, end, _ in ScriptedWhisper.runs(sound)]

    monkeypatch.setattr(
        transcriber.Transcriber, "__init__", lambda self, *_: setattr(self, "_model", ScriptedWhisper())
    )
    monkeypatch.setattr(transcriber, "get_speech_timestamps", speech)
    monkeypatch.setattr(transcriber, "_PART", part_seconds * transcriber.SAMPLE_RATE)
    turns = [("en", 8), ("de", 9), ("en", 1), ("de", 8), ("en", 8)]
    turns += [("skipped", 5), ("en", 2), ("unintelligible", 5)]
    levels = [
        level for said, seconds in turns for level in [ScriptedWhisper.LEVELS.index(said)] * seconds + [0]
    ]
    samples = np.repeat(np.array(levels) * 2**15 / 10, RATE).astype(np.int16)
    document = read(tmp_path, "b.wav", recording(tmp_path / "a.wav", samples, "pcm_s16le").read_bytes())
    assert document.text == "en as en\n\nde as de en as de de as de\n\nen as en skipped as en en as en"
    assert [document.time_at(block.start) for block in document.blocks] == pytest.approx([0, 9, 30], abs=1)
    assert document.notes[1].startswith("No words could be made out in some speech: 0:4")


def test_silence_gives_no_invented_words(tmp_path):
    path = recording(tmp_path / "a.mp3", np.zeros(5 * RATE, np.int16), "mp3")
    with pytest.raises(InputError, match="No speech"):
        read_isolated(path, path.name)


def test_a_playlist_is_not_followed(tmp_path):
    recording(tmp_path / "other.mp3", np.zeros(RATE, np.int16), "mp3")
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path, "a.mp3", b"ffconcat version 1.0\nfile other.mp3\n")


def test_a_recording_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORDING_HOURS", 0)
    path = recording(tmp_path / "a.mp3", np.zeros(RATE, np.int16), "mp3")
    with pytest.raises(InputError, match="longer than the limit"):
        read(tmp_path, "b.mp3", path.read_bytes())
