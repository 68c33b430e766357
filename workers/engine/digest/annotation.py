"""Marks each sentence of a digest with the sources that back it, disputed figures, and whether it is new."""

from collections.abc import Iterable
from dataclasses import replace

from summaries.core.request import Options
from summaries.core.summary import Summary, SummarySentence
from workers.engine.digest.aspects import grouped
from workers.engine.digest.backing import Paraphrases, backing, was_said
from workers.engine.digest.blends import unblended
from workers.engine.digest.disputes import Disputes
from workers.engine.digest.quantities import TOLLS
from workers.engine.digest.statements import Statement, Statements
from workers.engine.selection.headed import as_points


class Annotator:
    def __init__(self, statements: Statements, options: Options, paraphrases: Paraphrases) -> None:
        self._paraphrases = paraphrases
        self._statements, self._disputes = statements, Disputes(statements)
        self._is_list = options.chosen_style().is_list
        self._budget, self._earlier = options.words, frozenset(options.earlier)

    def arranged(self, sentences: Iterable[SummarySentence]) -> tuple[SummarySentence, ...]:
        kept = unblended(list(sentences), self._statements, self._budget)
        groups = grouped(kept, self._statements) if kept else ()
        return as_points(groups) if self._is_list else groups

    def annotated(self, summary: Summary) -> Summary:
        sentences, extractive = (
            tuple(map(self._mark, side)) for side in (summary.sentences, summary.extractive)
        )
        shown = [self._statements.of(s) for s in (*sentences, *extractive) if s.disputes]
        notes = self._disputes.notes(shown, self._earlier)
        return replace(summary, sentences=sentences, extractive=extractive, notes=(*summary.notes, *notes))

    def _mark(self, sentence: SummarySentence) -> SummarySentence:
        if not self._statements.is_prose(sentence):
            return sentence
        statement = self._statements.of(sentence)
        backers = backing(statement, self._statements, self._paraphrases)
        was_backed = any(source.document in self._earlier for source in backers)
        return replace(
            sentence,
            backing=backers,
            disputes=self._disputes.of(statement),
            is_new=bool(self._earlier) and self._is_new(statement, was_backed),
        )

    def _is_new(self, statement: Statement, was_backed: bool) -> bool:
        if statement.document in self._earlier:
            return False
        tolls = (quantity for quantity in statement.quantities if quantity.measure in TOLLS)
        has_new_toll = not all(self._disputes.is_given(toll, self._earlier) for toll in tolls)
        return has_new_toll or not (was_backed or was_said(statement, self._statements, self._earlier))
