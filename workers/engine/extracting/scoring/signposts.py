"""Sentences that the text itself marks as its point.

The networks favour what a text dwells on, and would miss a decision that is stated once, near the end.
"""

import re
from collections import Counter

import numpy as np

from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.grams import GramTable
from workers.engine.preparing.corpus import Corpus, SourceSentence

_DECLARES_ITSELF = re.compile(
    r"^(in conclusion|in summary|to conclude|to sum up|most importantly|above all|the bottom line)\b|"
    r"\b(the|our) (most important|main|key|central|final|principal) "
    r"(finding|conclusion|decision|result|recommendation|outcome|fact)\b|^(综上所述|总而言之)",
    re.IGNORECASE,
)
_VERDICT_HEADING = re.compile(
    r"[\d. ]*(final |key |main )?(conclusions?|decisions?|verdict|outcome|findings?|结论)", re.IGNORECASE
)
_ANSWERS_TITLE = 0.4  # cosine
_CLEAR_LEAD = 0.12  # over the third best, so that two sentences may answer it together
_NEW_SHARE = 0.25
_MOST = 2


def signposts(corpus: Corpus, table: GramTable, title_cosine: Floats) -> list[SourceSentence]:
    fresh = [
        sentence
        for sentence in corpus.distinct
        if corpus.non_boilerplate[sentence.index] > 0.5 and sentence.words >= 6
    ]
    found = []
    if corpus.documents[0].title and len(fresh) > 30:
        best, _, third = (
            fresh[i] for i in np.argsort([-title_cosine[sentence.index] for sentence in fresh])[:3]
        )
        if title_cosine[best.index] >= max(_ANSWERS_TITLE, title_cosine[third.index] + _CLEAR_LEAD):
            found.append(best)
    sizes = Counter((sentence.source.document, sentence.section) for sentence in corpus.sentences)
    for sentence in reversed(fresh):
        opens_verdict = (
            _VERDICT_HEADING.fullmatch(sentence.heading)
            and corpus.sentences[sentence.index - 1].section != sentence.section
            and sizes[sentence.source.document, sentence.section] <= 6
        )
        if (
            (opens_verdict or _DECLARES_ITSELF.search(sentence.text))
            and sentence not in found
            and _is_news(sentence, table)
        ):
            found.append(sentence)
    return found[:_MOST]


def _is_news(sentence: SourceSentence, table: GramTable) -> bool:
    """Whether it has terms that are rare in the text. A conclusion that only restates needs no boost."""
    terms = sorted(set(sentence.terms))
    weights = np.array([table.information(term) for term in terms])
    is_rare = table.counts(terms).sign().sum(axis=0) <= 2
    return bool(weights @ is_rare > _NEW_SHARE * weights.sum())
