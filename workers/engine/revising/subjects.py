"""Which sentences are about a subject that a reader names."""

from collections.abc import Sequence

from summaries.core.request import Progress
from workers.engine.writing import prompts, tuning
from workers.engine.writing.writer import Material, Request, Writer


def are_about(writer: Writer, subject: str, texts: Sequence[str]) -> list[bool]:
    """The reranker is the more exact, but reads only English, and misses a subject that is only implied."""
    if writer.task.is_english and texts:
        odds = writer.task.reranker.score(subject, texts)
        if max(odds) >= tuning.ABOUT_FROM:
            return [own >= max(tuning.ABOUT_FROM, max(odds) - tuning.AS_MUCH_ABOUT) for own in odds]
    question = prompts.fill(prompts.IS_ABOUT, subject=subject)
    requests = [Request(Material(text, (), ()), question) for text in texts]
    replies = writer.complete(requests, 1, Progress("Revising")) if requests else []
    return [best.text.startswith("Yes") for best, *_ in replies]
