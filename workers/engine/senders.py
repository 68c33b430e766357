"""Says whose words a thread's summary holds, so that two people's "I" do not read as one."""

from dataclasses import replace
from itertools import groupby

from summaries.core.summary import Summary, SummarySentence
from workers.engine.context import Context
from workers.engine.task import Task
from workers.engine.text.speakers import is_first_person


def with_senders(task: Task, summary: Summary) -> Summary:
    """On a side that says "I" or "we", each run of sentences gets its sender as a heading."""
    context = Context(task)

    def sender(sentence: SummarySentence) -> str:
        return context.sender(task.corpus.sentence_at(sentence.sources[0]))

    def signed(side: tuple[SummarySentence, ...]) -> tuple[SummarySentence, ...]:
        if not any(is_first_person(one.text) and sender(one) for one in side):
            return side
        return tuple(
            replace(sentence, aspect=name, starts_paragraph=place == 0)
            for name, run in groupby(side, sender)
            for place, sentence in enumerate(run)
        )

    return replace(summary, sentences=signed(summary.sentences), extractive=signed(summary.extractive))
