"""How much each word is a keyword: PageRank over co-occurrence, plus frequency and position.

After Mihalcea and Tarau, "TextRank" (2004). The part of speech scales the sum, so that no place or count
can lift a verb to the level of a noun.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array

from summaries.core.speakers import label_length
from workers.engine.analysis.sampling import spread
from workers.engine.common.arrays import Floats, page_rank
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.text.tagging import Tag, Word, tagged

MOST_TAGGED_WORDS = 50_000
_WINDOW = 4  # content words
_STEPS = 40
_TAG_WEIGHTS = {Tag.NOUN: 1.0, Tag.NAME: 1.0, Tag.ADJECTIVE: 0.6, Tag.VERB: 0.4}
_GRAPH, _FREQUENCY, _POSITION = 0.5, 0.35, 0.15

Tagged = tuple[SourceSentence, list[Word]]


def keyword_scores(corpus: Corpus) -> dict[str, float]:
    """Scores from 0 to 1, keyed by `Word.term`. Terms that cannot be keywords are absent."""
    return scores_of(tag_sentences(corpus))


def tag_sentences(corpus: Corpus) -> list[Tagged]:
    """Each sentence with its tagged words, less any speaker label. A long corpus is sampled."""
    return list(map(tagged_sentence, spread(corpus.sentences, lambda one: one.words, MOST_TAGGED_WORDS)))


def tagged_sentence(sentence: SourceSentence) -> Tagged:
    label = label_length(sentence.text, sentence.speaker)
    return sentence, [word for word in tagged(sentence.text, sentence.language) if word.start >= label]


def scores_of(sentences: Sequence[Tagged]) -> dict[str, float]:
    counts: Counter[str] = Counter()
    tag_weights: dict[str, float] = {}
    first_place: dict[str, int] = {}
    runs = []
    for sentence, words in sentences:
        weighted = [(word.term, weight) for word in words if (weight := _weight(word))]
        runs.append([term for term, _ in weighted])
        for term, weight in weighted:
            counts[term] += 1
            tag_weights[term] = tag_weights.get(term, 0) + weight
            first_place[term] = min(sentence.place, first_place.get(term, sentence.place))
    if not counts:
        return {}
    rank = _page_rank(runs, list(counts))
    count = np.array(list(counts.values()))
    earliness = 1 / np.sqrt(1 + np.array(list(first_place.values())))
    total = _GRAPH * rank / rank.max() + _FREQUENCY * count / count.max() + _POSITION * earliness
    scores = total * np.array(list(tag_weights.values())) / count
    return dict(zip(counts, scores.tolist(), strict=True))


def _weight(word: Word) -> float:
    is_content = not word.is_stop and len(word.text) > 1 and any(map(str.isalpha, word.text))
    return _TAG_WEIGHTS.get(word.tag, 0) if is_content else 0


def _page_rank(runs: Sequence[Sequence[str]], terms: Sequence[str]) -> Floats:
    index = {term: position for position, term in enumerate(terms)}
    pairs = [
        (index[term], index[other])
        for run in runs
        for at, term in enumerate(run)
        for other in run[at + 1 : at + _WINDOW]
        if other != term
    ]
    ends = np.array(pairs, dtype=int).reshape(-1, 2).T
    links = coo_array((np.ones(len(pairs)), tuple(ends)), shape=(len(terms), len(terms))).tocsr()
    return page_rank((links + links.T).dot, np.ones(len(terms)), _STEPS)
