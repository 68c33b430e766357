"""Limits a long document to half of a digest."""

from collections import Counter
from collections.abc import Sequence

from summaries.core.summary import SummarySentence
from summaries.core.words import count_words
from workers.engine.corpus import Corpus, SourceSentence, words_in


def held_to_half(
    corpus: Corpus,
    sentences: Sequence[SummarySentence],
    offered: Sequence[list[SourceSentence]],
    long: set[int],
    budget: int,
) -> tuple[int, list[SourceSentence]] | None:
    """If a long document supplies over half the words: its position, and the sentences that it may keep."""
    words: Counter[int] = Counter()
    for sentence in sentences:
        words[sentence.sources[0].document] += count_words(sentence.text)
    [(position, most)] = words.most_common(1)
    others = sum(map(words_in, offered)) - words_in(offered[position])
    if position not in long or most <= words.total() / 2 or len(sentences) < 2:
        return None
    room = max(budget / 2, budget - others)
    cited = (source for sentence in sentences for source in sentence.sources if source.document == position)
    kept: list[SourceSentence] = []
    for original in dict.fromkeys(map(corpus.sentence_at, cited)):
        if original.words <= room:
            kept.append(original)
            room -= original.words
    return (position, sorted(kept)) if kept and most > budget / 2 else None
