"""Finds the sentences that bear on a question or a topic: by meaning and wording, and then by a reranker."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from workers.engine.common.arrays import Floats
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.text.commonness import information
from workers.engine.text.terms import terms_of

_WORDS_WEIGHT = 0.3
_NEIGHBOUR_WEIGHT = 0.25
_RERANKED = 32
_UNRELATED_BELOW, _ON_TOPIC_FROM, _NEAR_ANSWERS_FROM = 0.21, 0.35, 0.55
_ANSWERS_FROM = -3.0
_RERANKER_WEIGHT, _RERANKER_SCALE = 0.6, 4


@dataclass(frozen=True)
class Retrieved:
    relevance: Floats  # for each sentence
    nearest: float  # the best match of meaning and wording alone
    surest: float | None  # the reranker's best log odds. It reads English only

    @property
    def is_unrelated(self) -> bool:
        return self.nearest < _UNRELATED_BELOW and (self.surest is None or self.surest < _ANSWERS_FROM)

    @property
    def is_on_topic(self) -> bool:
        return self.nearest >= _ON_TOPIC_FROM or (self.surest is not None and self.surest >= _ANSWERS_FROM)

    @property
    def seems_answered(self) -> bool:
        return self.nearest >= _NEAR_ANSWERS_FROM if self.surest is None else self.surest >= _ANSWERS_FROM

    def best(self, task: Task) -> list[SourceSentence]:
        return sorted(task.corpus.distinct, key=lambda one: -self.relevance[one.index])


def retrieve(task: Task, context: Context, query: str) -> Retrieved:
    sentences = task.corpus.sentences
    near = task.vectors @ task.embedder.embed([query])[0] + _WORDS_WEIGHT * _shared_words(task, query)
    padded = np.pad(near, 1)
    hopes = near + _NEIGHBOUR_WEIGHT * np.maximum(padded[:-2], padded[2:])
    chosen = [int(index) for index in np.argsort(-hopes, kind="stable")[:_RERANKED]]
    if any(sentences[index].language != "en" for index in chosen) or task.asked_in != "en":
        return Retrieved(near, float(near.max()), None)
    odds = np.array(task.reranker.score(query, [_in_setting(context, sentences[index]) for index in chosen]))
    relevance = near.copy()
    relevance[chosen] += _RERANKER_WEIGHT * expit(odds / _RERANKER_SCALE)
    return Retrieved(relevance, float(near.max()), float(odds.max()))


def _shared_words(task: Task, query: str) -> Floats:
    """Names embed poorly. A word counts for more where it is rare, in its language and in these documents."""
    terms, languages = sorted(set(terms_of(query))), {one.language for one in task.corpus.documents}
    headings = {heading: set(terms_of(heading)) for heading in {one.heading for one in task.corpus.sentences}}
    held = np.array(
        [
            [term in one.terms or term in headings[one.heading] for term in terms]
            for one in task.corpus.sentences
        ]
    )
    weights = np.array([information(term, languages) for term in terms])
    weights *= 1 - np.log1p(held.sum(axis=0)) / np.log(len(held) + 10)
    return (held @ weights / max(weights.sum(), 0.5)) ** 1.5


def _in_setting(context: Context, sentence: SourceSentence) -> str:
    before, sender = context.lead_in(sentence), context.sender(sentence)
    parts = (
        sentence.heading and f"{sentence.heading}.",
        sender and f"{sender}:",
        before.said if before else "",
    )
    return " ".join([*filter(None, parts), sentence.tidied])
