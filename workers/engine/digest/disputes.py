"""Where sources give different figures for the same thing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from summaries.core.summary import Figure, Source
from summaries.core.words import word_spans
from workers.engine.digest.meaning import Meaning, Neighbour, RationedCheck
from workers.engine.digest.rivals import (
    FigureUse,
    are_close,
    are_comparable,
    are_rivals,
    are_worded_alike,
    count_the_same,
)
from workers.engine.digest.statements import Statement
from workers.engine.digest.wording import listed

Dispute = tuple[Figure, ...]

_FAINT, _RELATED, _SAME_TOPIC = 0.2, 0.35, 0.6  # cosines
_MOST_TRIED = 2  # figures of one document, against one figure
_MOST_QUOTED = 12  # words on each side of a figure


class _Candidate(NamedTuple):
    promise: float
    ours: FigureUse
    theirs: FigureUse


class Disputes:
    def __init__(self, statements: Sequence[Statement], meaning: Meaning, check: RationedCheck) -> None:
        """Seeks rivals for the figures of these statements. The likeliest go to the check first."""
        self._meaning, self._statements = meaning, meaning.statements
        self._found: dict[FigureUse, dict[int, FigureUse]] = defaultdict(dict)  # by document, agreeing or not
        self._confirmed: dict[frozenset[object], list[tuple[FigureUse, FigureUse]]] = defaultdict(list)
        self._candidates = cache(self._seek)
        candidates = [one for statement in dict.fromkeys(statements) for one in self._candidates(statement)]
        for _, ours, theirs in sorted(candidates, key=lambda one: -one.promise):
            found = self._found[ours]
            if theirs.statement.document in found:
                continue
            if are_worded_alike(ours, theirs):
                found[theirs.statement.document] = theirs
            elif self._confirms(ours, theirs, check):
                found[theirs.statement.document] = theirs
                self._candidates(theirs.statement)  # which finds the documents that agree with it
                for document, other in self._found[theirs].items():
                    if document != ours.statement.document and not other.figure.differs_from(theirs.figure):
                        found.setdefault(document, other)

    def of(self, statement: Statement) -> tuple[Dispute, ...]:
        found = (self._dispute(FigureUse(statement, figure)) for figure in statement.figures)
        return tuple(dict.fromkeys(dispute for dispute in found if len(dispute) > 1))

    def notes(self, statements: Iterable[Statement], earlier: Collection[int]) -> list[str]:
        """Each dispute once, and not for each sentence that takes part in it."""
        notes, told = [], set[tuple[object, Source]]()
        for statement in statements:
            for figure in statement.figures:
                groups = self._by_value(ours := FigureUse(statement, figure))
                given = [{(m.figure.value, m.statement.sentence.source) for m in group} for group in groups]
                if len(groups) > 1 and any(map(told.isdisjoint, given)):
                    notes.append(_note_on(self._dispute(ours), earlier))
                    told.update(*given)
        return notes

    def _confirms(self, ours: FigureUse, theirs: FigureUse, check: RationedCheck) -> bool:
        """The check is asked once about two figures, however many sentences repeat them."""
        known = self._confirmed[frozenset((ours.figure.value, theirs.figure.value))]
        if any(self._repeats(ours, first) and self._repeats(theirs, second) for first, second in known):
            return True
        if is_confirmed := are_rivals(ours, theirs, self._meaning, check):
            known += [(ours, theirs), (theirs, ours)]
        return is_confirmed

    def _seek(self, statement: Statement) -> list[_Candidate]:
        """Table rows never dispute each other: two reviewers can both be right about their battery life."""
        figures = [figure for figure in statement.figures if not figure.is_aside]
        if not figures or self._statements.is_row(statement):
            return []
        meaning, by_document = self._meaning, defaultdict(list)
        for near in meaning.nearest(statement, self._statements.with_figures, _FAINT):
            if not self._statements.is_row(near.statement):
                by_document[near.statement.document].append(near)
        own = [near.statement for near in by_document.pop(statement.document, ())]
        candidates = []
        for neighbours in by_document.values():
            related = [near for near in neighbours if meaning.share_a_subject(statement, near.statement)]
            for figure in figures:
                candidates += self._in_document(FigureUse(statement, figure), own, related)
        return candidates

    def _in_document(
        self, ours: FigureUse, own: Sequence[Statement], neighbours: Sequence[Neighbour]
    ) -> list[_Candidate]:
        """Its likeliest rivals. A document that gives both figures means two things by them."""
        candidates = []
        for other, cosine in neighbours:
            for theirs in (FigureUse(other, figure) for figure in other.figures):
                if not are_comparable(ours, theirs):
                    continue
                if not ours.figure.differs_from(theirs.figure):
                    if self._repeats(theirs, ours):
                        self._found[ours][other.document] = theirs
                        return []
                elif not any(_states(one, theirs) for one in (ours.statement, *own)):
                    candidates.append((cosine, theirs))
        rated = (self._rated(ours, theirs, cosine) for cosine, theirs in candidates)
        return sorted(filter(None, rated), key=lambda one: -one.promise)[:_MOST_TRIED]

    def _rated(self, ours: FigureUse, theirs: FigureUse, cosine: float) -> _Candidate | None:
        if are_worded_alike(ours, theirs):
            return _Candidate(3.0, ours, theirs)
        is_close = are_close(ours.figure, theirs.figure)
        if not is_close and cosine < _SAME_TOPIC:
            return None
        clauses = self._meaning.cosine(ours.core("7"), theirs.core("7"))
        is_related = max(cosine, clauses) >= _RELATED if is_close else clauses >= _SAME_TOPIC
        return _Candidate((cosine + clauses + is_close) / 2, ours, theirs) if is_related else None

    def _repeats(self, mention: FigureUse, known: FigureUse) -> bool:
        """Whether it is the same figure for the same thing."""
        if mention.figure.differs_from(known.figure):
            return False
        pairs = (mention.statement.text, known.statement.text), (mention.core("7"), known.core("7"))
        return any(self._meaning.cosine(*pair) >= _SAME_TOPIC for pair in pairs) or count_the_same(
            mention, known, self._meaning
        )

    def _by_value(self, ours: FigureUse) -> list[list[FigureUse]]:
        groups = [[ours]]
        for _, mention in sorted(self._found.get(ours, {}).items()):
            if group := next((g for g in groups if not g[0].figure.differs_from(mention.figure)), None):
                group.append(mention)
            else:
                groups.append([mention])
        return groups

    def _dispute(self, ours: FigureUse) -> Dispute:
        figures = []
        for group in self._by_value(ours):
            sources: dict[object, Source] = {}
            for source in (mention.statement.sentence.source for mention in group):
                sources.setdefault(self._statements.source_id(source), source)
            figures.append(Figure(_quoted(group[0]), tuple(sources.values())))
        return tuple(figures)


def _states(statement: Statement, mention: FigureUse) -> bool:
    return any(not (one.is_aside or one.differs_from(mention.figure)) for one in statement.figures)


def _quoted(mention: FigureUse) -> str:
    before, _, after = mention.core("\0").partition("\0")
    starts, ends = [start for start, _ in word_spans(before)], [end for _, end in word_spans(after)]
    before = before[starts[-_MOST_QUOTED] :] if len(starts) > _MOST_QUOTED else before
    after = after[: ends[_MOST_QUOTED - 1]] if len(ends) > _MOST_QUOTED else after
    return f"{before}{mention.number}{after}"


def _note_on(dispute: Dispute, earlier: Collection[int]) -> str:
    parts = []
    for figure in dispute:
        documents = {source.document for source in figure.sources}
        new = "; new" if earlier and documents.isdisjoint(earlier) else ""
        parts.append(f"“{figure.text}” (document{'s' * (len(documents) > 1)} {listed(documents)}{new})")
    return f"Sources differ: {'; '.join(parts)}."
