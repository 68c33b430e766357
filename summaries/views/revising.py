"""Back to the form: whichever form asked for a summary or an answer, filled in as it was."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.forms.summary import UploadForm, choices_of
from summaries.models import Document, Status, Summary
from summaries.services.documents import PASTED_FILE_NAME
from summaries.views.common import user_of
from summaries.views.upload import render_form


@require_safe
@never_cache
def revise(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    summary = selectors.get_summary(user_of(request), summary_id)
    document, *others = selectors.documents_of(summary)
    if address := _other_form(summary, document, bool(others)):
        return redirect(address)
    initial = choices_of(summary.method, summary.options) | {"url": document.url}
    if document.title_is_given:
        initial["title"] = document.title
    if document.file_name == PASTED_FILE_NAME:
        with document.file.open("rb") as file:
            initial["text"] = file.read().decode(errors="replace")
    elif not document.url and document.status != Status.FAILED:
        initial["kept"] = document.id
    return render_form(request, UploadForm(user_of(request), initial=initial))


def revised_choices(request: HttpRequest) -> dict[str, Any]:
    """What `revise` asks another page's form to open with."""
    try:
        summary = selectors.get_summary(user_of(request), UUID(request.GET.get("revise", "")))
    except (ValueError, Http404):
        return {}
    if summary.is_question:
        return {"question": summary.options["focus"]}
    return choices_of(summary.method, summary.options)


def _other_form(summary: Summary, document: Document, has_others: bool) -> str:
    """Empty if the upload form can hold all that was chosen."""

    def page(route: str, row_id: UUID, part: str) -> str:
        part = "question" if summary.is_question else part
        return reverse(route, args=[row_id], query={"revise": summary.id}, fragment=part)

    if summary.follows_id:
        return page("result", summary.follows_id, "question")
    if summary.collection_id:
        return page("collection", summary.collection_id, "digest")
    if has_others and summary.is_question:
        return page("result", summary.id, "question")
    if has_others:
        return reverse("new_digest", query={"summary": summary.id})
    return (
        page("document", document.id, "summarize")
        if summary.is_question or summary.options["left_out"]
        else ""
    )
