"""Finds what a written sentence rests on, clause by clause, by words and by meaning."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from summaries.core.text.numbers import numbers_in
from workers.engine.common.arrays import Floats
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.task import Task
from workers.engine.text.clauses import clauses_of
from workers.engine.text.commonness import information
from workers.engine.text.notation import in_english_notation
from workers.engine.text.overlap import names_in
from workers.engine.text.punctuation import quotations_in
from workers.engine.text.terms import content_terms, terms_of

_CANDIDATES = 12  # for each clause
_MOST_SOURCES = 6
_PREMISE_WORDS = 200
_SEARCHED = 400  # sentences on each side
_NEAR, _NEAR_BONUS = 2, 0.25  # a sentence this near to a source counts as this much more alike
_LEAST_SHARE = 0.15  # of the sentence's weight, that a further source must add
_STRAY_WORDS = 2  # so many may be in a distant sentence by chance
_LEAST_TRACED, _LEAST_LIKENESS = 0.25, 0.35  # with neither, the sentence has no source
_FIGURE = "#"


class Evidence:
    def __init__(self, task: Task, context: Context) -> None:
        self._task, self._context = task, context

    def sources(
        self, text: str, among: Sequence[SourceSentence], named: Sequence[SourceSentence] = ()
    ) -> list[SourceSentence]:
        """The sentences to cite, in source order. `named` are those that the writer cited."""
        likeness = self._likeness(text, among)
        best = np.argsort(-likeness, kind="stable")[:, :_CANDIDATES]
        ranked = np.argsort(-likeness.max(axis=0), kind="stable")
        figures = filter(str.isdigit, terms_of(text))
        holders = [at for one in figures for at in islice((at for at in ranked if one in among[at].terms), 1)]
        alike = {among[place]: likeness[:, place].max() for place in np.unique([*best.flat, *holders])}
        of_clauses = [among[place] for place in best[:, 0] if not named and alike[among[place]] > _NEAR_BONUS]
        keys, names = self._claimed(text), names_in(text)
        chosen = [
            one
            for one in dict.fromkeys(named)
            if self._is_translated(one)
            or keys & _keys(one.tidied, one.language)
            or self._is_beside(one, named)
        ]

        def adds(sentence: SourceSentence, others: Sequence[SourceSentence]) -> bool:
            """A name alone does not count, since the parties stand everywhere."""
            new = (self._lacking(text, others) & _keys(sentence.said, sentence.language)) - names
            if not others or any(key.startswith(_FIGURE) for key in new):
                return True
            if sentence in of_clauses:  # a translation shares few words with its source
                return bool(new) or (self._is_translated(sentence) and sentence not in others)
            is_much = len(new) > 1 and self._weight(new) >= _LEAST_SHARE * self._weight(keys - names)
            return is_much and (self._is_beside(sentence, others) or len(new) > _STRAY_WORDS)

        def worth(sentence: SourceSentence) -> float:
            bonus = _NEAR_BONUS if self._is_beside(sentence, chosen) else 0
            held = self._lacking(text, chosen) & self._held(sentence)
            return (1 + self._weight(held)) * (max(alike[sentence], 0) + bonus) ** 2

        while len(chosen) < _MOST_SOURCES and (useful := [one for one in alike if adds(one, chosen)]):
            chosen.append(max(useful, key=worth))
        traced = self._weight(keys - self._lacking(text, chosen))
        if traced < _LEAST_TRACED * self._weight(keys) and likeness.max() < _LEAST_LIKENESS:
            return []
        for sentence in [one for one in chosen if one not in named]:  # a later one may hold all that it did
            others = [other for other in chosen if other != sentence]
            if not adds(sentence, others):
                chosen = others
        return sorted(chosen)

    def premise(self, text: str, cited: Sequence[SourceSentence]) -> list[SourceSentence]:
        """What the check reads: the sources, what they need, and where the text has its other words.

        Any more than that makes the entailment models less sure of a true sentence.
        """
        sentences, documents = self._task.corpus.sentences, {one.source.document for one in cited}
        # In a very long text, only its opening and the pages around the sources are searched.
        centres = {centre for one in cited for centre in (one.index, one.index - one.place)}
        near = {one for at in centres for one in sentences[max(at - _SEARCHED, 0) : at + _SEARCHED]}
        among = sorted((one for one in near if one.source.document in documents), key=lambda one: one.index)
        likeness = self._likeness(text, among)
        ranked = [among[place] for place in np.argsort(-likeness.max(axis=0), kind="stable")]
        kept = set(cited)

        def holder(term: str, sentences: Iterable[SourceSentence]) -> list[SourceSentence]:
            if any(term in (*one.terms, *_terms(self._context.setting(one))) for one in kept):
                return []
            return list(islice((one for one in sentences if term in one.terms), 1)) or list(
                islice((one for one in sentences if term in _terms(self._context.setting(one))), 1)
            )

        def add(sentences: Iterable[SourceSentence]) -> None:
            for sentence in sentences:
                if words_in({*kept, sentence}) <= _PREMISE_WORDS:
                    kept.add(sentence)

        terms = sorted(content_terms(terms_of(text)), key=lambda term: (-self._weight([term]), term))
        # A rule looks for each name and figure, so these come first. A name is explained where it is given
        # another, such as "the Tenant", or else at its first use.
        defining = [one for one in among if any(names_in(f" {name}") for name in quotations_in(one.text))]
        names = names_in(text)
        for term in terms:
            if term in names or term.isdigit():
                kept.update(holder(term, ranked if term.isdigit() else [*defining, *among]))
        add(other for one in cited for other in self._context.needed_by(one))
        add(among[place] for place in likeness.argmax(axis=1))
        for term in terms:
            add(holder(term, ranked) if information(term, [self._task.language]) == 1 else ())
        add(one for step in (1, -1) for source in cited for one in self._neighbour(source, step))
        if words_in(kept) < _PREMISE_WORDS / 2:  # speech says little in each sentence
            add(one for step in (-2, -3, 2) for source in cited for one in self._neighbour(source, step))
        return sorted(kept)

    def _neighbour(self, sentence: SourceSentence, step: int) -> list[SourceSentence]:
        place = (sentence.source.document, sentence.section)
        near = self._task.corpus.sentences[max(sentence.index + step, 0) : max(sentence.index + step + 1, 0)]
        return [one for one in near if (one.source.document, one.section) == place]

    def _is_beside(self, sentence: SourceSentence, others: Iterable[SourceSentence]) -> bool:
        return any(0 < abs(sentence.index - other.index) <= _NEAR for other in others)

    def _lacking(self, text: str, chosen: Iterable[SourceSentence]) -> frozenset[str]:
        return self._claimed(text).difference(*map(self._held, chosen))

    def _claimed(self, text: str) -> frozenset[str]:
        return _keys(text, self._task.language)

    def _is_translated(self, sentence: SourceSentence) -> bool:
        return sentence.language != self._task.language

    def _held(self, sentence: SourceSentence) -> frozenset[str]:
        setting = f"{self._context.title(sentence.source)} {self._context.setting(sentence)}"
        return _keys(sentence.tidied, sentence.language) | _keys(setting, sentence.language)

    def _likeness(self, text: str, among: Sequence[SourceSentence]) -> Floats:
        """By clause and sentence: the mean of their cosine and of the share of its words that it holds."""
        clauses = list(dict.fromkeys([text, *clauses_of(text)]))
        cosines = self._task.embedder.embed(clauses) @ self._task.vectors[[one.index for one in among]].T
        shares = np.zeros_like(cosines)
        for row, clause in enumerate(clauses):
            terms = content_terms(terms_of(clause))
            total = max(self._weight(terms), 1e-9)
            shares[row] = [self._weight(terms.intersection(one.terms)) / total for one in among]
        is_translated = np.array(list(map(self._is_translated, among)))  # so that its words say little
        return (cosines + np.where(is_translated, np.maximum(shares, cosines), shares)) / 2

    def _weight(self, keys: Iterable[str]) -> float:
        """A word counts for more where it is rare, in its language and in these documents."""
        language, holders = [self._task.corpus.main_language], self._context.holders
        return math.fsum(
            (1 + information(key, language)) / 2 * (0.5 + max(len(holders.get(key, ())), 1) ** -0.5)
            for key in keys
        )


@lru_cache(maxsize=1024)
def _terms(text: str) -> tuple[str, ...]:
    return tuple(terms_of(text))


@lru_cache(maxsize=1024)
def _keys(text: str, language: str) -> frozenset[str]:
    """Its content words, and its figures by value, so that "three" finds "3"."""
    text = in_english_notation(text, language)
    figures = {f"{_FIGURE}{max(one.amounts).value.normalize()}" for one in numbers_in(text) if one.bare != 1}
    return frozenset(term for term in content_terms(terms_of(text)) if not term.isdigit()) | figures
