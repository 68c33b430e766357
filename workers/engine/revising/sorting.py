"""Sorts a reader's request into steps that a small writer can take one at a time."""

import re
from enum import StrEnum
from typing import NamedTuple

from summaries.core.request import Progress
from workers.engine.writing import prompts, tuning
from workers.engine.writing.writer import Material, Request, Writer


class Action(StrEnum):
    """In the order in which they are taken."""

    REMOVE = "remove"
    SHORTER = "shorter"
    REWORD = "reword"
    ADD = "add"
    LONGER = "longer"


class RevisionStep(NamedTuple):
    action: Action
    subject: str = ""


_STEP = re.compile(r"\b(?:(ADD|REMOVE): *(\w.*?)[.\s]*$|(SHORTER|LONGER|REWORD)\b)", re.MULTILINE)


def steps_for(writer: Writer, instruction: str) -> list[RevisionStep]:
    """A request that the writer cannot sort is passed on to it as it stands."""
    request = Request(Material(instruction, (), ()), prompts.SORT)
    [[reply, *_]] = writer.complete([request], tuning.SENTENCE, Progress("Revising"), preface=prompts.SORTING)
    steps = dict.fromkeys(
        RevisionStep(Action((with_subject or alone).lower()), subject)
        for with_subject, subject, alone in _STEP.findall(reply.text)
    )
    return sorted(steps, key=lambda step: list(Action).index(step.action)) or [RevisionStep(Action.REWORD)]
