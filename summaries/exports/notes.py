"""A summary's notes, for someone who gets the file and has no access to the site.

They are stored as text in results that never change, so they are recognised by their wording.
"""

import re
from collections.abc import Sequence

from summaries.core.layout import notes_beside
from summaries.core.summary import Figure, Source, Summary, SummarySentence

# What went unread is kept. What to do about it is not, since only the sender can do that.
_REWORDINGS = (
    (re.compile(r" To summarize one of those, untick the sections of the rest\.$"), ""),
    (re.compile(r" Saving the file again in Word makes it readable\.$"), ""),
    (re.compile(r" Print it to a PDF from Adobe Reader\.$"), ""),
    (
        re.compile(r"To read scanned (pages? [-\d, ]+), install tesseract: .*"),
        r"Scanned \1 could not be read.",
    ),
    (re.compile(r"can be read only by OCR\. Install tesseract's language pack .*"), "could not be read."),
    (re.compile(r"^\d+ unticked sections? (was|were) left out\.$"), ""),  # an export names them
)


def notes_to_send(summary: Summary, sentences: Sequence[SummarySentence]) -> list[str]:
    """Differing figures are noted only if they do not stand beside one of `sentences`."""
    shown = {_sources(dispute) for one in sentences for dispute in one.disputes}
    # The two sides can quote the same dispute in other words, and its note has one side's.
    known = (*summary.sentences, *summary.extractive, *sentences)
    told = [dispute for one in known for dispute in one.disputes if _sources(dispute) in shown]
    notes = (note for note in notes_beside(summary) if not any(_repeats(note, dispute) for dispute in told))
    return list(filter(None, map(without_advice, notes)))


def without_advice(note: str) -> str:
    for pattern, wording in _REWORDINGS:
        note = pattern.sub(wording, note)
    return note


def _sources(dispute: Sequence[Figure]) -> frozenset[Source]:
    return frozenset(source for figure in dispute for source in figure.sources)


def _repeats(note: str, dispute: Sequence[Figure]) -> bool:
    return (
        note.startswith("Sources differ: ")
        and note.count("” (document") == len(dispute)
        and all(f"“{figure.text}”" in note for figure in dispute)
    )
