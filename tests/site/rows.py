"""Rows as a worker would leave them."""

from dataclasses import asdict
from unittest.mock import Mock

import lxml.html

from summaries.core import summary as core
from summaries.core.document import READER_VERSION, Block, BlockKind, Document, Sentence
from summaries.core.request import Options
from summaries.models import Document as DocumentRow
from summaries.models import Status
from summaries.services.documents import add_text
from summaries.services.summaries import request_summary
from workers.jobs.runner import Runner

PARAGRAPHS = ("The river rose overnight.", "The bridge stayed open.", "Only the source mentions otters.")


def document_of(*blocks, pages=()):
    """Each block is a paragraph's text, or (text, kind)."""
    parts = [(block, BlockKind.PARAGRAPH) if isinstance(block, str) else block for block in blocks]
    spans, start = [], 0
    for text, kind in parts:
        spans.append(Block(start, start + len(text), kind, int(kind == BlockKind.HEADING)))
        start += len(text) + 2
    sentences = [Sentence(b.start, b.end, index) for index, b in enumerate(spans) if b.kind.is_prose]
    text = "\n\n".join(text for text, _ in parts)
    return Document("", "en", text, tuple(spans), tuple(sentences), tuple(pages))


def source_of(content, quote):
    start = content.text.index(quote)
    return core.Source.of(content, 0, start, start + len(quote))


def copied(content, quote):
    return core.SummarySentence(quote, core.SentenceKind.COPIED, (source_of(content, quote),))


def rewritten(content, text, *quotes, shortened=False):
    sources = tuple(source_of(content, quote) for quote in quotes)
    return core.SummarySentence(text, core.SentenceKind.REWRITTEN, sources, shortened)


def update(row, **fields):
    type(row).objects.filter(pk=row.pk).update(**fields)
    row.refresh_from_db()
    return row


def queued(owner, text="Some text.", title="", method="pseudo-title", words=100):
    return request_summary(owner, [add_text(owner, text, title)], method, Options(words))


def mark_read(summary, content):
    fields = {"text": content.text, "layout": content.layout(), "words": len(content.text.split())}
    update(summary.documents.get(), status=Status.SUCCEEDED, reader_version=READER_VERSION, **fields)
    return summary


def running(owner, content, preview):
    summary = mark_read(queued(owner, content.text), content)
    progress = {"stage": "Rewriting", "round": 2}
    return update(summary, status=Status.RUNNING, progress=progress, preview=list(map(asdict, preview)))


def finished(owner, content=None, result=None, **request):
    content = content or document_of(*PARAGRAPHS)
    result = result or core.Summary((copied(content, content.text[: content.blocks[0].end]),))
    summary = mark_read(queued(owner, content.text, **request), content)
    return update(summary, status=Status.SUCCEEDED, result=result.to_stored())


def read_waiting():
    """Runs the worker's own reading job here."""
    for pk in DocumentRow.objects.filter(status=Status.QUEUED).values_list("pk", flat=True):
        Runner(Mock()).run(DocumentRow, pk)


def html_of(response):
    return lxml.html.fromstring(response.text)


def texts(response, xpath):
    return [" ".join(element.text_content().split()) for element in html_of(response).xpath(xpath)]
