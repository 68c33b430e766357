"""Speech into timed text, by a Whisper model."""

import os
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.vad import VadOptions, get_speech_timestamps
from numpy.typing import NDArray

from summaries.core.errors import ModelError
from workers.engine.backends import store
from workers.engine.backends.config import ModelConfig

SAMPLE_RATE = 16_000

_PART = 10 * 60 * SAMPLE_RATE  # its spectrogram is computed whole, so memory would grow with the length
_PAUSE = SAMPLE_RATE // 4
_SEARCHED = 80  # pauses' lengths, at the end of a part
_SHORTEST_PIECE = SAMPLE_RATE * 6 // 5  # an "OK" says nothing of its speaker's language
_LONGEST_PIECE = 4 * SAMPLE_RATE
_SHORTEST_TURN = 7 * SAMPLE_RATE // 2  # of speech that is surely in one language
_SHORTEST_DOUBT = 6 * SAMPLE_RATE
_SHORTEST_MISSED = 3 * SAMPLE_RATE  # Whisper's times are too rough to tell less
_CONTEXT = 10 * SAMPLE_RATE
_SURE = 0.5
_UNLIKELY = 0.1


class Speech(NamedTuple):
    start: float  # seconds
    end: float
    text: str  # empty where no words could be made out
    language: str
    word_starts: tuple[tuple[int, float], ...] = ()  # (offset in text, seconds)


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

    def transcribe(self, sound: NDArray[np.float32]) -> Iterator[Speech]:
        """Each stretch of speech, in the language in which it was spoken."""
        start, language = 0, None
        while start < len(sound):
            end = _end_of_part(sound, start)
            # A turn that the end of a part cuts short is still judged by enough of it.
            pieces = _pieces(sound, max(start - _CONTEXT, 0), end + _CONTEXT)
            turns = _turns(pieces, self._languages(sound, pieces)) or [(0, language)]
            for (first, heard), (last, _) in pairwise([*turns, (end, None)]):
                if (turn := range(max(first, start), min(last, end))) and pieces:
                    yield from self._turn(sound, turn, heard, pieces)
                    language = heard
            start = end

    def _languages(self, sound: NDArray[np.float32], pieces: list[range]) -> list[str | None]:
        """Every other piece is listened to, and one between them only if they leave a doubt."""
        heard = {at: self._language(sound, pieces[at]) for at in range(0, len(pieces), 2)}
        for at in range(1, len(pieces), 2):
            is_plain = heard[at - 1] and heard[at - 1] == heard.get(at + 1)
            heard[at] = heard[at - 1] if is_plain else self._language(sound, pieces[at])
        languages: list[str | None] = [None] * len(pieces)
        for language, group in groupby((at for at in sorted(heard) if heard[at]), heard.get):
            run = list(group)
            if sum(len(pieces[at]) for at in run) >= _SHORTEST_TURN:
                languages[run[0] : run[-1] + 1] = [language] * (run[-1] + 1 - run[0])
        return self._with_doubts_settled(sound, pieces, languages)

    def _with_doubts_settled(
        self, sound: NDArray[np.float32], pieces: list[range], languages: list[str | None]
    ) -> list[str | None]:
        """A long doubtful stretch that is not in a neighbour's language gets the best guess at its own."""
        settled = list(languages)
        for language, group in groupby(range(len(pieces)), languages.__getitem__):
            run = list(group)
            around = set(filter(None, languages[max(run[0] - 1, 0) : run[-1] + 2]))
            if language or not around or sum(len(pieces[at]) for at in run) < _SHORTEST_DOUBT:
                continue
            odds = self._odds(np.concatenate([sound[pieces[at].start : pieces[at].stop] for at in run]))
            if all(odds.get(one, 0) < _UNLIKELY for one in around):
                for at in run:
                    if len(pieces[at]) >= _SHORTEST_PIECE:
                        settled[at] = max(odds, key=odds.__getitem__)
        return settled

    def _language(self, sound: NDArray[np.float32], piece: range) -> str | None:
        """None if the model is not sure."""
        if len(piece) < _SHORTEST_PIECE or not self._model.model.is_multilingual:
            return None
        odds = self._odds(sound[piece.start : piece.stop])
        return next((language for language in odds if odds[language] > _SURE), None)

    def _odds(self, sound: NDArray[np.float32]) -> dict[str, float]:
        # The library's own detection pads the sound to 30 seconds, which costs ten times as much.
        encoded = self._model.encode(self._model.feature_extractor(sound[:_CONTEXT]))
        return {token.strip("<|>"): odds for token, odds in self._model.model.detect_language(encoded)[0]}

    def _turn(
        self, sound: NDArray[np.float32], turn: range, language: str | None, pieces: list[range]
    ) -> Iterator[Speech]:
        """Whisper may skip to the end of its window, so speech that it left out is tried again alone."""
        done = turn.start
        closing = Speech(turn.stop / SAMPLE_RATE, turn.stop / SAMPLE_RATE, "", "")
        for speech in chain(self._words(sound, turn, language), [closing]):
            gap = range(done, round(speech.start * SAMPLE_RATE))
            missed = [range(max(one.start, gap.start), min(one.stop, gap.stop)) for one in pieces]
            if sum(map(len, missed := [one for one in missed if one])) >= _SHORTEST_MISSED:
                gap = range(missed[0].start, missed[-1].stop)
                again = list(self._words(sound, gap, self._language(sound, gap) or language))
                yield from again or [Speech(gap.start / SAMPLE_RATE, gap.stop / SAMPLE_RATE, "", "")]
            if speech.text:
                yield speech
            done = max(done, round(speech.end * SAMPLE_RATE))

    def _words(self, sound: NDArray[np.float32], span: range, language: str | None) -> Iterator[Speech]:
        # Whisper invents words for silence, and goes on repeating a mistake that it is shown.
        segments, about = self._model.transcribe(
            sound[span.start : span.stop],
            language,
            beam_size=1,
            vad_filter=True,
            condition_on_previous_text=False,
            word_timestamps=True,  # a segment may hold several sentences
        )
        offset, last = span.start / SAMPLE_RATE, span.stop / SAMPLE_RATE
        for one in segments:
            if text := one.text.strip():
                words, indent = one.words or [], one.text.index(text)
                places = accumulate((len(word.word) for word in words), initial=-indent)
                starts = zip(places, (min(offset + word.start, last) for word in words), strict=False)
                start, end = min(offset + one.start, last), min(offset + one.end, last)
                yield Speech(start, end, text, about.language, tuple(starts)[1:])


def _pieces(sound: NDArray[np.float32], start: int, end: int) -> list[range]:
    """The speech, cut at its pauses into pieces too short to hide a turn."""
    options = VadOptions(min_silence_duration_ms=100, speech_pad_ms=30)
    found = get_speech_timestamps(sound[start:end], options)
    return [piece for one in found for piece in _cut(sound, start + one["start"], start + one["end"])]


def _cut(sound: NDArray[np.float32], start: int, end: int) -> Iterator[range]:
    while end - start > _LONGEST_PIECE:
        middle = _quietest(sound, start + _SHORTEST_PIECE, min(start + _LONGEST_PIECE, end - _SHORTEST_PIECE))
        yield range(start, middle)
        start = middle
    yield range(start, end)


def _turns(pieces: list[range], languages: list[str | None]) -> list[tuple[int, str | None]]:
    """The sample at which each language takes over. Brief or doubtful speech joins a neighbour."""
    turns: list[tuple[int, str | None]] = []
    last = 0
    sure = (at for at, language in enumerate(languages) if language)
    for language, group in groupby(sure, languages.__getitem__):
        run = list(group)
        if not turns:
            turns.append((0, language))
        else:
            pauses = [range(one.stop, after.start) for one, after in pairwise(pieces[last : run[0] + 1])]
            pause = max(pauses, key=len)
            turns.append(((pause.start + pause.stop) // 2, language))
        last = run[-1]
    return turns


def _end_of_part(sound: NDArray[np.float32], start: int) -> int:
    """At the quietest moment near its greatest length."""
    end = start + _PART
    return len(sound) if end >= len(sound) else _quietest(sound, end - _SEARCHED * _PAUSE, end)


def _quietest(sound: NDArray[np.float32], start: int, end: int) -> int:
    count = (end - start) // _PAUSE
    loudness = np.abs(sound[start : start + count * _PAUSE]).reshape(count, _PAUSE).mean(axis=1)
    return start + int(loudness.argmin()) * _PAUSE + _PAUSE // 2
