"""Chooses and orders passages under a style's headings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from summaries.core.summary import SummarySentence
from workers.engine.extracting.selection.passages import Passage
from workers.engine.preparing.plan import Plan
from workers.engine.text.readability import dangles


def one_for_each(plan: Plan, places: Mapping[Passage, int]) -> list[list[list[Passage]]]:
    """The assembler's requirements. `places` has the best passages first."""
    sought = filter(plan.seeks, range(len(plan.headings)))
    return [[[one for one in places if places[one] == place]] for place in sought]


def under_headings(
    plan: Plan, placed: Sequence[tuple[int, Sequence[SummarySentence]]]
) -> tuple[SummarySentence, ...]:
    """Each run of sentences is a point of a list, or part of its chapter's paragraph."""
    arranged: list[SummarySentence] = []
    for place, run in sorted(placed, key=lambda pair: pair[0]):
        name = plan.headings[place].name
        opens = bool(plan.fit) or not arranged or arranged[-1].aspect != name
        arranged += (
            replace(one, aspect=name, starts_paragraph=opens and not at) for at, one in enumerate(run)
        )
    return tuple(arranged)


def as_points(sentences: tuple[SummarySentence, ...]) -> tuple[SummarySentence, ...]:
    """One that leans on the sentence before, or ends a lead-in, stays in its point."""
    return tuple(
        replace(
            one,
            starts_paragraph=not (place and (dangles(one.text) or sentences[place - 1].text[-1] in ":：")),
        )
        for place, one in enumerate(sentences)
    )
