"""Timed speech as paragraphs. Times and speakers become structure, and stay out of the sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from summaries.core.speakers import SPEAKER
from summaries.core.words import count_words, ends_sentence, is_finished
from workers.engine.text.draft import DraftBlock

TIME = r"\d{1,3}(?::\d{1,2}){1,2}(?:[.,]\d{1,3})?"

_NAME = r"[^\W\da-z][^:\[\]\t]{0,60}?"
_START = rf"(?!\d+:\d\b(?!:)){TIME}"  # "3:1" is a ratio
_RANGE = r"(?:-+>|(?<=:\d\d:\d\d )[-–]|(?<=\.\d\d\d )[-–]|[-–](?= ?[\d:.]+[\])]))"  # not "9:00 - 12:00"
_TIMES = rf"[\[(]?(?P<start>{_START})(?: ?[AP]M)?(?: ?(?P<arrow>{_RANGE}) ?(?P<end>{TIME}))?[\])]?"
_STAMPS = [
    # Teams, Otter and Zoom: "Ana Silva  0:03", "[Ana Silva] 10:02:15", "Ana (00:03): Hello."
    re.compile(rf"\[?(?P<name>{_NAME})\]?(?:\s+|(?=[\[(])){_TIMES}(?:(?:(?<=[\])]):?|:)\s+(?P<said>.+)|:?)"),
    # Whisper and video pages: "[00:04.000 --> 00:08.000] Hello.", "0:04". A page may spell the time out too.
    re.compile(
        rf"{_TIMES}(?:\s+From (?P<name>{_NAME})(?: [Tt]o {_NAME})? ?:)?"
        r"(?:\s*[-–:]?\s+(?P<said>.+)|(?<=\])\S.*|:?)"
    ),
]
_SPELLED_TIME = re.compile(r"^(\d+(?::\d\d)+?)(?:\d+ (?:hour|minute|second)s?(?:, )?)+")
_TURN = re.compile(r"(?:>>+|[-–—](?![\d-]))\s*")
_OPENER = re.compile(r"(?:The|This|That|There|It|We|You|They|He|She|And|But|So|Now|What|How|Why|If)\b")
_LONGEST_NAME = 6  # words
_SLOWEST_SPEECH = 0.4  # words a second. Agendas and logs have times too, but far fewer words between them
_FASTEST_SPEECH = 6
_LATEST_START_MS = 120_000
_LONGEST_LAST_CUE = 300  # words
_PAUSE_MS = 2_000
_PARAGRAPH_CHARACTERS = 600
_MAX_PARAGRAPH_CHARACTERS = 3_000


@dataclass
class Cue:
    start: int  # milliseconds
    end: int | None
    lines: list[str] = field(default_factory=list)
    speaker: str = ""
    page: int | None = None
    stamp: str = ""  # its time, as written
    is_bare: bool = False  # its words follow its time, with no bracket or line between
    language: str = ""  # as heard in a recording
    word_times: list[tuple[int, int]] = field(default_factory=list)  # (offset in its one line, milliseconds)


def milliseconds(time: str) -> int:
    whole, _, fraction = time.replace(",", ".").partition(".")
    seconds = sum(int(part) * 60**power for power, part in enumerate(reversed(whole.split(":"))))
    return 1000 * seconds + int(fraction.ljust(3, "0"))


def find_transcript(blocks: Sequence[DraftBlock]) -> tuple[int, list[DraftBlock]] | None:
    """If the blocks end in a transcript: the index at which it begins, and the blocks to put there."""
    found = ((sum(1 for _ in _stamped(blocks, stamp)), place) for place, stamp in enumerate(_STAMPS))
    count, place = max(found)
    if count < 2:
        return None
    stamp = _STAMPS[place]
    first = next(_stamped(blocks, stamp))
    parts = _parts(blocks[first:], stamp)
    cues = [cue for part in parts if isinstance(part, list) for cue in part]
    _take_names(cues)
    if not _is_speech(cues):
        return None
    before = blocks[first].text.split("\n")
    opening = "\n".join(before[: next(at for at, line in enumerate(before) if _match(stamp, line))])
    timed = [block for part in parts for block in (paragraphs(part) if isinstance(part, list) else [part])]
    return first, [DraftBlock(opening, page=blocks[first].page), *timed]


def _match(stamp: re.Pattern[str], line: str) -> re.Match[str] | None:
    if ":" not in line[:80]:
        return None
    found = stamp.fullmatch(_SPELLED_TIME.sub(r"\1 ", " ".join(line.split())).strip())
    name = (found["name"] or "").split() if found else []
    return found if len(name) <= _LONGEST_NAME and not (name and name[-1].islower()) else None


def _stamped(blocks: Sequence[DraftBlock], stamp: re.Pattern[str]) -> Iterator[int]:
    for index, block in enumerate(blocks):
        yield from (index for line in block.text.split("\n") if _match(stamp, line))


def _parts(blocks: Sequence[DraftBlock], stamp: re.Pattern[str]) -> list[list[Cue] | DraftBlock]:
    """Runs of cues, and the headings and tables between them."""
    parts: list[list[Cue] | DraftBlock] = []
    cues: list[Cue] = []
    for block in blocks:
        lines = [(line.strip(), _match(stamp, line)) for line in block.text.split("\n") if line.strip()]
        # A name or a time on a line of its own may have been taken for a heading.
        is_speech = cues and (block.kind.is_prose or not cues[-1].lines)
        if not (is_speech or any(found for _, found in lines)):
            parts.append(block)
            cues = []
            continue
        for line, found in lines:
            if found:
                if not cues:
                    parts.append(cues)
                elif found["arrow"] and cues[-1].lines[1:] and cues[-1].lines[-1].isdigit():
                    cues[-1].lines.pop()  # the number of a pasted subtitle
                end = milliseconds(found["end"]) if found["end"] and ">" in found["arrow"] else None
                is_bare = bool(found["said"]) and line[0].isdigit() and not _SPELLED_TIME.match(line)
                said = [found["said"]] if found["said"] else []
                cues.append(
                    Cue(
                        milliseconds(found["start"]),
                        end,
                        said,
                        found["name"] or "",
                        block.page,
                        found["start"],
                        is_bare,
                    )
                )
            elif cues:
                cues[-1].lines.append(line)
    return parts


def _is_speech(cues: list[Cue]) -> bool:
    words = [count_words(" ".join(cue.lines)) for cue in cues]
    if words[-1] > max(_LONGEST_LAST_CUE, 2 * max(words[:-1])):  # an article that quotes a few lines
        return False
    if all(cue.end is not None for cue in cues):
        return True
    gaps = [(after.start - cue.start) / 1000 for cue, after in pairwise(cues)]
    names = [
        cue.speaker or (label[1] if (label := SPEAKER.match("".join(cue.lines[:1]))) else "") for cue in cues
    ]
    if sum(gap < 0 for gap in gaps) > len(gaps) / 10 or (len(cues) < 3 and "" in names):
        return False
    pace = median(count / max(gap, 1) for count, gap in zip(words, gaps, strict=False))
    has_turns = "" not in names and len(set(names)) < len(cues) and all(words)
    is_early = cues[0].start < _LATEST_START_MS
    is_log = not any(names) and all(cue.is_bare and ends_sentence(cue.lines[-1]) for cue in cues)
    if is_early or cues[0].stamp.count(":") == 2:
        return has_turns or (pace >= _SLOWEST_SPEECH and not is_log and (is_early or not all(names)))
    # Read as minutes and seconds, a timetable or a log could pass for speech that begins late.
    are_round = all(cue.start % 5_000 == 0 for cue in cues)
    runs_on = sum(cue.lines[0][0].islower() for cue in cues if cue.lines) > len(cues) / 4
    return not are_round and (runs_on or (has_turns and len(set(names)) > 1)) and 1 <= pace <= _FASTEST_SPEECH


def _take_names(cues: list[Cue]) -> None:
    """The speaker may also stand after the time, or on the line under it."""
    names = [cue.lines[0] if cue.lines[1:] and not cue.speaker else "" for cue in cues]
    are_names = all(
        name.istitle() and not is_finished(name) and count_words(name) <= _LONGEST_NAME for name in names
    )
    if are_names and (cues[0].end is not None or len(set(names)) < len(names)):
        for cue in cues:
            cue.speaker = cue.lines.pop(0)


def paragraphs(cues: Sequence[Cue]) -> Iterator[DraftBlock]:
    all_lines = [line for cue in cues for line in cue.lines]
    is_punctuated = sum(map(is_finished, all_lines)) > len(all_lines) / 8
    labels = [label[1] for line in all_lines if (label := SPEAKER.match(_TURN.sub("", line, 1)))]
    # A lone "Warning:" is part of what is said.
    names = (
        set(labels) if max(Counter(labels).values(), default=0) > 1 or len(labels) > len(cues) / 2 else set()
    )
    block, speaker, last_end, language = DraftBlock(""), "", None, ""
    for cue in cues:
        if block.text and cue.language != language:
            yield block
            block = DraftBlock("")
        has_paused = last_end is not None and cue.start - last_end >= _PAUSE_MS
        for index, line in enumerate(cue.lines):
            turn = _TURN.match(line)
            said, name = line[turn.end() :] if turn else line, cue.speaker
            if not name and (label := SPEAKER.match(said)) and label[1] in names:
                said, name = said[label.end() :], label[1]
            if index == 0 and not is_finished(block.text):
                # With no full stop, only a pause or a capitalised opener such as "The" marks an end.
                is_new = bool(_OPENER.match(said)) and not block.text.endswith(",")
                is_long = len(block.text) > _MAX_PARAGRAPH_CHARACTERS
                is_break = (has_paused and not is_punctuated) or is_new or is_long
            else:
                is_break = index == 0 and (has_paused or len(block.text) > _PARAGRAPH_CHARACTERS)
            if block.text and (is_break or turn or name not in ("", speaker)):
                yield block
                block = DraftBlock("")
            speaker = name or ("" if turn else speaker)
            if not block.text:
                block.speaker, block.page = speaker, cue.page
            if index == 0 or not block.text:
                block.times.append((len(block.text), cue.start // 1000))
            block.text += f"\n{said}" if block.text else said
            for offset, time in cue.word_times:
                if offset > len(line) - len(said) and time // 1000 > block.times[-1][1]:
                    block.times.append((len(block.text) - len(line) + offset, time // 1000))
        last_end, language = cue.end, cue.language
    yield block
