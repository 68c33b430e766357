"""Context for the keyword panels. Showing one for the first time queues its analysis."""

from typing import Any

from summaries.jobs.heartbeats import live_worker_count
from summaries.jobs.kinds import Queue
from summaries.models import ACTIVE, Analysis, Collection, Document
from summaries.services import analyses


def document_panel(document: Document) -> dict[str, Any]:
    analysis = analyses.of_document(document)
    if not (analysis and analysis.result):
        return _panel(analysis)
    written = analyses.title_of(document)
    title = (written and written.result) or analysis.result["title"]
    return _panel(analysis) | {"offered": title, "awaits_title": bool(written and written.is_active)}


def collection_panel(collection: Collection) -> dict[str, Any]:
    # Wait until all are read, or each document that finished would queue a new analysis.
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
