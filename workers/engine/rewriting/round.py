"""One round of stage two: rewrite some sentences, then assemble the best summary that passes the check."""

from summaries.core.summary import Summary
from workers.engine.task import Task

NOT_REWRITTEN = "The rewriter writes English only, so sentences in other languages are the source's own."
COMPRESSED = (
    "The rewriter writes English only, so Chinese was shortened by compression: clauses and fillers were "
    "dropped from the source's sentences, and no word was added."
)


def language_notes(task: Task, summary: Summary) -> tuple[str, ...]:
    corpus = task.corpus
    if any(sentence.compressed for sentence in summary.sentences):
        return (COMPRESSED,)
    cited = {corpus.language_of(corpus.sentence_at(sentence.sources[0])) for sentence in summary.sentences}
    return () if cited.issubset(task.backends.rewriter_languages) else (NOT_REWRITTEN,)
