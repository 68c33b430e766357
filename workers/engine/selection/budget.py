"""Keeping to a number of words."""

from collections.abc import Iterable

from summaries.core.summary import SentenceKind, SummarySentence
from summaries.core.words import count_words
from workers.engine.corpus import Corpus, Unit
from workers.engine.text.clauses import openings

_REPEATS_ABOVE = 0.6  # share of the shorter sentence's content words that the other also has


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


def repeats(corpus: Corpus, unit: Unit, chosen: Iterable[Unit]) -> bool:
    """Whether it would spend words on what one of the chosen sentences says."""
    own = set(corpus.content_words[unit.index] or unit.terms)
    others = (set(corpus.content_words[other.index] or other.terms) for other in chosen)
    return any(len(own & other) > _REPEATS_ABOVE * min(len(own), len(other)) for other in others)


def shorten(corpus: Corpus, unit: Unit, budget: int) -> SummarySentence:
    """The opening clause of a sentence that comes nearest to the budget."""
    ends = openings(unit.text, ceiling(budget))
    end = min(ends, key=lambda end: abs(count_words(unit.text[:end]) - budget))
    source = corpus.source(unit.source.document, unit.source.start, unit.source.start + end)
    return SummarySentence(source.quote, SentenceKind.COPIED, (source,), shortened=True)
