"""What a person's digests of a collection have shown so far, which tells their next one what is new."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import UUID

from django.contrib.auth.models import User

from summaries.core.catalog import ASK
from summaries.core.request import Options
from summaries.models import ACTIVE, Collection, Digested, Document, Status, Summary, SummaryInput

Spans = Sequence[Sequence[int]]


def with_history(
    options: Options, user: User, collection: Collection, documents: Sequence[Document]
) -> Options:
    spans = dict(collection.digested.filter(user=user).values_list("document_id", "still_new"))
    if not spans:
        spans = {pk: [] for pk in _in_first_digest(user, collection, documents)}
    earlier = [position for position, document in enumerate(documents) if document.pk in spans]
    still_new = [(position, *span) for position in earlier for span in spans[documents[position].pk]]
    return replace(options, earlier=earlier, still_new=still_new)


def record(summary_id: UUID, still_new: Spans | None) -> None:
    """Call this in the transaction that finishes a summary. `still_new` is from its result."""
    digest = Summary.objects.filter(pk=summary_id).exclude(method=ASK.name)
    holders = Collection.objects.filter(pk__in=digest.values("collection"))
    if not (collection := holders.select_for_update(no_key=True).first()):
        return
    if not (user_id := digest.values_list("owner", flat=True).first()):  # deleted meanwhile
        return
    positions = dict(SummaryInput.objects.filter(summary=summary_id).values_list("document_id", "position"))
    rows = collection.digested.filter(user=user_id, document__in=positions)
    known = {row.document_id: row for row in rows}
    if still_new is None and known:  # it did not look for news, so it has shown none
        return
    left = defaultdict(list)
    for position, *span in still_new or ():
        left[position].append(span)
    documents = Document.objects.filter(pk__in=positions).select_for_update(no_key=True).order_by("pk")
    new = [pk for pk in documents.values_list("pk", flat=True) if pk not in known]
    Digested.objects.bulk_create(
        Digested(collection=collection, user_id=user_id, document_id=pk, still_new=left[positions[pk]])
        for pk in new
    )
    # Digests can finish in any order, so a span stays new only if none of them has shown it.
    for pk, row in known.items():
        row.still_new = list(_in_both(row.still_new, left[positions[pk]]))
    Digested.objects.bulk_update(known.values(), ["still_new"], batch_size=100)


def _in_first_digest(user: User, collection: Collection, documents: Sequence[Document]) -> set[UUID]:
    """It counts before it has finished, or what was added meanwhile would pass as part of a first digest."""
    digests = collection.digests.filter(owner=user, status__in=(*ACTIVE, Status.SUCCEEDED))
    first = digests.exclude(method=ASK.name).order_by("created_at").values_list("pk", flat=True).first()
    taken = set(SummaryInput.objects.filter(summary=first).values_list("document_id", flat=True))
    return taken if any(document.pk not in taken for document in documents) else set()


def _in_both(first: Spans, second: Spans) -> Iterator[list[int]]:
    first, second = sorted(first, key=min, reverse=True), sorted(second, key=min, reverse=True)
    while first and second:
        (start, end), (other_start, other_end) = first[-1], second[-1]
        if max(start, other_start) < min(end, other_end):
            yield [max(start, other_start), min(end, other_end)]
        (first if end < other_end else second).pop()
