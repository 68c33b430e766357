"""Asks for an analysis the first time that it is wanted. One that exists is never made again."""

import hashlib
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from summaries.core import summary as core
from summaries.jobs import actions
from summaries.models import Analysis, Collection, Document, Status, Summary


def of_document(document: Document) -> Analysis | None:
    """None until the document has been read."""
    if document.status != Status.SUCCEEDED:
        return None
    return _get_or_request(document.owner_id, [document.pk], None)


def title_of(document: Document) -> Analysis | None:
    return _get_or_request(document.owner_id, [document.pk], None, f"{Analysis.TITLE}{document.pk}")


def contents_of(document: Document) -> Analysis | None:
    return _get_or_request(document.owner_id, [document.pk], None, f"{Analysis.CONTENTS}{document.pk}")


def of_collection(collection: Collection) -> Analysis | None:
    """The keyword pairs of its English and Chinese documents. None unless it has both."""
    read = collection.documents.filter(status=Status.SUCCEEDED, layout__language__in=("en", "zh"))
    languages = dict(read.values_list("pk", "layout__language"))
    if len(set(languages.values())) < 2:
        return None
    return _get_or_request(collection.owner_id, sorted(languages), collection)


def points_of(summary: Summary) -> Analysis | None:
    """The points that did not fit. None unless it is a finished summary that a chat model wrote."""
    if not summary.is_written_prose:
        return None
    ids = [item.document_id for item in summary.inputs.all()]
    return _get_or_request(summary.owner_id, ids, None, f"{Analysis.POINTS}{summary.pk}", summary)


def points_in(analysis: Analysis) -> tuple[core.SummarySentence, ...]:
    """The best first. Empty until the job has succeeded."""
    return core.Summary.from_dict(analysis.result).sentences if analysis.result else ()


def _get_or_request(
    owner_id: int,
    ids: Sequence[UUID],
    collection: Collection | None,
    subject: str = "",
    summary: Summary | None = None,
) -> Analysis | None:
    subject = subject or hashlib.sha256(f"{collection} {' '.join(map(str, ids))}".encode()).hexdigest()
    if existing := Analysis.objects.filter(subject=subject).first():
        return existing
    with transaction.atomic():
        # Deletion takes the same locks, so no analysis can outlive a document that it quotes.
        documents = list(Document.objects.filter(pk__in=ids).select_for_update().order_by("pk").only("pk"))
        if len(documents) < len(ids):
            return None
        if summary and not Summary.objects.select_for_update().filter(pk=summary.pk).exists():
            return None
        analysis, is_new = Analysis.objects.get_or_create(
            subject=subject, defaults={"owner_id": owner_id, "collection": collection, "summary": summary}
        )
        if is_new:
            analysis.documents.add(*documents)
            if collection:
                collection.analyses.exclude(pk=analysis.pk).delete()
            actions.enqueue(analysis)
    return analysis
