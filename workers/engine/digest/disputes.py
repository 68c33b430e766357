"""Where sources give different figures for the same thing."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from summaries.core.summary import Figure, Source
from summaries.core.words import word_spans
from workers.engine.digest.likeness import likeness
from workers.engine.digest.meaning import Meaning, Neighbour, RationedCheck
from workers.engine.digest.quantities import Quantities, Quantity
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
_MOST_NEAR = 24  # sentences, against one
_MOST_TRIED = 2  # figures of one document, against one figure
_MOST_FOLLOWED = 24  # rivals, whose own rivals are sought in turn
_MOST_QUOTED = 12  # words on each side of a figure


class _Candidate(NamedTuple):
    promise: float
    ours: FigureUse
    theirs: FigureUse


class Disputes:
    def __init__(
        self, shown: Sequence[Statement], others: Sequence[Statement], meaning: Meaning, check: RationedCheck
    ) -> None:
        """Seeks rivals for their figures. The check gets those shown first, and of those the likeliest."""
        self._meaning, self._statements = meaning, meaning.statements
        self._quantities, self._compared = Quantities(), list(dict.fromkeys([*shown, *others]))
        self._told = cache(self._tell)
        self._has_passed_over = False
        waiting: list[tuple[bool, float, int, _Candidate]] = []
        sought, turns = set[Statement](), count()

        def seek(statement: Statement, can_wait: bool) -> None:
            if statement not in sought:
                sought.add(statement)
                for one in self._seek(statement):
                    is_later = can_wait and one.theirs.statement not in shown
                    heapq.heappush(waiting, (is_later, -one.promise, next(turns), one))

        for statement in self._compared:
            seek(statement, statement not in shown)
        while waiting:
            can_wait, _, _, (_, ours, theirs) = heapq.heappop(waiting)
            if theirs.statement.document in self._quantities.of(ours).documents:
                continue
            if are_worded_alike(ours, theirs):
                self._quantities.join(ours, theirs)
            elif are_rivals(ours, theirs, meaning, check):
                self._quantities.join(ours, theirs)
                if len(sought) < len(self._compared) + _MOST_FOLLOWED:
                    seek(theirs.statement, can_wait)  # it may lead to figures that are worded more like it
        self.is_partial = check.ran_out or self._has_passed_over

    def of(self, statement: Statement) -> tuple[Dispute, ...]:
        return tuple(filter(None, (self._dispute(FigureUse(statement, one)) for one in statement.figures)))

    def notes(self, earlier: Collection[int]) -> list[str]:
        """Each dispute once, and not for each sentence that takes part in it."""
        first: dict[Quantity, FigureUse] = {}
        for statement in self._compared:
            for mention in (FigureUse(statement, figure) for figure in statement.figures):
                first.setdefault(self._quantities.of(mention), mention)
        return [_note_on(dispute, earlier) for dispute in map(self._dispute, first.values()) if dispute]

    def _seek(self, statement: Statement) -> list[_Candidate]:
        """Table rows never dispute each other: two reviewers can both be right about their battery life."""
        mentions = [FigureUse(statement, figure) for figure in statement.figures if not figure.is_aside]
        if not mentions or self._statements.is_row(statement):
            return []
        meaning, by_document = self._meaning, defaultdict(list)
        nearest = meaning.nearest(statement, self._statements.with_figures, _FAINT, _MOST_NEAR)
        self._has_passed_over |= sum(_SAME_TOPIC <= near.cosine < 1 for near in nearest) >= _MOST_NEAR
        for near in nearest:
            if not self._statements.is_row(near.statement):
                by_document[near.statement.document].append(near)
        own = [near.statement for near in by_document.pop(statement.document, ())]
        for ours in mentions:
            self._join_a_repeat(ours, [one for one in own if one != statement])
        candidates = []
        for neighbours in by_document.values():
            related = [near for near in neighbours if meaning.share_a_subject(statement, near.statement)]
            for ours in mentions:
                if not self._join_a_repeat(ours, [near.statement for near in related]):
                    candidates += self._in_document(ours, own, related)
        return candidates

    def _join_a_repeat(self, ours: FigureUse, statements: Sequence[Statement]) -> bool:
        """Whether one of them gives the same figure for the same thing."""
        for theirs in (FigureUse(other, figure) for other in statements for figure in other.figures):
            if are_comparable(ours, theirs) and self._repeats(theirs, ours):
                self._quantities.join(ours, theirs)
                return True
        return False

    def _in_document(
        self, ours: FigureUse, own: Sequence[Statement], neighbours: Sequence[Neighbour]
    ) -> list[_Candidate]:
        """Its likeliest rivals. A document that gives both figures means two things by them."""
        candidates = []
        for other, cosine in neighbours:
            for theirs in (FigureUse(other, figure) for figure in other.figures):
                if are_comparable(ours, theirs) and not any(
                    _states(one, theirs) for one in (ours.statement, *own)
                ):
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
        if count_the_same(mention, known, self._meaning):
            return True
        cores = mention.core("7"), known.core("7")
        pairs = (mention.statement.text, known.statement.text), cores
        if all(self._meaning.cosine(*pair) < _SAME_TOPIC for pair in pairs):
            return False
        # "12 dead" is much like "12 injured", and would bring the figures for both into one dispute.
        ours, theirs = mention.statement.reworded(cores[0]), known.statement.reworded(cores[1])
        return not likeness(ours, theirs, self._meaning).has_substitute

    def _dispute(self, ours: FigureUse) -> Dispute:
        """With its own figure first. Empty if all agree."""
        told = sorted(self._told(self._quantities.of(ours)), key=lambda one: ours not in one[1])
        return tuple(figure for figure, _ in told) if len(told) > 1 else ()

    def _tell(self, quantity: Quantity) -> list[tuple[Figure, list[FigureUse]]]:
        told = []
        for group in quantity.by_value():
            sources: dict[object, Source] = {}
            for source in (mention.statement.sentence.source for mention in group):
                sources.setdefault(self._statements.source_id(source), source)
            told.append((Figure(_quoted(group[0]), tuple(sources.values())), group))
        return told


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
