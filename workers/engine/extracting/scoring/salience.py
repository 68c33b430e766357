"""The salience model: each sentence's salience, and each gram's expected count in a summary."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from scipy.special import softmax

from summaries.core.summary import Source
from workers.engine.common.arrays import Floats
from workers.engine.common.cached import cached_property
from workers.engine.extracting.scoring import gram_features, sentence_features
from workers.engine.extracting.scoring.focus import Focus, find_focus
from workers.engine.extracting.scoring.grams import GramTable
from workers.engine.extracting.scoring.mlp import MLP
from workers.engine.extracting.scoring.roles import WEIGHTS, RoleModel
from workers.engine.extracting.scoring.scale import Features
from workers.engine.extracting.scoring.signposts import signposts
from workers.engine.preparing.corpus import Corpus, leading
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow

_LEAD_WORDS = 20
_KEY_SHARE, _MOST_KEY_POINTS = 0.25, 40
_SIGNPOSTED_COUNT = 0.45


@cache
def shipped_mlp(name: str) -> MLP:
    return MLP.load(WEIGHTS / f"{name}.json")


def first_pseudo_title(corpus: Corpus) -> str:
    """The title of the first document or, without one, its opening."""
    return corpus.documents[0].title or " ".join(one.text for one in leading(corpus.sentences, _LEAD_WORDS))


class SalienceModel:
    """Four networks: `sentences` and `grams` see only the source; their `guided_` forms see rewrites too."""

    def __init__(
        self, task: Task, networks: Callable[[str], MLP] = shipped_mlp, roles: RoleModel | None = None
    ) -> None:
        self._task, self._corpus, self._networks = task, task.corpus, networks
        self._roles, self.table = roles or RoleModel.shipped(), GramTable(task.corpus)

    @cached_property
    def focus(self) -> Focus | None:
        return find_focus(self._task, self.table)

    def salience(self, rewrite: str = "") -> Floats:
        """Sentence shares that sum to 1. The pseudo-title is `rewrite`, or else the title or opening."""
        salience = self._first_salience
        if rewrite and "pseudo-title" not in self._task.without:
            salience = self._shares(self._run("guided_sentences", self.guided_sentence_features(rewrite)))
        if self._task.plan:
            salience = self._task.plan.steer(salience)
        if self.focus:
            return self.focus.steer(salience)
        salience = salience.copy()
        salience[self._signposts] = salience.max()
        return salience / salience.sum()

    def key_points(self) -> tuple[Source, ...]:
        """For telling the reader what a summary lacks."""
        is_substance = self.sentence_features["role.boilerplate"] <= 0
        best = sorted(self._corpus.distinct, key=lambda one: -self._first_salience[one.index])
        count = min(math.ceil(len(best) * _KEY_SHARE), _MOST_KEY_POINTS)
        return tuple(one.source for one in best[:count] if is_substance[one.index])

    def expected_counts(
        self, grams: Sequence[str], rewrites: Sequence[RewrittenWindow] = ()
    ) -> dict[str, float]:
        """How often each gram should appear in a summary of the length asked for."""
        if rewrites:
            rates = np.exp(self._run("guided_grams", self.guided_gram_features(grams, rewrites)))
        else:
            rates = np.exp(self._run("grams", self.gram_features(grams)))
        if self.focus:
            rates = self.focus.steer_rates(rates, grams, self.salience())
        counts = rates * self._task.options.words
        if self._signposts and not self.focus:
            signposted = self.table.counts(grams)[self._signposts].sum(axis=0) > 0
            counts = np.maximum(counts, signposted * _SIGNPOSTED_COUNT)
        return dict(zip(grams, counts.tolist(), strict=True))

    @cached_property
    def sentence_features(self) -> Features:
        standing = sentence_features.standing(self._corpus, self.table, self._task.vectors)
        facts = {**sentence_features.facts(self._corpus), **self._roles.features(self._task)}
        return {**standing, **facts, **self._fit_to(first_pseudo_title(self._corpus))}

    def guided_sentence_features(self, rewrite: str) -> Features:
        known = {
            name: v for name, v in self.sentence_features.items() if name.startswith(("input", "position"))
        }
        return {
            **known,
            **self._fit_to(rewrite),
            "opening.salience": np.log(self._first_salience * len(self._first_salience)),
        }

    def gram_features(self, grams: Sequence[str]) -> Features:
        return gram_features.in_source(self._corpus, self.table, self._first_salience, grams)

    def guided_gram_features(self, grams: Sequence[str], rewrites: Sequence[RewrittenWindow]) -> Features:
        source = self.gram_features(grams)
        kept = ("gram.is_pair", "gram.count", "parts.least_commonness", "input.words", "input.documents")
        return {
            **{name: source[name] for name in kept},
            **gram_features.in_rewrites(rewrites, grams),
            "opening.rate": self._run("grams", source),
        }

    @cached_property
    def _first_salience(self) -> Floats:
        return self._shares(self._run("sentences", self.sentence_features))

    @cached_property
    def _signposts(self) -> list[int]:
        cosine = self.sentence_features["pseudo-title.cosine"]
        return [sentence.index for sentence in signposts(self._corpus, self.table, cosine)]

    def _shares(self, logits: Floats) -> Floats:
        return softmax(logits + 2 * np.log(self._corpus.prior))

    def _fit_to(self, text: str) -> Features:
        [vector] = self._task.embedder.embed([text])
        return sentence_features.fit_to_title(self._corpus, self.table, self._task.vectors, text, vector)

    def _run(self, name: str, features: Features) -> Floats:
        return self._networks(name)(features, muted=self._task.without)
