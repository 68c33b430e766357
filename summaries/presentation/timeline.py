"""The loop's trace, a round at a time."""

from dataclasses import dataclass
from itertools import groupby

from summaries.core.summary import Candidate, Rejection, Round, Summary
from summaries.presentation.overview import Overview
from summaries.presentation.quotations import Quotation, quotations


@dataclass(frozen=True)
class Step:
    round: Round
    is_best: bool
    gain: float | None  # over the best round before it
    follows: int | None  # the number of the round whose summary is this one's pseudo-title
    extract: list[Quotation]
    windows: list[list[Candidate]]  # each with its likeliest candidate first
    rejected: list[tuple[Rejection, list[Quotation]]]
    was_checked: bool


def steps_of(result: Summary, overview: Overview) -> list[Step]:
    steps = []
    for index, round_ in enumerate(result.rounds):
        earlier = result.rounds[:index]
        guides = (number for number, other in enumerate(earlier, 1) if other.summary == round_.pseudo_title)
        steps.append(
            Step(
                round_,
                is_best=index == result.best_round,
                gain=round_.score - max(other.score for other in earlier) if earlier else None,
                follows=next(guides, None),
                extract=quotations(round_.extract, overview),
                windows=_windows(round_),
                rejected=[(item, quotations(item.sources, overview)) for item in round_.rejected],
                was_checked=was_checked(result),
            )
        )
    return steps


def was_checked(result: Summary) -> bool:
    """The check reads only English, and passes over compressed sentences."""
    return "checker" in result.models or any(one.checks_passed for one in result.sentences)


def _windows(round_: Round) -> list[list[Candidate]]:
    ranked = sorted(round_.candidates, key=lambda candidate: (candidate.window, -candidate.log_probability))
    return [list(group) for _, group in groupby(ranked, key=lambda candidate: candidate.window)]
