"""Prefilters long documents by word statistics, so that the method has fewer sentences to score."""

import math
from collections import Counter
from collections.abc import Sequence

from summaries.core.request import Options
from workers.engine.digest.wording import listed
from workers.engine.extracting.scoring.statistics import long_above
from workers.engine.preparing.corpus import Corpus, SourceSentence, words_in
from workers.engine.text.terms import content_terms, terms_of

MOST_WORDS = 40_000  # embedding them takes about 15 s on two cores
_WORDS_A_SUMMARY_WORD = 40
_LONG_FROM = 3_000  # words
_MOST_NAMED = 5  # documents in a note


def first_cut(
    corpus: Corpus, documents: Sequence[list[SourceSentence]], options: Options
) -> list[list[SourceSentence]]:
    """Each document's sentences, or its most promising ones if it has more than its allowance."""
    sizes = [words_in(sentences) for sentences in documents]
    allowance = _level(sizes, max(MOST_WORDS, _WORDS_A_SUMMARY_WORD * options.words))
    # With a focus, cut as little as possible: the answer may be anywhere, and worded differently.
    if not options.focus:
        allowance = min(allowance, max(_LONG_FROM, 4 * options.words, long_above(sizes)))
    return _within(corpus, documents, allowance, options.focus)


def cut_to(
    corpus: Corpus, documents: Sequence[list[SourceSentence]], words: int, focus: str
) -> list[list[SourceSentence]]:
    """The most promising sentences of each, so that all together have about this many words."""
    return _within(corpus, documents, _level(list(map(words_in, documents)), words), focus)


def cut_note(own: Sequence[list[SourceSentence]], offered: Sequence[list[SourceSentence]]) -> list[str]:
    if not (
        cut := [position for position, sentences in enumerate(own) if len(offered[position]) < len(sentences)]
    ):
        return []
    kept, whole = (sum(words_in(documents[position]) for position in cut) for documents in (offered, own))
    named = (
        f"document{'s' * (len(cut) > 1)} {listed(cut)}"
        if len(cut) <= _MOST_NAMED
        else f"{len(cut)} documents"
    )
    return [
        f"A first cut chose {kept:,} of the {whole:,} words of {named} for the method to weigh. "
        "Backing and differing figures were sought in all of the text."
    ]


def _within(
    corpus: Corpus, documents: Sequence[list[SourceSentence]], allowance: float, focus_text: str
) -> list[list[SourceSentence]]:
    sizes = [words_in(sentences) for sentences in documents]
    if max(sizes) <= allowance:
        return list(documents)
    held = [
        Counter(t for sentence in sentences for t in set(corpus.content_words[sentence.index]))
        for sentences in documents
    ]
    spread = Counter(term for counts in held for term in counts)
    focus = content_terms(terms_of(focus_text))

    def promise(sentence: SourceSentence) -> float:
        terms, own = sorted(set(corpus.content_words[sentence.index])), held[sentence.source.document]
        shared = sum(math.log(spread[term]) + math.log(own[term]) / 4 for term in terms) / (len(terms) + 4)
        on_focus = len(focus.intersection(sentence.terms)) / (len(focus) or 1)
        return (
            (shared + 0.1)
            * (1 + 2 / (1 + sentence.place))
            * corpus.non_boilerplate[sentence.index]
            * (1 + 20 * on_focus)
        )

    return [
        sentences if size <= allowance else _best(sorted(sentences, key=promise, reverse=True), allowance)
        for sentences, size in zip(documents, sizes, strict=True)
    ]


def _level(sizes: Sequence[int], total: int) -> float:
    """The highest cap on words per document that keeps all the documents within `total`."""
    for shorter, size in enumerate(sorted(sizes)):
        if size > (share := total / (len(sizes) - shorter)):
            return share
        total -= size
    return math.inf


def _best(ranked: Sequence[SourceSentence], allowance: float) -> list[SourceSentence]:
    kept: list[SourceSentence] = []
    for sentence in ranked:
        if not kept or sentence.words <= allowance:
            kept.append(sentence)
            allowance -= sentence.words
    return sorted(kept)
