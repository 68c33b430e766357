"""Groups a digest's sentences by what they are about, and puts the groups in order."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scipy.cluster.hierarchy import fcluster, linkage

from summaries.core.headings import NEWS
from summaries.core.summary import SummarySentence, join_sentences
from workers.engine.digest.meaning import Meaning
from workers.engine.digest.news import News
from workers.engine.digest.statements import Statements
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.readability import leans

Chain = list[SummarySentence]  # a sentence, and the following ones that depend on it

_KNOWN = ("Known before", "此前情况")
_SENTENCES_AN_ASPECT = 2
_MOST_ASPECTS = 8


def grouped(
    sentences: Sequence[SummarySentence], news: News, meaning: Meaning
) -> tuple[SummarySentence, ...]:
    """A paragraph for each subject. It has no heading, since its sentences seldom share a fit phrase."""
    statements = meaning.statements
    new, rest = _parted(sentences, news)
    clusters = _clusters(sorted(rest, key=lambda chain: _rank(chain, statements)), meaning)
    known = _wording(_KNOWN, statements.corpus) if new else ""
    groups = [
        (_wording(NEWS, statements.corpus), [*itertools.chain(*new)]),
        *((known, cluster) for cluster in clusters),
    ]
    return tuple(
        replace(sentence, aspect=label, starts_paragraph=place == 0)
        for label, members in groups
        for place, sentence in enumerate(members)
    )


def news_first(
    sentences: Sequence[SummarySentence], news: News, corpus: Corpus
) -> tuple[SummarySentence, ...]:
    """For sentences that are in order already. Only the new ones move."""
    new, rest = _parted(sentences, news)
    if not new:
        return tuple(sentences)
    moved = [
        replace(one, aspect=_wording(NEWS, corpus), starts_paragraph=place == 0)
        for chain in new
        for place, one in enumerate(chain)
    ]
    for one in itertools.chain(*rest):
        aspect = one.aspect or _wording(_KNOWN, corpus)
        moved.append(
            replace(one, aspect=aspect, starts_paragraph=one.starts_paragraph or aspect != moved[-1].aspect)
        )
    return tuple(moved)


def _wording(label: tuple[str, str], corpus: Corpus) -> str:
    return label[corpus.main_language == "zh"]


def _parted(sentences: Sequence[SummarySentence], news: News) -> tuple[list[Chain], list[Chain]]:
    """The new ones, with the added documents' before the leftovers; and the rest."""
    chains = _chains(sentences)
    new = [chain for chain in chains if any(map(news.is_new, chain))]
    return sorted(new, key=lambda chain: news.is_leftover(chain[0])), [c for c in chains if c not in new]


def _chains(sentences: Sequence[SummarySentence]) -> list[Chain]:
    chains: list[Chain] = []
    for sentence in sentences:
        before = chains[-1][-1].sources[-1] if chains else None
        if before and before.document == sentence.sources[0].document and leans(sentence.text):
            chains[-1].append(sentence)
        else:
            chains.append([sentence])
    return chains


def _rank(chain: Chain, statements: Statements) -> tuple[bool, int, int]:
    """Sort key: sentences that stand alone first, then those nearest the start of their document."""
    sentence = statements.of(chain[0]).sentence
    return leans(chain[0].text), sentence.place, sentence.source.document


def _clusters(chains: Sequence[Chain], meaning: Meaning) -> list[Chain]:
    count = min(_MOST_ASPECTS, math.ceil(len(chains) / _SENTENCES_AN_ASPECT))
    if count < 2:
        return [[*itertools.chain(*chains)]] if chains else []
    vectors = meaning.vectors([join_sentences(chain) for chain in chains])
    clusters: dict[int, Chain] = defaultdict(list)
    for cluster, chain in zip(fcluster(linkage(vectors, "ward"), count, "maxclust"), chains, strict=True):
        clusters[cluster] += chain
    return list(clusters.values())
