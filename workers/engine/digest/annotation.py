"""Marks each sentence of a digest with the sources that back it, disputed figures, and whether it is new."""

from collections.abc import Sequence
from dataclasses import replace

from summaries.core.summary import Summary, SummarySentence
from workers.engine.digest.backing import backing
from workers.engine.digest.disputes import Disputes
from workers.engine.digest.meaning import Meaning, RationedCheck
from workers.engine.digest.news import News

_MOST_OPENINGS = 12  # sentences whose figures are compared even if the summary omits them
_NOT_ALL_COMPARED = (
    "Only the likeliest pairs of figures were compared, so the sources may differ in others too."
)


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
    latest_first = reversed(range(len(statements.corpus.documents)))
    openings = [one for position in latest_first for one in statements.opening(position) if one.figures]
    compared = [*shown.values(), *openings[:_MOST_OPENINGS]]
    disputes = Disputes(compared, meaning, checks[0])
    distinct = list(dict.fromkeys(shown.values()))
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

    return replace(
        summary,
        sentences=tuple(map(marked, summary.sentences)),
        extractive=tuple(map(marked, summary.extractive)),
        notes=(*summary.notes, *disputes.notes(compared, earlier), *[_NOT_ALL_COMPARED] * checks[0].ran_out),
        still_new=news.unshown(summary.sentences),
    )
