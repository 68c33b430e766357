"""Gathers the figures that are given for one thing, so that each thing is told once and in full."""

from dataclasses import dataclass

from workers.engine.digest.rivals import FigureUse


@dataclass(eq=False)
class Quantity:
    mentions: list[FigureUse]
    documents: set[int]

    def by_value(self) -> list[list[FigureUse]]:
        """In the documents' order, whichever sentence asks. A source's words come before a rewrite's."""
        groups: list[list[FigureUse]] = []
        for mention in sorted(self.mentions, key=_order):
            if group := next((g for g in groups if not g[0].figure.differs_from(mention.figure)), None):
                group.append(mention)
            else:
                groups.append([mention])
        return groups


class Quantities:
    def __init__(self) -> None:
        self._of: dict[FigureUse, Quantity] = {}

    def of(self, mention: FigureUse) -> Quantity:
        return self._of.setdefault(mention, Quantity([mention], {mention.statement.document}))

    def join(self, first: FigureUse, second: FigureUse) -> None:
        """Two figures of one sentence are for two things, so whatever would join them is ignored."""
        small, large = sorted((self.of(first), self.of(second)), key=lambda one: len(one.mentions))
        beside = (
            FigureUse(one.statement, other) for one in small.mentions for other in one.statement.figures
        )
        if any(self._of.get(mention) is large for mention in beside):
            return
        large.mentions += small.mentions
        large.documents |= small.documents
        self._of.update(dict.fromkeys(small.mentions, large))


def _order(mention: FigureUse) -> tuple[bool, int, int]:
    return mention.statement.is_rewrite, mention.statement.sentence.index, mention.figure.start
