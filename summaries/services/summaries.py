from collections.abc import Sequence
from dataclasses import asdict, replace

from django.contrib.auth.models import User
from django.db import transaction

from summaries import selectors
from summaries.core.catalog import get_method
from summaries.core.digest_size import check_digest_size
from summaries.core.request import Options
from summaries.jobs import actions
from summaries.models import Collection, Document, Status, Summary, SummaryInput, Upload
from summaries.services import indexing, omissions, quotas, trained


@transaction.atomic
def request_summary(
    owner: User,
    documents: Sequence[Document],
    method: str,
    options: Options,
    title: str = "",
    collection: Collection | None = None,
    refused: Sequence[Upload] = (),
) -> Summary:
    """The documents need not have been read yet: the summary waits for them.

    `refused` are files that were meant to be among them, and which it will name as left out.
    """
    check_digest_size(len(documents), sum(document.words for document in documents))
    quotas.check_queue(owner.pk, Summary)
    options, pinned = trained.resolve(method, options)
    summary = Summary.objects.create(
        owner=owner,
        method=get_method(method).name,
        options=asdict(options),
        title=title,
        collection=collection,
    )
    summary.trained.add(*pinned)
    SummaryInput.objects.bulk_create(
        SummaryInput(summary=summary, document=document, position=position)
        for position, document in enumerate(documents)
    )
    if len(documents) > 1:
        for document in documents:
            if document.status == Status.CANCELLED:  # the file itself may be readable
                actions.retry(document)
        omissions.omit_unreadable(Summary.objects.filter(pk=summary.pk))
        summary.refresh_from_db(fields=["options"])
    omissions.record(summary, refused)
    indexing.index_title(summary)
    actions.enqueue(summary)
    return summary


def request_variant(summary: Summary, method: str, options: Options) -> Summary:
    """A new summary of the same documents and sections. A digest keeps its collection and `earlier`."""
    options = replace(options, left_out=summary.options["left_out"], earlier=summary.options["earlier"])
    documents, omitted = selectors.documents_of(summary), selectors.omissions_of(summary)
    return request_summary(
        summary.owner, documents, method, options, summary.title, summary.collection, omitted
    )


@transaction.atomic
def run_again(summary: Summary) -> Summary:
    """A new summary of the same documents with the same options. The first one stays as it is."""
    for document in selectors.documents_of(summary):
        if document.status in actions.STOPPED:
            actions.retry(document)
    return request_variant(summary, summary.method, Options(**summary.options))


@transaction.atomic
def rename(summary: Summary, title: str) -> None:
    """An empty title restores the default, which is made from its documents' titles."""
    summary.title = title
    if Summary.objects.filter(pk=summary.pk).update(title=title):
        indexing.index_title(summary)
