"""Runs a method as a digest: drop reprints, prefilter, balance the documents, group and annotate."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from summaries.core.request import Progress
from summaries.core.summary import Summary, SummarySentence
from workers.engine.corpus import SourceSentence, words_in
from workers.engine.digest.annotation import Annotator
from workers.engine.digest.backing import backing, paraphrases
from workers.engine.digest.balance import held_to_half
from workers.engine.digest.first_cut import first_cut
from workers.engine.digest.reprints import Reprints
from workers.engine.digest.statements import Statements
from workers.engine.digest.subset import CorpusSubset
from workers.engine.digest.wording import listed
from workers.engine.scoring.statistics import long_above
from workers.engine.selection.unchanged import unchanged_summary
from workers.engine.task import Task

Summarize = Callable[[Task], Summary]

_MOST_RERUNS = 2
_MOST_NAMED = 5  # documents in a note


def with_backing_rows(task: Task, summary: Summary) -> Summary:
    """Each row of a table is a source of its own, so rows can back each other."""
    statements = Statements(task.corpus, Reprints(task.corpus))

    def backed(sentences: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
        return tuple(replace(s, backing=backing(statements.of(s), statements)) for s in sentences)

    return replace(summary, sentences=backed(summary.sentences), extractive=backed(summary.extractive))


def digest(task: Task, method: Summarize) -> Summary:
    task.report(Progress("Comparing documents"))
    reprints = Reprints(task.corpus)
    annotator = Annotator(Statements(task.corpus, reprints), task.options, partial(paraphrases, task))
    own = reprints.own_sentences()
    offered = first_cut(task.corpus, own, task.options)
    task.notes += [*reprints.notes(), *_cut_note(own, offered)]
    subset = CorpusSubset(task.corpus, offered)
    if subset.has_whole_documents and (whole := unchanged_summary(replace(task, corpus=subset.corpus))):
        return annotator.annotated(whole.renumbered(subset.positions))
    summary = _balanced(task, method, reprints, offered, subset)
    if summary.headings:
        return annotator.annotated(summary)
    sentences, extractive = annotator.arranged(summary.sentences), annotator.arranged(summary.extractive)
    return annotator.annotated(replace(summary, sentences=sentences, extractive=extractive))


def _balanced(
    task: Task,
    method: Summarize,
    reprints: Reprints,
    offered: list[list[SourceSentence]],
    subset: CorpusSubset,
) -> Summary:
    """Run the method. If a long document takes over half the summary, rerun it on less of that one."""
    sizes = [
        words_in(sentences) if reprints.original[p] == p else 0
        for p, sentences in enumerate(reprints.sentences)
    ]
    limit = math.inf if task.options.focus else long_above(sizes)
    long = {position for position, size in enumerate(sizes) if size > limit}
    summary, notes = _run(task, method, subset)
    for _ in range(_MOST_RERUNS):
        sides = filter(None, (summary.sentences, summary.extractive))
        found = (held_to_half(task.corpus, side, offered, long, task.options.words) for side in sides)
        if not (held := next(filter(None, found), None)):
            break
        position, kept = held
        offered[position] = kept
        long.remove(position)
        task.notes.append(
            f"Document {position + 1} is much longer than the others, so its share was limited."
        )
        summary, notes = _run(task, method, CorpusSubset(task.corpus, offered))
    task.notes += notes
    return summary


def _run(task: Task, method: Summarize, subset: CorpusSubset) -> tuple[Summary, list[str]]:
    def report(progress: Progress) -> None:
        task.report(progress.renumbered(subset.positions))

    inner = replace(task, corpus=subset.corpus, report=report, notes=[])  # it shares `models_used`
    return method(inner).renumbered(subset.positions), inner.notes


def _cut_note(own: Sequence[list[SourceSentence]], offered: Sequence[list[SourceSentence]]) -> list[str]:
    if not (
        cut := [position for position, sentences in enumerate(own) if len(offered[position]) < len(sentences)]
    ):
        return []
    kept, whole = (sum(words_in(documents[position]) for position in cut) for documents in (offered, own))
    named = (
        f"document{'s' * (len(cut) > 1)} {listed(cut)}"
        if len(cut) <= _MOST_NAMED
        else f"{len(cut)} documents"
    )
    return [
        f"A first cut chose {kept:,} of the {whole:,} words of {named} for the method to weigh. "
        "Backing and differing figures were sought in all of the text."
    ]
