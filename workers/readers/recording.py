"""Audio and video, transcribed on this machine."""

import time
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from pathlib import Path

from rapidfuzz import fuzz, utils

from summaries.core.errors import InputError
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.transcriber import SAMPLE_RATE, Transcriber
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.transcripts import Cue, paragraphs
from workers.readers.containers import guarded
from workers.readers.progress import check_pace, report
from workers.readers.sound import Track, decode

_NOTE = "This was transcribed by {}, which can mishear words and figures, and does not tell speakers apart."
_TRACKS_NOTE = "{} sound tracks were transcribed. What several of them hold is given once."
_MOST_LISTED = 5
_SAME_WORDS = 80  # of 100. The same speech is heard a little differently in another mix
_LONGEST_CUE_MS = 30_000


def read(path: Path) -> Draft:
    track = _track(path, 0)
    config, count = ModelConfig.from_environment(), track.track_count
    transcriber = Transcriber(config, lambda: report("Fetching the speech model, which is done once"))
    report("Transcribing")
    heard: list[list[Cue]] = []
    missed, damaged, cuts, started = [], [], [], 0.0
    # Tracks are not mixed, since they may speak at once, as a translation or a commentary does.
    for index in range(count):
        track = _track(path, index) if index else track
        minutes = len(track.sound) / SAMPLE_RATE / 60
        heard.append([])
        for start, end, text, language, word_starts in transcriber.transcribe(track.sound):
            # Languages are found for minutes ahead of the first words, which would make the pace seem slow.
            started = started or time.monotonic()
            if text:
                times = [(offset, round(1000 * seconds)) for offset, seconds in word_starts]
                heard[-1].append(
                    Cue(round(1000 * start), round(1000 * end), [text], language=language, word_times=times)
                )
            else:
                missed.append(f"{_clock(start)} to {_clock(end)}")
            done = index * minutes + end / 60
            check_pace(done, count * minutes, time.monotonic() - started, "minutes of sound")
            report(f"Transcribing: {min(done / (count * minutes), 1):.0%}")
        damaged += track.damaged
        cuts += [] if track.cut_at is None else [track.cut_at]
    losses = ["A sound track is in a form that could not be read."] * track.has_unknown_track
    if damaged:
        losses.append(f"Some sound is damaged or missing at {_listed(map(_clock, sorted(damaged)))}.")
    if cuts:
        losses.append(f"The file is cut short: its sound ends at {_clock(max(cuts))}.")
    if not any(heard):
        raise InputError(" ".join(["No speech was heard in the recording.", *losses]))
    if missed:
        losses.append(f"No words could be made out in some speech: {_listed(missed)}.")
    notes = [
        _NOTE.format(Path(config.transcriber).name),
        *[_TRACKS_NOTE.format(count)] * (count > 1),
        *["What the video shows was not read."] * track.has_picture,
    ]
    return Draft(sorted(_paragraphs(heard), key=lambda block: block.times[0][1]), notes=notes + losses)


def _track(path: Path, index: int) -> Track:
    with guarded(path, ".mp3", "a recording"):
        return decode(path, index)


def _paragraphs(tracks: list[list[Cue]]) -> Iterator[DraftBlock]:
    """The fullest track is kept whole, since it may be a mix of the others."""
    kept: list[Cue] = []
    for cues in sorted(tracks, key=lambda cues: -sum(len(cue.lines[0]) for cue in cues)):
        fresh = [cue for cue in cues if not _is_among(cue, kept)]
        yield from (block for block in paragraphs(fresh) if block.text)
        kept = sorted(kept + fresh, key=lambda cue: cue.start)


def _is_among(cue: Cue, others: list[Cue]) -> bool:
    first, last = (
        bisect_left(others, moment, key=lambda one: one.start)
        for moment in (cue.start - _LONGEST_CUE_MS, cue.end or 0)
    )
    meanwhile = " ".join(one.lines[0] for one in others[first:last] if (one.end or 0) > cue.start)
    # The shorter text is looked for in the longer, so the other's "Yes" must not be the shorter.
    compare = fuzz.partial_ratio if len(meanwhile) > len(cue.lines[0]) else fuzz.ratio
    return compare(cue.lines[0], meanwhile, processor=utils.default_process) >= _SAME_WORDS


def _listed(places: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(places))
    more = f" and {len(distinct) - _MOST_LISTED} more" if len(distinct) > _MOST_LISTED else ""
    return ", ".join(distinct[:_MOST_LISTED]) + more


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
