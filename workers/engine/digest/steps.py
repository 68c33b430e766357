"""Runs a method as a digest: drop reprints, summarize the news and the rest, group and annotate."""

from collections.abc import Sequence
from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Summary, SummarySentence
from workers.engine.digest.annotation import annotated
from workers.engine.digest.aspects import grouped, news_first
from workers.engine.digest.backing import backing
from workers.engine.digest.balance import Summarize
from workers.engine.digest.blends import unblended
from workers.engine.digest.meaning import Meaning, RationedCheck
from workers.engine.digest.news import News
from workers.engine.digest.passes import news_and_rest
from workers.engine.digest.reprints import Reprints
from workers.engine.digest.statements import Statements
from workers.engine.digest.subset import CorpusSubset
from workers.engine.extracting.selection.headed import as_points
from workers.engine.extracting.selection.unchanged import unchanged_summary
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.task import Task

# For the check, in each step. A method that writes takes minutes anyway, so it may ask more.
_QUESTIONS, _TIMES_IF_WRITTEN = 16, 3
_QUESTIONS_ON_FIGURES = 48  # a pair takes two to five, and a miss looks like agreement
_STAGE = "Comparing documents"
_ALL_KEPT = "The text is already within {words} words, so all of it is kept, with what is new first."


def with_backing_rows(task: Task, summary: Summary) -> Summary:
    """Each row of a table is a source of its own, so rows can back each other."""
    statements = Statements(task.corpus, Reprints(task.corpus))
    meaning, no_check = Meaning(task, statements), RationedCheck(task, statements, 0, _STAGE)

    def backed(sentences: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
        found = backing(list(map(statements.of, sentences)), meaning, no_check)
        return tuple(replace(one, backing=backers) for one, backers in zip(sentences, found, strict=True))

    return replace(summary, sentences=backed(summary.sentences), extractive=backed(summary.extractive))


def digest(task: Task, method: Summarize, writes: bool) -> Summary:
    task.report(Progress(_STAGE))
    statements = Statements(task.corpus, reprints := Reprints(task.corpus))
    meaning, times = Meaning(task, statements), _TIMES_IF_WRITTEN if writes else 1
    for_news, for_figures, for_backing = (
        RationedCheck(task, statements, times * questions, _STAGE)
        for questions in (_QUESTIONS, _QUESTIONS_ON_FIGURES, _QUESTIONS)
    )
    news, own = News(task, meaning, for_news), reprints.own_sentences()
    task.notes += reprints.notes()

    def arranged(sentences: Sequence[SummarySentence]) -> tuple[SummarySentence, ...]:
        """The news, then a style's headings or else paragraphs by subject."""
        if summary.headings:
            return news_first(sentences, news, task.corpus)
        groups = grouped(unblended(sentences, meaning, for_figures, task.options.words), news, meaning)
        return as_points(groups) if summary.is_list else groups

    if whole := _unchanged(task, own):
        summary = replace(whole, sentences=news_first(whole.sentences, news, task.corpus))
        if summary != whole:
            summary = replace(summary, notes=(_ALL_KEPT.format(words=task.options.words),))
    else:
        summary = news_and_rest(task, method, reprints, news, own)
        summary = replace(
            summary, sentences=arranged(summary.sentences), extractive=arranged(summary.extractive)
        )
    if not writes:  # the marks take far longer than the sentences did
        task.report(Progress(_STAGE, extractive=summary.sentences))
    return annotated(summary, meaning, news, (for_figures, for_backing), task.options.earlier)


def _unchanged(task: Task, own: Sequence[list[SourceSentence]]) -> Summary | None:
    if sum(map(words_in, own)) > task.options.words:
        return None
    subset = CorpusSubset(task.corpus, own)
    whole = subset.has_whole_documents and unchanged_summary(replace(task, corpus=subset.corpus))
    return whole.renumbered(subset.positions) if whole else None
