"""Groups a digest's sentences by what they are about, and puts the groups in order."""

import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scipy.cluster.hierarchy import fcluster, linkage

from summaries.core.headings import NEWS
from summaries.core.summary import SummarySentence, join_sentences
from workers.engine.digest.meaning import Meaning
from workers.engine.digest.news import News
from workers.engine.digest.statements import Statements
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.commonness import RARE, zipf_scale
from workers.engine.text.readability import leans
from workers.engine.text.tagging import Tag, Word, tagged

Chain = list[SummarySentence]  # a sentence, and the following ones that depend on it

_KNOWN = ("Known before", "此前情况")
_SENTENCES_AN_ASPECT = 2
_MOST_ASPECTS = 8
_NO_LABEL = re.compile(r"(?i)\w*day|years?|weeks?|months?|people|officials?|time|percent|.")


def grouped(
    sentences: Sequence[SummarySentence], news: News, meaning: Meaning
) -> tuple[SummarySentence, ...]:
    statements = meaning.statements
    new, rest = _parted(sentences, news)
    clusters = _clusters(sorted(rest, key=lambda chain: _rank(chain, statements)), meaning)
    groups = [
        (_wording(NEWS, statements.corpus), [*itertools.chain(*new)]),
        *zip(_labels(clusters, statements), clusters, strict=True),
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


def _labels(clusters: Sequence[Chain], statements: Statements) -> Iterator[str]:
    """A label for each cluster: a noun phrase that is frequent in the sources and rare in other clusters."""
    languages = [statements.of(cluster[0]).sentence.language for cluster in clusters]
    phrases = [
        [phrase for sentence in cluster for phrase in _phrases(sentence.text, language)]
        for cluster, language in zip(clusters, languages, strict=True)
    ]
    groups = Counter(terms for found in phrases for terms in {terms for terms, _ in found})
    used: set[tuple[str, ...]] = set()
    for number, (found, language) in enumerate(zip(phrases, languages, strict=True), 1):
        scale, scores = zipf_scale(language), {}
        for terms, count in Counter(terms for terms, _ in found if terms not in used).items():
            rarity = min(2.0, max(0.2, 6.2 - min(scale.get(term, RARE) for term in terms)))
            uses = math.log(1 + statements.uses(terms))
            scores[terms] = rarity * uses * math.sqrt(count * len(terms)) / groups[terms]
        if not scores:
            yield f"Part {number}"
            continue
        used.add(best := max(scores, key=scores.__getitem__))
        label = next(text for terms, text in found if terms == best)
        yield label[0].upper() + label[1:]


def _phrases(text: str, language: str) -> Iterator[tuple[tuple[str, ...], str]]:
    def is_noun(word: Word) -> bool:
        return word.tag in (Tag.NOUN, Tag.NAME) and not word.is_stop and not _NO_LABEL.fullmatch(word.text)

    words = tagged(text, language)
    yield from (((word.term,), word.text) for word in words if is_noun(word))
    for first, second in itertools.pairwise(words):
        opens = is_noun(first) or (first.tag is Tag.ADJECTIVE and not first.is_stop)
        is_one_phrase = (first.tag is Tag.NAME) == (second.tag is Tag.NAME) or first.tag is Tag.ADJECTIVE
        if opens and is_one_phrase and is_noun(second) and text[first.end : second.start] in ("", " ", "-"):
            yield (first.term, second.term), text[first.start : second.end]
