"""Keeping to a number of words."""

from collections.abc import Iterable, Sequence

from summaries.core.summary import SentenceKind, SummarySentence
from summaries.core.words import count_words
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.text.clauses import keeps_meaning, openings
from workers.engine.text.overlap import REPEATS_ABOVE, overlap

_STAND_INS = 5  # how many top sentences to try; lower ones would miss the point


def ceiling(budget: int) -> int:
    """Whole sentences rarely add up exactly, so a summary may run 15% over."""
    return budget * 115 // 100


def take_in_order(sentences: Iterable[SummarySentence], budget: int) -> list[SummarySentence]:
    """Leading sentences, for as long as the next one brings the length nearer to the budget."""
    taken: list[SummarySentence] = []
    length = 0
    for sentence in sentences:
        longer = length + count_words(sentence.text)
        if longer > ceiling(budget) or (taken and longer - budget > budget - length):
            break
        taken.append(sentence)
        length = longer
    return taken


def repeats(corpus: Corpus, sentence: SourceSentence, chosen: Iterable[SourceSentence]) -> bool:
    """Whether it repeats most of the content words of a chosen sentence."""
    own = set(corpus.content_words[sentence.index] or sentence.terms)
    others = (set(corpus.content_words[other.index] or other.terms) for other in chosen)
    return any(overlap(len(own & other), len(own), len(other)) > REPEATS_ABOVE for other in others)


def shorten(corpus: Corpus, sentence: SourceSentence, budget: int) -> SummarySentence:
    """The opening clause of a sentence that comes nearest to the budget."""
    ends = openings(sentence.text, ceiling(budget))
    end = min(
        ends,
        key=lambda end: (
            not keeps_meaning(sentence.text, end),
            abs(count_words(sentence.text[:end]) - budget),
        ),
    )
    source = corpus.source(sentence.source.document, sentence.source.start, sentence.source.start + end)
    return SummarySentence(source.quote, SentenceKind.COPIED, (source,), shortened=True)


def shorten_best(corpus: Corpus, ranked: Sequence[SourceSentence], budget: int) -> SummarySentence:
    """The first top sentence that fits, whole or safely shortened, or else the best one's opening."""
    ranked = [corpus.with_lead_ins(one)[0] for one in ranked[:_STAND_INS]]  # an item alone could mislead
    for original in ranked:
        sentence = (
            original.copied() if original.words <= ceiling(budget) else shorten(corpus, original, budget)
        )
        if not is_misleading(corpus, sentence):
            return sentence
    return shorten(corpus, ranked[0], budget)


def is_misleading(corpus: Corpus, sentence: SummarySentence) -> bool:
    """Whether it is an opening that has lost a negation or a condition."""
    if not sentence.shortened:
        return False
    source = sentence.sources[0]
    original = corpus.sentence_at(source)
    return not keeps_meaning(original.text, source.end - original.source.start)
