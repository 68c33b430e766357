"""SRT and WebVTT: cues joined into paragraphs of speech that keep their times."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pysubs2

from summaries.core.errors import InputError
from summaries.core.words import is_finished
from workers.engine.readers.decoding import decode_file
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.speakers import SPEAKER

# pysubs2 would take a line with two word times for a new cue, and notes and cue names for speech.
_WORD_TIME = re.compile(r"<\d[\d:.]{6,14}>")
_VTT_ASIDE = re.compile(r"(?<=\n\n)(?:(?:NOTE|STYLE|REGION)\b.*\n(?:(?!.*-->).+\n)*|.+\n(?=.*-->))")
_SRT_TIMING = re.compile(r"\d:\d+:\d+[,.]\d+ *-->")
_BAD_TIMING = re.compile(r"^(?:\d+\n)?\d[\d :,.]{4,20}-+>.*", re.MULTILINE)

_VOICE = re.compile(r"<v(?:\.[^\s<>]+)?\s+([^<>]+)>")
_TAG = re.compile(r"<rt>[^<>]*</rt>|</?(?:[biusv]|c|font|lang|ruby|span)\b[^<>]*>|\{\\[^{}]*\}|[♪♫]", re.I)
_SOUND = re.compile(
    r"(?<![A-Za-z\d])[\[【][^\[\]【】\d]{1,80}[\]】](?!:)"
    r"|^[- ]*[(（][^()（）\d.,，。]{1,40}[)）](?= *$| +[A-Z])"
    r"|\((?:\w+ )?(?:laugh|chuckl|applau|sigh|cough|inaudible)\w*\)",
    re.MULTILINE,
)
_TURN = re.compile(r"(?:>>+|[-–—](?![\d-]))\s*")
_OPENER = re.compile(r"(?:The|This|That|There|It|We|You|They|He|She|And|But|So|Now|What|How|Why|If)\b")
_PAUSE_MS = 2_000
_PARAGRAPH_CHARACTERS = 600
_MAX_PARAGRAPH_CHARACTERS = 3_000


class _Cue(NamedTuple):
    start: int  # milliseconds
    end: int
    lines: list[str]


def read(path: Path) -> Draft:
    cues, notes = [], []
    sounds = untimed = 0
    for event in _events(normalise(decode_file(path))):
        text = re.sub(r"\\N|<br ?/?>", "\n", event.text).replace(r"\h", " ")
        text, count = _SOUND.subn(" ", html.unescape(_TAG.sub("", _VOICE.sub(r"\n\1: ", text))))
        sounds += count
        text, count = _BAD_TIMING.subn("", text)
        untimed += count
        lines = [" ".join(line.split()) for line in text.split("\n") if re.search(r"\w", line)]
        if lines:
            cues.append(_Cue(event.start, event.end, lines))
    if sounds:
        notes.append("Descriptions of sounds, such as [music], were left out.")
    if untimed:
        notes.append("Some subtitles have damaged times, and were given the time of the one before.")
    return Draft(list(_paragraphs(_fold_repeats(cues))), notes=notes)


def _events(text: str) -> list[pysubs2.SSAEvent]:
    kind = "srt" if _SRT_TIMING.search(text) and not text.lstrip().startswith("WEBVTT") else "vtt"
    text = re.sub(r"\n[ \t]+(?=\n(?:NOTE|.*\n.*-->))", "\n", _WORD_TIME.sub("", text))
    if kind == "vtt":
        text = _VTT_ASIDE.sub("", text + "\n")
    # pysubs2 drops a number that ends a cue as the next one's counter, so the last cue needs one too.
    text = re.sub(r"(?<=\n\n)(?=.*-->)", "0\n", text).rstrip()
    if not text.rpartition("\n\n")[2].isdigit():
        text += "\n\n0"
    events = pysubs2.SSAFile.from_string(text, format_=kind, keep_html_tags=True).events
    if not events:
        raise InputError("The file has no timed subtitles. If it is plain text, rename it to end in .txt.")
    return events


def _fold_repeats(cues: list[_Cue]) -> list[_Cue]:
    """Remove the repeated lines of rolling captions. Repeats that are rare were really spoken, and stay."""
    fresh = [cue._replace(lines=_new_lines(before.lines, cue.lines)) for before, cue in pairwise(cues)]
    repeats = sum(new != cue for new, cue in zip(fresh, cues[1:], strict=True))
    return cues[:1] + fresh if repeats > max(len(fresh) / 3, 1) else cues


def _new_lines(shown: list[str], lines: list[str]) -> list[str]:
    text = "\n".join(lines)
    for first in range(max(len(shown) - 4, 0), len(shown)):
        kept = "\n".join(shown[first:])
        if text.startswith(kept) and not text[len(kept) : len(kept) + 1].strip():
            return text[len(kept) :].strip().splitlines()
    return lines


def _paragraphs(cues: list[_Cue]) -> Iterator[DraftBlock]:
    all_lines = [line for cue in cues for line in cue.lines]
    is_punctuated = sum(map(is_finished, all_lines)) > len(all_lines) / 8
    block, speaker, last_end = DraftBlock(""), "", 0
    for cue in cues:
        for index, line in enumerate(cue.lines):
            turn = _TURN.match(line)
            line = line[turn.end() :] if turn else line
            name = match[0] if (match := SPEAKER.match(line)) else ""
            said = line[len(name) :] if name == speaker else line
            has_ended = is_finished(block.text)
            is_due = cue.start - last_end >= _PAUSE_MS or len(block.text) > _PARAGRAPH_CHARACTERS
            if index == 0 and not has_ended:
                # With no full stop, only a pause or a capitalised opener such as "The" marks an end.
                is_silence = cue.start - last_end >= _PAUSE_MS and not is_punctuated
                is_new = bool(_OPENER.match(said)) and not block.text.endswith(",")
                is_break = is_silence or is_new or len(block.text) > _MAX_PARAGRAPH_CHARACTERS
            else:
                is_break = index == 0 and is_due
            if block.text and (is_break or turn or name not in ("", speaker)):
                yield block
                block = DraftBlock("")
            speaker = name or ("" if turn else speaker)
            if index == 0 or not block.text:
                block.times.append((len(block.text), cue.start // 1000))
            block.text += f"\n{said}" if block.text else line
        last_end = cue.end
    yield block
