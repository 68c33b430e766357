"""SRT and WebVTT: cues joined into paragraphs of speech that keep their times."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from summaries.core.errors import InputError
from workers.engine.text.clean import normalise
from workers.engine.text.draft import Draft
from workers.engine.text.transcripts import TIME, Cue, milliseconds, paragraphs
from workers.readers.decoding import decode_file

_WORD_TIME = re.compile(r"<\d[\d:.]{6,14}>")
_VTT_ASIDE = re.compile(r"(?<=\n\n)(?:(?:NOTE|STYLE|REGION)\b.*\n(?:(?!.*-->).+\n)*|.+\n(?=.*-->))")
# With the cue's number above it. Only a line that opens with two times and an arrow begins a cue.
_TIMING = re.compile(
    rf"^(?:\d+ *\n)? *(?=\d+:\d+[:.,])({TIME}) *--> *({TIME})(?: +\w+:\S+)* *$", re.MULTILINE
)
_BAD_TIMING = re.compile(r"^(?:\d+\n)?(?=\d+:\d+[:.,])\d[\d :,.]{4,20}-+>[\d :,.]*$", re.MULTILINE)

_VOICE = re.compile(r"<v(?:\.[^\s<>]+)?\s+([^<>]+)>")
_TAG = re.compile(r"<rt>[^<>]*</rt>|</?(?:[biusv]|c|font|lang|ruby|span)\b[^<>]*>|\{\\[^{}]*\}|[♪♫]", re.I)
_SOUND = re.compile(
    r"(?<![A-Za-z\d])[\[【][^\[\]【】\d]{1,80}[\]】](?!:)"
    r"|^[- ]*[(（][^()（）\d.,，。]{1,40}[)）](?= *$| +[A-Z])"
    r"|\((?:\w+ )?(?:laugh|chuckl|applau|sigh|cough|inaudible)\w*\)",
    re.MULTILINE,
)


def read(path: Path) -> Draft:
    cues, notes = [], []
    sounds = untimed = 0
    for start, end, text in _events(normalise(decode_file(path))):
        text = re.sub(r"\\N|<br ?/?>", "\n", text).replace(r"\h", " ")
        voices = _VOICE.findall(text)
        speaker = html.unescape(voices[0]) if len(voices) == 1 else ""
        text = _VOICE.sub("" if speaker else r"\n\1: ", text)
        text, count = _SOUND.subn(" ", html.unescape(_TAG.sub("", text)))
        sounds += count
        text, count = _BAD_TIMING.subn("", text)
        untimed += count
        lines = [" ".join(line.split()) for line in text.split("\n") if re.search(r"\w", line)]
        if lines:
            cues.append(Cue(milliseconds(start), milliseconds(end), lines, speaker))
    if sounds:
        notes.append("Descriptions of sounds, such as [music], were left out.")
    if untimed:
        notes.append("Some subtitles have damaged times, and were given the time of the one before.")
    return Draft(list(paragraphs(_fold_repeats(cues))), notes=notes)


def _events(text: str) -> Iterator[tuple[str, str, str]]:
    """Each cue's start, end and text."""
    text = re.sub(r"\n[ \t]+(?=\n(?:NOTE|.*\n.*-->))", "\n", _WORD_TIME.sub("", text.replace("\t", " ")))
    if text.lstrip().startswith("WEBVTT"):
        text = _VTT_ASIDE.sub("", text + "\n")
    _, *parts = _TIMING.split(text)
    if not parts:
        raise InputError("The file has no timed subtitles. If it is plain text, rename it to end in .txt.")
    return zip(parts[::3], parts[1::3], parts[2::3], strict=True)


def _fold_repeats(cues: list[Cue]) -> list[Cue]:
    """Remove the repeated lines of rolling captions. Repeats that are rare were really spoken, and stay."""
    fresh = [replace(cue, lines=_new_lines(before.lines, cue.lines)) for before, cue in pairwise(cues)]
    repeats = sum(new != cue for new, cue in zip(fresh, cues[1:], strict=True))
    return cues[:1] + fresh if repeats > max(len(fresh) / 3, 1) else cues


def _new_lines(shown: list[str], lines: list[str]) -> list[str]:
    text = "\n".join(lines)
    for first in range(max(len(shown) - 4, 0), len(shown)):
        kept = "\n".join(shown[first:])
        if text.startswith(kept) and not text[len(kept) : len(kept) + 1].strip():
            return text[len(kept) :].strip().splitlines()
    return lines
