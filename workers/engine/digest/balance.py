"""Limits a long document to half of a digest."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from summaries.core.summary import Summary, SummarySentence
from summaries.core.words import count_words
from workers.engine.digest.reprints import Reprints
from workers.engine.digest.subset import CorpusSubset
from workers.engine.extracting.scoring.statistics import long_above
from workers.engine.preparing.corpus import Corpus, SourceSentence, words_in
from workers.engine.preparing.task import Task

Summarize = Callable[[Task], Summary]

_MOST_RERUNS = 2


def balanced(
    task: Task, method: Summarize, reprints: Reprints, offered: list[list[SourceSentence]]
) -> Summary:
    """Run the method. If a long document takes over half the summary, rerun it on less of that one."""
    sizes = [
        words_in(sentences) if reprints.original[p] == p else 0
        for p, sentences in enumerate(reprints.sentences)
    ]
    limit = math.inf if task.options.focus else long_above(sizes)
    long = {position for position, size in enumerate(sizes) if size > limit}
    summary, notes = _run(task, method, offered)
    for _ in range(_MOST_RERUNS):
        sides = filter(None, (summary.sentences, summary.extractive))
        found = (_held_to_half(task.corpus, side, offered, long, task.options.words) for side in sides)
        if not (held := next(filter(None, found), None)):
            break
        position, kept = held
        offered[position] = kept
        long.remove(position)
        task.notes.append(
            f"Document {position + 1} is much longer than the others, so its share was limited."
        )
        summary, notes = _run(task, method, offered)
    task.notes += notes
    return summary


def _run(task: Task, method: Summarize, offered: Sequence[list[SourceSentence]]) -> tuple[Summary, list[str]]:
    subset = CorpusSubset(task.corpus, offered)
    inner = subset.task(task)
    return method(inner).renumbered(subset.positions), inner.notes


def _held_to_half(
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
    if position not in long or not others or most <= words.total() / 2 or len(sentences) < 2:
        return None
    room = max(budget / 2, budget - others)
    cited = (source for sentence in sentences for source in sentence.sources if source.document == position)
    kept: list[SourceSentence] = []
    for original in dict.fromkeys(map(corpus.sentence_at, cited)):
        if original.words <= room:
            kept.append(original)
            room -= original.words
    return (position, sorted(kept)) if kept and most > budget / 2 else None
