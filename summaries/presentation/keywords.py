"""The panels of keywords, which ask for their job when first shown."""

from typing import Any

from summaries.jobs.heartbeats import live_worker_count
from summaries.jobs.kinds import Queue
from summaries.models import ACTIVE, Analysis, Collection, Document
from summaries.services import analyses


def document_panel(document: Document) -> dict[str, Any]:
    return _panel(analyses.of_document(document))


def collection_panel(collection: Collection) -> dict[str, Any]:
    # Otherwise each document, as it was read, would start the job afresh.
    if collection.documents.filter(status__in=ACTIVE).exists():
        return {"is_waiting": True}
    return _panel(analyses.of_collection(collection))


def _panel(analysis: Analysis | None) -> dict[str, Any]:
    is_waiting = bool(analysis and analysis.is_active)
    return {
        "analysis": analysis,
        "is_waiting": is_waiting,
        "analysis_lacks_worker": is_waiting and not live_worker_count(Queue.EXTRACT),
    }
