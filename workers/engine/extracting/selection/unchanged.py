"""Text that is already short enough."""

from collections import defaultdict

from summaries.core.styles import DEFAULT_STYLE
from summaries.core.summary import SentenceKind, Summary, SummarySentence
from summaries.core.words import count_words
from workers.engine.preparing.task import Task


def unchanged_summary(task: Task) -> Summary | None:
    """The input itself, headings and paragraphs included, if it is within the budget."""
    corpus, budget = task.corpus, task.options.words
    if task.options.left_out or task.options.style != DEFAULT_STYLE or corpus.words > budget:
        return None
    if task.translates and task.options.language:
        return None
    if sum(count_words(document.text) for document in corpus.documents) > budget:
        return None
    sentences: list[SummarySentence] = []
    for position, document in enumerate(corpus.documents):
        spans = defaultdict(list)
        for sentence in document.sentences:
            spans[sentence.block].append((sentence.start, sentence.end))
        for index, block in enumerate(document.blocks):
            whole = [] if block.kind.is_prose else [(block.start, block.end)]
            for place, (start, end) in enumerate(spans[index] or whole):
                source = corpus.source(position, start, end)
                sentences.append(
                    SummarySentence(source.quote, SentenceKind.COPIED, (source,), starts_paragraph=place == 0)
                )
    note = f"The text is already within {budget} words, so it is returned unchanged."
    return Summary(tuple(sentences), notes=(note,))
