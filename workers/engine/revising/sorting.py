"""Sorts a reader's request into steps that a small writer can take one at a time."""

import re
from enum import StrEnum
from typing import NamedTuple

from summaries.core.request import Progress
from workers.engine.writing import prompts, tuning
from workers.engine.writing.writer import Writer


class Action(StrEnum):
    """In the order in which they are taken."""

    REMOVE = "REMOVE"
    SHORTEN = "SHORTEN"
    READER = "READER"
    TONE = "TONE"
    ADD = "ADD"
    LENGTHEN = "LENGTHEN"
    LIST = "LIST"


class RevisionStep(NamedTuple):
    action: Action
    subject: str = ""


_STEP = re.compile(
    r"\b(?:(ADD|REMOVE|READER|SHORTEN) +(\w[^;]*?)[.\s]*(?=;|$)|(SHORTEN|TONE|LENGTHEN|LIST)\b)"
)


def steps_for(writer: Writer, instruction: str) -> list[RevisionStep]:
    """A request that the writer cannot sort is passed on to it as one for new wording."""
    prompt = prompts.SORTING + prompts.fill(prompts.SORT, instruction=instruction)
    [[reply, *_]] = writer.model.complete(
        [prompt], tuning.SENTENCE, 1, lambda _: writer.task.report(Progress("Revising")), prompts.SORTING
    )
    steps = dict.fromkeys(
        RevisionStep(Action(with_subject or alone), subject)
        for with_subject, subject, alone in _STEP.findall(reply.text.strip().partition("\n")[0])
    )
    return sorted(steps, key=lambda step: list(Action).index(step.action)) or [RevisionStep(Action.TONE)]
