import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime

from django.contrib.auth.models import User
from django.db import transaction

from summaries import selectors
from summaries.core import summary as core
from summaries.core.catalog import ASK, check_style, get_method
from summaries.core.choices import Choice
from summaries.core.digest_size import check_digest_size
from summaries.core.errors import InputError
from summaries.core.naming import first_unused
from summaries.core.request import Options, question_options, revision_options
from summaries.core.styles import DEFAULT_STYLE
from summaries.jobs import actions
from summaries.models import (
    Collection,
    Document,
    Revision,
    Status,
    Summary,
    SummaryInput,
    TrainedModel,
    Upload,
    Version,
)
from summaries.services import access, indexing, novelty, omissions, quotas, trained

_REPEAT = re.compile(r" \(run again\)( \(\d+\))?$")
_VARIANT_OR_REPEAT = re.compile(r" \((variant: .*|run again|read in full|revised)\)( \(\d+\))?$")
_LONGEST_TITLE = 290  # which leaves room for a number


@transaction.atomic
def request_summary(
    owner: User,
    documents: Sequence[Document],
    method: str,
    options: Options,
    title: str = "",
    collection: Collection | None = None,
    refused: Sequence[Upload] = (),
    as_of: datetime | None = None,
    shared_in: Collection | None = None,
) -> Summary:
    """The documents need not have been read yet: the summary waits for them.

    `refused` are files that were meant to be among them, and which it will name as left out. It is shared
    in `shared_in` only if its owner may add to that collection, and all the documents are in it.
    """
    check_style(get_method(method), options.chosen_style())
    options, pinned = trained.resolve(owner, method, options)
    summary = Summary(
        owner=owner,
        method=method,
        options=asdict(options),
        title=title,
        collection=collection,
        as_of=as_of,
        shared_in=shared_in,
    )
    return _queue(summary, documents, refused, pinned)


@transaction.atomic
def request_answer(
    owner: User,
    documents: Sequence[Document],
    question: str,
    collection: Collection | None = None,
    follows: Summary | None = None,
    read_all: bool = False,
    language: str = "",
) -> Summary:
    if not documents:
        raise InputError("The collection has no documents yet.")
    options = asdict(replace(question_options(question), read_all=read_all, language=language))
    return _queue(
        Summary(owner=owner, method=ASK.name, options=options, collection=collection, follows=follows),
        documents,
    )


def _queue(
    summary: Summary,
    documents: Sequence[Document],
    refused: Sequence[Upload] = (),
    pinned: Sequence[TrainedModel] = (),
) -> Summary:
    check_digest_size(len(documents), sum(document.words for document in documents))
    quotas.check_queue(summary.owner_id, Summary)
    _check_access(summary, documents)
    summary.save()
    summary.trained.add(*pinned)
    SummaryInput.objects.bulk_create(
        SummaryInput(summary=summary, document=document, position=position)
        for position, document in enumerate(documents)
    )
    if len(documents) > 1:
        for document in documents:
            # The file itself may be readable.
            if document.status == Status.CANCELLED and document.owner_id == summary.owner_id:
                actions.retry(document)
        omissions.omit_unreadable(Summary.objects.filter(pk=summary.pk))
        summary.refresh_from_db(fields=["options"])
    omissions.record(summary, refused)
    indexing.index_title(summary)
    actions.enqueue(summary)
    return summary


def _check_access(summary: Summary, documents: Sequence[Document]) -> None:
    """Access may have ended since the documents were fetched."""
    user, ids = summary.owner, {document.pk for document in documents}
    if not summary.shared_in and all(document.owner_id == user.pk for document in documents):
        return
    access.take_turn()
    if selectors.readable_documents(user).filter(pk__in=ids).count() < len(ids):
        raise InputError("A document has been deleted, or is no longer shared with you.")
    collection = selectors.editable_collection(user, summary.shared_in_id)
    if not collection or collection.documents.filter(pk__in=ids).count() < len(ids):
        summary.shared_in = None


def request_variant(user: User, summary: Summary, method: str, options: Options) -> Summary:
    """A new summary of the same documents and sections. A digest's title says how it was asked for."""
    style = options.chosen_style()
    label = Choice.of(method, asdict(options)).label if style.name == DEFAULT_STYLE else style.label
    return _request_like(user, summary, method, options, _VARIANT_OR_REPEAT, f" (variant: {label})")


@transaction.atomic
def request_revision(
    user: User, summary: Summary, instruction: str, version: Version | None = None
) -> Summary:
    """A new summary: this one, or its version, changed as the instruction asks."""
    if not summary.is_written_prose:
        raise InputError(
            "Only a finished summary that the writer wrote can be revised, unless it is of reviews."
        )
    old = replace(summary.content(), rounds=())
    if summary.instruction:  # its notes on its own request would not hold for the next
        old = replace(old, notes=summary.revision.content().notes)
    if version:
        old = replace(old, sentences=version.content())
    return _request_revision(user, summary, revision_options(Options(**summary.options), instruction), old)


def _request_revision(user: User, summary: Summary, options: Options, old: core.Summary) -> Summary:
    revised = _request_like(user, summary, summary.method, options, _VARIANT_OR_REPEAT, " (revised)")
    Revision.objects.create(summary=revised, base=old.to_dict())
    return revised


def _request_like(
    user: User, summary: Summary, method: str, options: Options, old_ending: re.Pattern[str], ending: str
) -> Summary:
    """A digest keeps its collection, its place among the digests and what was new."""
    first = Options(**summary.options)
    options = replace(options, left_out=first.left_out, earlier=first.earlier, still_new=first.still_new)
    documents, omitted = selectors.documents_of(summary), selectors.omissions_of(summary)
    title, collection = ("", None) if summary.is_question else (summary.title, summary.collection)
    as_of = (summary.as_of or summary.created_at) if collection else None
    if collection and summary.owner_id != user.pk:  # each person has their own "New"
        options = novelty.with_history(options, user, collection, documents)
    if collection:
        stem = old_ending.sub("", title or collection.name)[: _LONGEST_TITLE - len(ending)]
        title = unused_title(user, collection, stem + ending)
    shared_in = summary.shared_in if collection else None
    return request_summary(user, documents, method, options, title, collection, omitted, as_of, shared_in)


def unused_title(user: User, collection: Collection, title: str) -> str:
    taken = set(selectors.digests_of(user, collection).values_list("title", flat=True))
    return first_unused(title, lambda name: name in taken)


@transaction.atomic
def run_again(user: User, summary: Summary) -> Summary:
    """A new summary of the same documents with the same options. The first one stays as it is."""
    for document in selectors.documents_of(summary):
        if document.status in actions.STOPPED and document.owner_id == user.pk:
            actions.retry(document)
    return _repeat(user, summary, Options(**summary.options), " (run again)")


def read_in_full(user: User, summary: Summary) -> Summary:
    """The same request, with no limit on how much the writer reads."""
    return _repeat(user, summary, replace(Options(**summary.options), read_all=True), " (read in full)")


def _repeat(user: User, summary: Summary, options: Options, ending: str) -> Summary:
    if summary.is_question:
        documents = selectors.documents_of(summary)
        return request_answer(
            user,
            documents,
            options.focus,
            summary.collection,
            summary.follows,
            options.read_all,
            options.language,
        )
    if options.instruction:
        if summary.owner_id != user.pk:  # what it was made from may not be shared
            return request_revision(user, summary, options.instruction)
        return _request_revision(user, summary, options, summary.revision.content())
    return _request_like(user, summary, summary.method, options, _REPEAT, ending)


@transaction.atomic
def rename(summary: Summary, title: str) -> None:
    """An empty title restores the default, which is made from its documents' titles."""
    summary.title = title
    if Summary.objects.filter(pk=summary.pk).update(title=title):
        indexing.index_title(summary)
