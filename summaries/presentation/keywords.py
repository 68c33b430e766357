"""Context for the panels of keywords and contents. Showing one first queues its analysis."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from summaries.core import document as core_document
from summaries.jobs.heartbeats import live_worker_count
from summaries.jobs.kinds import Queue
from summaries.models import ACTIVE, Analysis, Collection, Document
from summaries.services import analyses

_KINDS = {"amount": "Amounts", "deadline": "Deadlines", "date": "Other dates"}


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


def contents_panel(document: Document, content: core_document.Document) -> dict[str, Any]:
    analysis = analyses.contents_of(document)
    if not (analysis and (result := analysis.result)):
        return _panel(analysis)

    def placed(entry: dict[str, Any]) -> dict[str, Any]:
        return entry | {"where": content.place_at(entry.get("place", [entry["source"]["start"]])[0])}

    def by_sentence(kind: str) -> Iterator[dict[str, Any]]:
        mentions = (one for one in result["mentions"] if one["kind"] == kind)
        for _, group in groupby(mentions, key=lambda one: one["source"]["start"]):
            own = list(group)
            text = "; ".join(dict.fromkeys(one["text"] for one in own))
            yield placed(own[-1]) | {"text": text, "places": [one["place"] for one in own]}

    kinds = {label: list(by_sentence(kind)) for kind, label in _KINDS.items()}
    return _panel(analysis) | {"chapters": list(map(placed, result["chapters"])), "kinds": kinds}
