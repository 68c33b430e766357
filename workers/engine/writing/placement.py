"""Which of a style's headings each written point belongs under."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from summaries.core.summary import SentenceKind, SummarySentence, join_sentences
from summaries.core.words import ends_sentence
from workers.engine.common.arrays import Floats
from workers.engine.extracting.selection.passages import Passage
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.plan import ELSEWHERE, Plan, best_place
from workers.engine.text.speakers import is_first_person
from workers.engine.text.terms import terms_of

PLAINLY_BELONGS, _SURELY_BELONGS = 0.2, 0.3
_ASKED_FOR = 0.08  # added to a sentence's fit under the heading that it was written for
_OWN_SHARE = 0.7  # of a written sentence's fit. The rest is its source's
_LEAST_WEIGHT = 0.6  # of the mean: what an average sentence keeps once the headings have steered
_LEAST_POINT_WORDS = 5


class Placement:
    def __init__(self, corpus: Corpus, plan: Plan, salience: Floats) -> None:
        self._corpus, self._plan = corpus, plan
        self._weights = salience * len(corpus.sentences)
        self.fits: dict[tuple[SummarySentence, ...], Floats] = {}
        self.declined: list[int] = []  # the headings for which the writer found nothing

    def place(self, passage: Passage) -> int | None:
        return best_place(self.believed(self.fits[passage.sentences]))

    def believed(self, fits: Floats) -> Floats:
        """Where the writer found nothing for a heading, only what surely belongs there stays."""
        is_declined = np.isin(np.arange(fits.shape[-1]), self.declined)
        return np.where(is_declined & (fits < _SURELY_BELONGS), ELSEWHERE, fits)

    def points(self, passages: Sequence[Passage], asked_for: int | None = None) -> list[Passage]:
        """Those that can stand as a point, with their fits noted. A draft may copy a stray line."""
        points = [
            one
            for one in map(self._unlabelled, passages)
            if one.words >= _LEAST_POINT_WORDS and not one.sentences[0].text[0].islower()
        ]
        fits = self._plan.fits[[one.indices[0] for one in points]]
        if self._plan.fit and points:
            written = self._plan.fit([join_sentences(one.sentences) for one in points])
            fits = np.where(
                [one.is_main for one in self._plan.headings],
                fits,
                _OWN_SHARE * written + (1 - _OWN_SHARE) * fits,
            )
        if asked_for is not None:
            fits[:, asked_for] += _ASKED_FOR
        for point, own in zip(points, fits, strict=True):
            self.fits[point.sentences] = np.maximum(own, self.fits.get(point.sentences, own))
        return points

    def _unlabelled(self, passage: Passage) -> Passage:
        """Without a label such as "Fees:" that repeats one of the style's headings."""
        first, *rest = passage.sentences
        label, _, text = first.text.partition(": ")
        headings = " ".join(f"{one.name} {one.looks_for}" for one in self._plan.headings if one.looks_for)
        is_label = text[:1].isupper() and set(terms_of(label)) <= set(terms_of(headings))
        if first.kind is SentenceKind.COPIED or not is_label:
            return passage
        return replace(passage, sentences=(replace(first, text=text), *rest))

    def matters(self, passage: Passage, place: int) -> bool:
        """A writer that is asked for ten points finds ten, so a slight one must plainly fit its heading."""
        if not any(one.examples for one in self._plan.headings):
            return True
        fit = self.fits[passage.sentences][place] * bool(self._plan.headings[place].looks_for)
        text = join_sentences(passage.sentences)
        if is_first_person(text) or not ends_sentence(text):  # a stray remark, or a title
            return bool(fit >= _SURELY_BELONGS)
        cited = (self._corpus.sentence_at(source) for one in passage.sentences for source in one.sources)
        return fit >= PLAINLY_BELONGS or any(self._weights[one.index] >= _LEAST_WEIGHT for one in cited)

    def lend(self, passages: Sequence[Passage]) -> None:
        """An empty heading takes the points that fit it plainly, if theirs has others."""
        for place in filter(self._plan.seeks, range(len(self._plan.headings))):
            places = {one: self.place(one) for one in passages}
            best = max(passages, key=lambda one: self.fits[one.sentences][place], default=None)
            if (
                not best
                or place in (*places.values(), *self.declined)
                or self.fits[best.sentences][place] < PLAINLY_BELONGS
            ):
                continue
            alike = [one for one in passages if one.indices[0] == best.indices[0]]
            if any(places[one] == places[best] for one in passages if one not in alike):
                for one in alike:
                    self.fits[one.sentences][place] = self.fits[one.sentences].max() + 1e-3
