from collections.abc import Sequence
from dataclasses import asdict

from django.contrib.auth.models import User
from django.db import transaction

from summaries.core.catalog import get_method
from summaries.core.request import Options
from summaries.models import Document, Summary, SummaryInput
from summaries.services import indexing, jobs


@transaction.atomic
def request_summary(owner: User, documents: Sequence[Document], method: str, options: Options) -> Summary:
    """The documents need not have been read yet: the summary waits for them."""
    summary = Summary.objects.create(owner=owner, method=get_method(method).name, options=asdict(options))
    SummaryInput.objects.bulk_create(
        SummaryInput(summary=summary, document=document, position=position)
        for position, document in enumerate(documents)
    )
    indexing.index_title(summary)
    jobs.enqueue(summary)
    return summary


@transaction.atomic
def run_again(summary: Summary) -> Summary:
    """A new summary of the same documents with the same options. The first one stays as it is."""
    documents = [item.document for item in summary.inputs.all()]
    for document in documents:
        if document.status in jobs.STOPPED:
            jobs.retry(document)
    again = request_summary(summary.owner, documents, summary.method, Options(**summary.options))
    rename(again, summary.title)
    return again


@transaction.atomic
def rename(summary: Summary, title: str) -> None:
    """With an empty title, it goes by its documents' again."""
    summary.title = title
    if Summary.objects.filter(pk=summary.pk).update(title=title):
        indexing.index_title(summary)
