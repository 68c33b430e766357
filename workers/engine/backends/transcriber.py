"""Speech into timed text, by a Whisper model."""

import os
from collections.abc import Callable, Iterator

import numpy as np
from faster_whisper import WhisperModel
from numpy.typing import NDArray

from summaries.core.errors import ModelError
from workers.engine.backends import store
from workers.engine.backends.config import ModelConfig

SAMPLE_RATE = 16_000

_PART = 10 * 60 * SAMPLE_RATE  # its spectrogram is computed whole, so memory would grow with the length
_PAUSE = SAMPLE_RATE // 4
_SEARCHED = 80  # pauses' lengths, at the end of a part


class Transcriber:
    def __init__(self, config: ModelConfig, on_fetch: Callable[[], None] = lambda: None) -> None:
        name, cache = config.transcriber, config.cache_path
        if not store.is_downloaded(name, cache):
            on_fetch()
        if not (converted := store.int8_folder(name, cache)):
            raise ModelError(f"SUMMARIZER_TRANSCRIBER must name a Whisper model, and {name} is none.")
        source = store.model_folder(name, cache)
        # Given no tokenizer, the library would download one.
        paths = [*converted.iterdir(), source / "tokenizer.json", source / "preprocessor_config.json"]
        files = {path.name: path.read_bytes() for path in paths}
        self._model = WhisperModel(
            name, "cpu", compute_type="int8", cpu_threads=min(os.cpu_count() or 1, 8), files=files
        )

    def transcribe(self, sound: NDArray[np.float32]) -> Iterator[tuple[float, float, str]]:
        """Each stretch of speech, with its start and end in seconds."""
        start = 0
        while start < len(sound):
            end, offset = _end_of_part(sound, start), start / SAMPLE_RATE
            # Whisper invents words for silence, and goes on repeating a mistake that it is shown.
            segments, _ = self._model.transcribe(
                sound[start:end], beam_size=1, vad_filter=True, condition_on_previous_text=False
            )
            yield from (
                (offset + one.start, offset + one.end, one.text.strip())
                for one in segments
                if one.text.strip()
            )
            start = end


def _end_of_part(sound: NDArray[np.float32], start: int) -> int:
    """At the quietest moment near its greatest length."""
    if (end := start + _PART) >= len(sound):
        return len(sound)
    first = end - _SEARCHED * _PAUSE
    return (
        first
        + int(np.abs(sound[first:end]).reshape(_SEARCHED, _PAUSE).mean(axis=1).argmin()) * _PAUSE
        + _PAUSE // 2
    )
