"""Marks each sentence of a digest with the sources that back it, disputed figures, and whether it is new."""

from collections.abc import Sequence
from dataclasses import replace

from summaries.core.marks import NO_NEWS_CHOSEN, NOT_ALL_COMPARED, NOTHING_NEW
from summaries.core.summary import Summary, SummarySentence
from workers.engine.digest.backing import backing
from workers.engine.digest.disputes import Disputes
from workers.engine.digest.meaning import Meaning, RationedCheck
from workers.engine.digest.news import News
from workers.engine.digest.statements import Statement, Statements

# Sentences whose figures are compared even if the summary omits them: all if they are few, or else openings.
_FEW, _MOST_OPENINGS = 40, 12


def annotated(
    summary: Summary,
    meaning: Meaning,
    news: News,
    checks: tuple[RationedCheck, RationedCheck],
    earlier: Sequence[int],
) -> Summary:
    """`checks` has one ration for figures, and one for backing."""
    statements = meaning.statements
    sentences = filter(statements.is_prose, (*summary.sentences, *summary.extractive))
    shown = {sentence: statements.of(sentence) for sentence in sentences}
    distinct = list(dict.fromkeys(shown.values()))
    disputes = Disputes(distinct, _also_compared(statements), meaning, checks[0])
    backers = dict(zip(distinct, backing(distinct, meaning, checks[1]), strict=True))

    def marked(sentence: SummarySentence) -> SummarySentence:
        if not (statement := shown.get(sentence)):
            return sentence
        return replace(
            sentence,
            backing=backers[statement],
            disputes=disputes.of(statement),
            is_new=news.is_new(sentence),
        )

    still_new, caveats = news.unshown(summary.sentences), [NOT_ALL_COMPARED] * disputes.is_partial
    if earlier and not any(map(news.is_new, summary.sentences)):
        caveats.insert(0, NO_NEWS_CHOSEN if still_new else NOTHING_NEW)
    return replace(
        summary,
        sentences=tuple(map(marked, summary.sentences)),
        extractive=tuple(map(marked, summary.extractive)),
        notes=(*caveats, *summary.notes, *disputes.notes(earlier)),
        still_new=still_new,
    )


def _also_compared(statements: Statements) -> list[Statement]:
    if len(everything := [one for one in statements.all if one.figures]) <= _FEW:
        return everything
    latest_first = reversed(range(len(statements.corpus.documents)))
    openings = [one for position in latest_first for one in statements.opening(position) if one.figures]
    return openings[:_MOST_OPENINGS]
