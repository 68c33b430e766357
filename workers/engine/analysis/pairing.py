"""Pairs a collection's English keywords with its Chinese ones, by the multilingual embedder."""

from collections.abc import Sequence

from summaries.core.analysis import KeywordPair, Pairing
from summaries.core.document import Document
from summaries.core.request import Progress, Reporter
from workers.engine.analysis.keywords import MOST_TAGGED_WORDS, tag_sentences
from workers.engine.analysis.phrases import key_phrases
from workers.engine.analysis.sampling import excerpts
from workers.engine.backends.interfaces import Backends, Embedder
from workers.engine.preparing.corpus import Corpus

LEAST_SIMILARITY = 0.8
_KEYWORDS = 30  # of each language
_SAMPLED = (
    f"Keywords come from about {MOST_TAGGED_WORDS:,} words a language, taken from all through the texts."
)


def pair_collection(
    documents: Sequence[Document], models: Backends, report: Reporter = lambda progress: None
) -> Pairing:
    keywords, is_sampled = {}, False
    for language in ("en", "zh"):
        report(Progress("Finding keywords"))
        whole = [document for document in documents if document.language == language]
        corpus = Corpus(excerpts(whole, MOST_TAGGED_WORDS))
        is_sampled |= len(corpus.sentences) < sum(len(document.sentences) for document in whole)
        keywords[language] = [
            phrase.text for phrase in key_phrases(tag_sentences(corpus), language, _KEYWORDS)
        ]
    report(Progress("Pairing keywords"))
    pairs = mutual_nearest(keywords["en"], keywords["zh"], models.multilingual_embedder)
    return Pairing(
        pairs,
        tuple(word for word in keywords["en"] if all(word != pair.english for pair in pairs)),
        tuple(word for word in keywords["zh"] if all(word != pair.chinese for pair in pairs)),
        (_SAMPLED,) if is_sampled else (),
    )


def mutual_nearest(
    english: Sequence[str], chinese: Sequence[str], embedder: Embedder
) -> tuple[KeywordPair, ...]:
    """Each of a pair is the other's nearest, and near enough. A word without such a partner stays alone."""
    if not english or not chinese:
        return ()
    similarity = embedder.embed(english) @ embedder.embed(chinese).T
    nearest_english = similarity.argmax(axis=0)
    return tuple(
        KeywordPair(english[row], chinese[column], round(float(similarity[row, column]), 2))
        for row, column in enumerate(similarity.argmax(axis=1))
        if nearest_english[column] == row and similarity[row, column] >= LEAST_SIMILARITY
    )
