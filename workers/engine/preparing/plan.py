"""A style's headings for one corpus, and how well each sentence fits under each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax

from summaries.core.styles import StyleHeading
from workers.engine.common.arrays import Floats

ELSEWHERE = -1e3  # the fit of a sentence that cannot belong under a heading
_SHARPNESS = 11
_GENERAL_SHARE = 0.6  # of salience, which the headings do not steer


def steered(salience: Floats, relevance: Floats) -> Floats:
    return softmax(0.5 * np.log(salience + 1e-12) + _SHARPNESS * relevance)


@dataclass(frozen=True)
class Plan:
    """A sentence belongs under the heading that it fits best, if that fit is not below 0."""

    headings: Sequence[StyleHeading]
    fits: Floats  # by source sentence and heading
    fit: Callable[[Sequence[str]], Floats] | None = None  # the same for written ones. Chapters go by place

    def place(self, index: int) -> int | None:
        return best_place(self.fits[index])

    def heading_of(self, indices: Sequence[int]) -> str:
        """The heading that these sentences fit best together, or else the one that takes the rest."""
        place = best_place(self.fits[list(indices)].max(axis=0))
        rest = next((one.name for one in self.headings if not one.looks_for), "")
        return rest if place is None else self.headings[place].name

    def with_headings(self, known: Mapping[int, str]) -> "Plan":
        """A copy in which the sentences with these indices, and no others, belong under these headings."""
        places = {heading.name: place for place, heading in enumerate(self.headings)}
        placed = {index: places[name] for index, name in known.items() if name in places}
        if not self.fit:  # a sentence cannot leave its chapter
            return self
        fits = self.fits.copy()
        fits[:, list(placed.values())] = ELSEWHERE
        for index, place in placed.items():
            fits[index, place] = max(self.fits[index].max(), 0) + 1e-3
        return replace(self, fits=fits)

    def seeks(self, place: int) -> bool:
        """False for the heading that only takes the rest, and may stay empty."""
        return bool(self.headings[place].looks_for) or not self.fit

    def steer(self, salience: Floats) -> Floats:
        sought = [fits for fits in self.fits.T if fits.max() > 0]
        if not sought:
            return salience
        shares = np.mean([steered(salience, fits) for fits in sought], axis=0)
        return _GENERAL_SHARE * salience + (1 - _GENERAL_SHARE) * shares


def best_place(fits: Floats) -> int | None:
    return int(fits.argmax()) if fits.max() >= 0 else None
