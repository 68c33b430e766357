"""Divides a text into chapters: by its own headings or, without any, where its topic changes."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from summaries.core.document import BlockKind
from workers.engine.analysis.keywords import tagged_sentence
from workers.engine.analysis.phrases import key_phrases
from workers.engine.analysis.sampling import spread
from workers.engine.common.arrays import matrix_of, normalized
from workers.engine.preparing.corpus import Corpus, SourceSentence, words_in
from workers.engine.text.commonness import information
from workers.engine.text.terms import terms_of
from workers.engine.text.tidy import capitalised

Titled = tuple[str, list[SourceSentence]]

_MOST_HEADED = 60
_LARGEST_SHARE = 0.8  # of the words. Headings that leave more in one chapter do not divide the text
_BLOCKS, _LEAST_BLOCK_WORDS = 200, 40
_SHORTEST = 0.25  # of a chapter of the mean length
_COUNT_RATE = 20  # 10,000 words have five chapters, and four times as many have twice that
_TITLE_PHRASES, _TAGGED_WORDS = 3, 3000
_LONGEST_TITLE = 150


def chapters_of(corpus: Corpus, most: int) -> list[Titled]:
    """Several documents are a chapter each. `most` bounds only the chapters that are found by topic."""
    if len(corpus.documents) > 1:
        own = groupby(corpus.sentences, lambda one: one.source.document)
        chapters = [(corpus.documents[at].title or f"Document {at + 1}", list(run)) for at, run in own]
    else:
        chapters = _by_headings(corpus) or _titled(corpus, by_topic(corpus, most))
    uses: Counter[str] = Counter()
    named = []
    for title, sentences in chapters:
        uses[title := title[:_LONGEST_TITLE]] += 1
        named.append((title if uses[title] == 1 else f"{title} ({uses[title]})", sentences))
    return named


def by_topic(corpus: Corpus, most: int) -> list[list[SourceSentence]]:
    """The cuts that make each chapter's vector of words longest, after Alemi and Ginsparg (2015)."""
    blocks = _blocks(corpus)
    count = min(most, max(2, round(math.sqrt(corpus.words) / _COUNT_RATE)), len(blocks))
    held = [Counter(term for one in block for term in corpus.content_words[one.index]) for block in blocks]
    spreads, languages = Counter(term for terms in held for term in terms), [corpus.main_language]
    weights = {
        term: math.log(1 + len(blocks) / n) * (information(term, languages) + 0.2)
        for term, n in spreads.items()
    }
    vectors = normalized(
        matrix_of({term: weights[term] * n**0.5 for term, n in terms.items()} for terms in held)
    )
    products = (vectors @ vectors.T).toarray()
    np.fill_diagonal(products, 0)
    products -= products.mean(axis=0) + products.mean(axis=1, keepdims=True) - products.mean()
    sums = np.pad(products.cumsum(axis=0).cumsum(axis=1), (1, 0))
    inner = sums.diagonal()[:, None] + sums.diagonal() - 2 * sums  # by first block and end
    lengths = np.arange(len(sums)) - np.arange(len(sums))[:, None]
    is_allowed = lengths >= max(1, int(_SHORTEST * len(blocks) / count))
    worth = np.where(is_allowed, inner / np.maximum(lengths, 1), -np.inf)
    best, starts = worth[0], []
    for _ in range(count - 1):
        starts.append((totals := best[:, None] + worth).argmax(axis=0))
        best = totals.max(axis=0)
    cuts = [len(blocks)]
    for own in reversed(starts):
        cuts.insert(0, int(own[cuts[0]]))
    return [[one for block in blocks[start:end] for one in block] for start, end in pairwise([0, *cuts])]


def _blocks(corpus: Corpus) -> list[list[SourceSentence]]:
    """Runs of about equal length, which end with their paragraphs unless those are long."""
    size = max(corpus.words / _BLOCKS, _LEAST_BLOCK_WORDS)
    blocks: list[list[SourceSentence]] = []
    words = 0
    for one in corpus.sentences:
        if not blocks or words >= size * (2 if one.paragraph == blocks[-1][-1].paragraph else 1):
            blocks.append([])
            words = 0
        blocks[-1].append(one)
        words += one.words
    return blocks


def _by_headings(corpus: Corpus) -> list[Titled]:
    """At the highest level that divides the text."""
    [document] = corpus.documents
    headings = document.blocks_of(BlockKind.HEADING)
    for level in sorted({one.level for one in headings}):
        own = [one for one in headings if one.level <= level]
        starts = [one.start for one in own]
        places = {one: bisect_right(starts, one.source.start) for one in corpus.sentences}
        titles = ["Opening", *(document.text[one.start : one.end] for one in own)]
        runs = groupby(corpus.sentences, places.__getitem__)
        chapters = [(titles[place], list(run)) for place, run in runs]
        if max(words_in(run) for _, run in chapters) <= _LARGEST_SHARE * corpus.words:
            return _merged(chapters, math.ceil(len(chapters) / _MOST_HEADED))
    return []


def _merged(chapters: Sequence[Titled], size: int) -> list[Titled]:
    groups = (chapters[at : at + size] for at in range(0, len(chapters), size))
    return [
        (" to ".join(dict.fromkeys([own[0][0], own[-1][0]])), [one for _, run in own for one in run])
        for own in groups
    ]


def _titled(corpus: Corpus, chapters: Sequence[list[SourceSentence]]) -> list[Titled]:
    """By the key phrases that are most their own, after their time in a recording."""
    counts = [Counter(term for one in own for term in one.terms) for own in chapters]
    whole = sum(counts, Counter[str]())
    speakers = {term for name in {one.speaker for one in corpus.sentences} for term in terms_of(name)}
    titled = []
    for number, (own, count) in enumerate(zip(chapters, counts, strict=True), 1):
        sample = map(tagged_sentence, spread(own, lambda one: one.words, _TAGGED_WORDS))
        worths = {}
        for rank, phrase in enumerate(key_phrases(list(sample), corpus.main_language, 8 * _TITLE_PHRASES)):
            if (terms := terms_of(phrase.text)) and not speakers.issuperset(terms):
                share = max(
                    count[term] / max(whole[term], 1) * information(term, [corpus.main_language])
                    for term in terms
                )
                worths[phrase.text] = share * math.log(1 + phrase.forms.total()) / (6 + rank)
        title = (
            capitalised(", ".join(sorted(worths, key=lambda one: -worths[one])[:_TITLE_PHRASES]))
            or f"Part {number}"
        )
        [document] = corpus.documents
        titled.append((f"{document.place_at(own[0].source.start)} {title}" if document.times else title, own))
    return titled
