"""Audio and video, transcribed on this machine."""

import time
from itertools import chain
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from summaries.core import limits
from summaries.core.errors import InputError
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.transcriber import SAMPLE_RATE, Transcriber
from workers.engine.text.draft import Draft
from workers.engine.text.transcripts import Cue, paragraphs
from workers.readers.containers import guarded
from workers.readers.progress import check_pace, report

# A playlist is also a format to FFmpeg, and would make it open other files and addresses.
_CONTAINERS = {"format_whitelist": "mp3,mov,wav,ogg,flac,aac,matroska"}
_TOO_LONG = f"The recording is longer than the limit of {limits.MAX_RECORDING_HOURS} hours."
_NOTE = "This was transcribed by {}, which can mishear words and figures, and does not tell speakers apart."
_MOST_LISTED = 5


def read(path: Path) -> Draft:
    with guarded(path, ".mp3", "a recording"):
        sound, has_picture = _decode(path)
    config, minutes = ModelConfig.from_environment(), len(sound) / SAMPLE_RATE / 60
    transcriber = Transcriber(config, lambda: report("Fetching the speech model, which is done once"))
    report("Transcribing")
    cues, missed, started = [], [], 0.0
    for start, end, text, language in transcriber.transcribe(sound):
        # Languages are found for minutes ahead of the first words, which would make the pace seem slow.
        started = started or time.monotonic()
        if text:
            cues.append(Cue(round(1000 * start), round(1000 * end), [text], language=language))
        else:
            missed.append(f"{_clock(start)} to {_clock(end)}")
        check_pace(end / 60, minutes, time.monotonic() - started, "minutes of sound")
        report(f"Transcribing: {min(end / 60 / minutes, 1):.0%}")
    if not cues:
        raise InputError("No speech was heard in the recording.")
    notes = [
        _NOTE.format(Path(config.transcriber).name),
        *["What the video shows was not read."] * has_picture,
    ]
    if missed:
        more = f" and {len(missed) - _MOST_LISTED} more" if len(missed) > _MOST_LISTED else ""
        notes.append(f"No words could be made out in some speech: {', '.join(missed[:_MOST_LISTED])}{more}.")
    return Draft(list(paragraphs(cues)), notes=notes)


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def _decode(path: Path) -> tuple[NDArray[np.float32], bool]:
    most = limits.MAX_RECORDING_HOURS * 3600
    with (
        path.open("rb") as file,
        av.open(file, "r", container_options=_CONTAINERS, metadata_errors="ignore") as media,
    ):
        if not media.streams.audio:
            raise InputError("The video has no sound.")
        if (media.duration or 0) > most * av.time_base:
            raise InputError(_TOO_LONG)
        resampler, samples = av.AudioResampler("s16", "mono", SAMPLE_RATE), bytearray()
        for frame in chain(media.decode(audio=0), [None]):
            samples += b"".join(part.to_ndarray().tobytes() for part in resampler.resample(frame))
            if len(samples) > 2 * most * SAMPLE_RATE:
                raise InputError(_TOO_LONG)
        has_picture = any(stream.frames != 1 and stream.average_rate for stream in media.streams.video)
    return np.divide(np.frombuffer(samples, np.int16), 2**15, dtype=np.float32), has_picture
