"""A digest goes on without the documents that cannot be read, and keeps their names to say so."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from summaries.models import ACTIVE, Document, Status, Summary, SummaryInput, Upload

_USABLE = (*ACTIVE, Status.SUCCEEDED)


def record(summary: Summary, omitted: Iterable[Upload]) -> None:
    """Store the files that a digest leaves out, as refused Upload rows of the summary."""
    Upload.objects.bulk_create(
        Upload(
            owner_id=summary.owner_id,
            batch=summary.id,
            summary=summary,
            document_id=item.document_id,
            file_name=item.file_name,
            refusal=item.refusal,
        )
        for item in omitted
    )


def omit_unreadable(summaries: QuerySet[Summary]) -> None:
    """Drop failed and cancelled documents from queued summaries, unless that would leave none."""
    blocked = SummaryInput.objects.filter(summary__in=summaries, summary__status=Status.QUEUED).exclude(
        document__status__in=_USABLE
    )
    for summary_id in set(blocked.values_list("summary_id", flat=True)):
        with transaction.atomic():
            for summary in Summary.objects.select_for_update().filter(pk=summary_id, status=Status.QUEUED):
                _omit_from(summary)


def _omit_from(summary: Summary) -> None:
    inputs = list(summary.inputs.select_related("document").defer("document__text", "document__layout"))
    kept = [item for item in inputs if item.document.status in _USABLE]
    if not kept:
        return
    omitted = [item for item in inputs if item.document.status not in _USABLE]
    record(summary, (_omission(item.document) for item in omitted))
    summary.inputs.filter(pk__in=[item.pk for item in omitted]).delete()
    moved = {item.position: position for position, item in enumerate(kept)}
    for item in kept:
        SummaryInput.objects.filter(pk=item.pk).update(position=moved[item.position])
    options = summary.options
    options["earlier"] = [moved[old] for old in options["earlier"] if old in moved]
    for name in ("left_out", "still_new"):
        options[name] = [[moved[old], *span] for old, *span in options.get(name, ()) if old in moved]
    summary.save(update_fields=["options"])


def _omission(document: Document) -> Upload:
    cause = document.error or "Reading it was stopped."
    name = (
        document.file_name
        if document.title in document.file_name
        else f"{document.title} ({document.file_name})"
    )
    return Upload(document=document, file_name=name[:255], refusal=cause)
