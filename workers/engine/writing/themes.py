"""Words each theme of some reviews, and keeps the reviews of which that wording is true."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from summaries.core.request import Progress
from summaries.core.summary import SummarySentence
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.writing import prompts, tuning
from workers.engine.writing.writer import Request, Writer

_QUOTED = "One review"  # or its "I" would seem to speak for them all


def written_themes(
    writer: Writer, themes: Sequence[Sequence[SourceSentence]]
) -> list[tuple[SummarySentence, list[SourceSentence]]]:
    """Each theme is its remarks, the most typical first. That one is quoted if it is true of far more."""
    task, instruction = writer.task, prompts.THEME.format(words=tuning.SENTENCE // 2)
    distinct = (list({one.terms: one for one in reversed(own)}.values()) for own in themes)
    requests = [
        Request(writer.material(sorted(own[-tuning.REMARKS_READ :])), instruction) for own in distinct
    ]
    drafts = writer.write(requests, tuning.SENTENCE // 2, Progress("Writing"))
    worded = []
    for remarks, draft in zip(themes, drafts, strict=True):
        task.report(Progress("Counting"))
        options = [(one, _true_of(task, one.text, remarks)) for one in draft.usable[:1]]
        if not options or len(options[0][1]) < min(len(remarks), tuning.REMARKS_READ) / 2:
            quoted = replace(remarks[0].copied(), origin=_QUOTED)
            options.append((quoted, _true_of(task, quoted.text, remarks) or [remarks[0]]))
        worded.append(max(options, key=lambda option: len(option[1])))
    task.note_once(writer.gate.notes(sentence for sentence, _ in worded))
    return worded


def _true_of(task: Task, statement: str, remarks: Sequence[SourceSentence]) -> list[SourceSentence]:
    """The remarks that entail it, the nearest in meaning first.

    Of a large theme only some are tried, evenly spread. The count ends where they stop agreeing.
    """
    if remarks[0].language != "en" or "check" in task.without:
        return list(remarks)
    cosines = task.vectors[[one.index for one in remarks]] @ task.embedder.embed([statement])[0]
    ranked = [remarks[place] for place in np.argsort(-cosines, kind="stable")]
    tried = np.unique(np.linspace(0, len(ranked) - 1, tuning.REMARKS_TRIED, dtype=int))
    inferences = task.entailment.infer([(ranked[place].said, statement) for place in tried])
    agrees = np.array([bool(one and one.entailment > 0.5) for one in inferences])
    if len(tried) == len(ranked):
        return [ranked[place] for place in tried[agrees]]
    lead = np.cumsum(np.where(agrees, 1, -2))  # so two in three must agree
    end = tried[lead.argmax()] + 1 if lead.max() > 0 else 0
    return [ranked[place] for place in range(end) if place not in tried[~agrees]]
