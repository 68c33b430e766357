"""A recording's sound tracks as samples. Damage costs only the sound that it hits."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from summaries.core import limits
from summaries.core.errors import InputError
from workers.engine.backends.transcriber import SAMPLE_RATE

# A playlist is also a format to FFmpeg, and would make it open other files and addresses.
_CONTAINERS = {"format_whitelist": "mp3,mov,wav,ogg,flac,aac,matroska"}
_TOO_LONG = f"The recording is longer than the limit of {limits.MAX_RECORDING_HOURS} hours."
_SHORTEST_GAP = 0.25  # seconds
_SHORTEST_CUT = 1
_OPPOSED = -0.5  # the correlation of two channels
_STREAMED_SIZE = 0x7FFF0000  # a WAV file that was written to a pipe states about this size, or more
_LONGEST_OGG_PAGE = 2**16
_LAST_OGG_PAGE = re.compile(rb"OggS\x00[\x04-\x07]")


@dataclass
class Track:
    track_count: int  # of the whole file, as are the next two
    has_unknown_track: bool
    has_picture: bool
    sound: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))
    damaged: list[float] = field(default_factory=list)  # seconds
    cut_at: float | None = None


def decode(path: Path, index: int) -> Track:
    """One track at a time, since each may take most of a gigabyte."""
    with (
        path.open("rb") as file,
        av.open(file, "r", container_options=_CONTAINERS, metadata_errors="ignore") as media,
    ):
        if not media.streams.audio:
            raise InputError("The video has no sound.")
        if not (known := [stream for stream in media.streams.audio if stream.codec_context]):
            raise InputError("The sound is in a form that cannot be read. Save the file as .mp3 or .mp4.")
        if len(known) > limits.MAX_SOUND_TRACKS:
            raise InputError(f"The recording has more than the limit of {limits.MAX_SOUND_TRACKS} tracks.")
        if (media.duration or 0) > limits.MAX_RECORDING_HOURS * 3600 * av.time_base:
            raise InputError(_TOO_LONG)
        has_picture = any(stream.frames != 1 and stream.average_rate for stream in media.streams.video)
        track, mixer = Track(len(known), len(known) < len(media.streams.audio), has_picture), _Mixer()
        origin, length = (media.start_time or 0) / av.time_base, (media.duration or 0) / av.time_base
        wanted, reached = known[index].index, 0.0
        for packet in _packets(media):
            if packet.pts is not None and packet.time_base:
                reached = max(reached, float((packet.pts + (packet.duration or 0)) * packet.time_base))
            if packet.stream.index != wanted:
                continue
            try:
                frames = packet.decode()
            except av.FFmpegError:
                track.damaged.append(mixer.seconds)
                continue
            for frame in frames:
                # A track may begin late, and silence in place of lost sound keeps the later times right.
                time = (frame.time or 0) - origin
                if mixer.seconds + _SHORTEST_GAP < time <= (length or limits.MAX_RECORDING_HOURS * 3600):
                    track.damaged += [mixer.seconds] * (mixer.seconds > 0)
                    mixer.pause_until(time)
                if isinstance(frame, av.AudioFrame):
                    mixer.add(frame)
        if _is_cut_short(path, media, reached):
            track.cut_at = mixer.seconds
            track.damaged = [time for time in track.damaged if time < mixer.seconds]
        track.sound = mixer.sound()
    return track


def _packets(media: InputContainer) -> Iterator[av.Packet]:
    with suppress(av.FFmpegError):  # the file then counts as cut short
        yield from media.demux()


def _is_cut_short(path: Path, media: InputContainer, reached: float) -> bool:
    """Whether the file states more than it holds. FFmpeg guesses some lengths from the file's size."""
    length, size = (media.duration or 0) / av.time_base, path.stat().st_size
    if media.format.name == "wav":
        with path.open("rb") as file:
            return size < int.from_bytes(file.read(8)[4:], "little") < _STREAMED_SIZE
    if media.format.name == "ogg":
        with path.open("rb") as file:
            file.seek(max(size - _LONGEST_OGG_PAGE, 0))
            return not _LAST_OGG_PAGE.search(file.read())
    if (
        media.format.name in ("mp3", "aac")
        and length * (media.streams.audio[0].bit_rate or 0) / 8 < 1.01 * size
    ):
        return False
    return length - reached > _SHORTEST_CUT


class _Mixer:
    """Frames of any rate and layout into one channel."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._samples = bytearray()
        self._resampler: av.AudioResampler | None = None
        self._form: tuple[object, ...] = ()

    def add(self, frame: av.AudioFrame) -> None:
        form = (frame.format.name, frame.layout.name, frame.sample_rate)
        if self._resampler is None or form != self._form:
            self._flush()
            self._resampler, self._form = av.AudioResampler("s16", None, SAMPLE_RATE, SAMPLE_RATE), form
        self.seconds += frame.samples / frame.sample_rate
        if self.seconds > limits.MAX_RECORDING_HOURS * 3600:
            raise InputError(_TOO_LONG)
        frame.pts = None
        self._samples += b"".join(map(_mono, self._resampler.resample(frame)))

    def pause_until(self, seconds: float) -> None:
        self._flush()
        self._samples += bytes(2 * round((seconds - self.seconds) * SAMPLE_RATE))
        self.seconds = seconds

    def sound(self) -> NDArray[np.float32]:
        self._flush()
        return np.divide(np.frombuffer(self._samples, np.int16), 2**15, dtype=np.float32)

    def _flush(self) -> None:
        if self._resampler:
            self._samples += b"".join(map(_mono, self._resampler.resample(None)))
        self._resampler = None


def _mono(frame: av.AudioFrame) -> bytes:
    """A channel in opposite phase to the loudest is turned over, or the two would cancel."""
    channels = frame.to_ndarray().reshape(frame.samples, -1).T.astype(np.float32)
    sizes = np.linalg.norm(channels, axis=1)
    signs = np.where(channels @ channels[sizes.argmax()] < _OPPOSED * sizes * sizes.max(), -1, 1)
    return (signs @ channels / len(signs)).clip(-(2**15), 2**15 - 1).astype(np.int16).tobytes()
