"""Which sentences are about a subject that a reader names."""

from collections.abc import Sequence

from summaries.core.request import Progress
from workers.engine.writing import prompts, tuning
from workers.engine.writing.writer import Material, Request, Writer


def are_about(writer: Writer, subject: str, texts: Sequence[str]) -> list[bool]:
    """The writer judges, but says yes too readily. So in English it is shown only the reranker's best.

    If the reranker finds none it is shown all, since the subject may be only implied.
    """
    asked, surest = list(texts), ""
    if writer.task.is_english:
        odds = dict(zip(texts, writer.task.reranker.score(subject, texts), strict=True))
        if max(odds.values()) >= tuning.ABOUT_FROM:
            surest = max(odds, key=odds.__getitem__)
            asked = [text for text in texts if odds[text] >= tuning.ABOUT_FROM and text != surest]
    question = prompts.fill(prompts.IS_ABOUT, subject=subject)
    requests = [Request(Material(text, (), ()), question) for text in asked]
    replies = writer.complete(requests, 1, Progress("Revising")) if requests else []
    agreed = {text for text, (best, *_) in zip(asked, replies, strict=True) if best.text.startswith("Yes")}
    return [text == surest or text in agreed for text in texts]
