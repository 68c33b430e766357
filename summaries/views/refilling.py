"""Back to the form: whichever form asked for a summary or an answer, filled in as it was."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.core import limits
from summaries.forms.summary import UploadForm, choices_of
from summaries.http.addresses import own_address, without_columns
from summaries.models import Document, Status, Summary
from summaries.services.documents import PASTED_FILE_NAME
from summaries.views.common import user_of
from summaries.views.upload import render_form


@require_safe
@never_cache
def refill(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    summary = selectors.get_own_summary(user_of(request), summary_id)
    path, keys = without_columns(own_address(request.GET.get("next", "")), summary.id)
    if keys:  # it was a column beside others, so Add a summary takes its place
        return redirect(f"{path}?{urlencode({'show': keys, 'refill': summary.id}, doseq=True)}")
    document, *others = selectors.documents_of(summary)
    if address := _other_form(summary, document, bool(others)):
        return redirect(address)
    return _upload_form(request, document, choices_of(summary.method, summary.options))


@require_safe
@never_cache
def refill_document(request: HttpRequest, document_id: UUID) -> HttpResponse:
    """After Check the text first, when there is no summary yet."""
    document = selectors.get_own_document(user_of(request), document_id)
    return _upload_form(request, document, document.choices or {})


def _upload_form(request: HttpRequest, document: Document, choices: dict[str, Any]) -> HttpResponse:
    initial = choices | {"text": document.url}
    if document.title_is_given:
        initial["title"] = document.title
    if document.file_name == PASTED_FILE_NAME:
        with document.file.open("rb") as file:
            initial["text"] = file.read().decode(errors="replace")
    elif not document.url and document.status != Status.FAILED:
        initial["kept"] = document.id
    return render_form(request, UploadForm(user_of(request), initial=initial))


def refilled_choices(request: HttpRequest) -> dict[str, Any]:
    """What `refill` asks another page's form to open with."""
    try:
        summary = selectors.get_summary(user_of(request), UUID(request.GET.get("refill", "")))
    except (ValueError, Http404):
        return {}
    if summary.is_question:
        return {"question": summary.options["focus"]}
    return choices_of(summary.method, summary.options)


def own_choices(user: User, document: Document) -> dict[str, Any] | None:
    """What was chosen with Check the text first. It may hold a focus, which is private."""
    return document.choices if document.owner_id == user.pk else None


def common_choices(user: User, documents: Iterable[Document]) -> dict[str, Any]:
    """For a digest of documents that were sent together with Check the text first."""
    chosen = [own_choices(user, document) for document in documents]
    return for_digest(chosen[0]) if chosen and chosen[0] and all(one == chosen[0] for one in chosen) else {}


def for_digest(choices: dict[str, Any]) -> dict[str, Any]:
    """A length that was left as it was gives way to a digest's own."""
    return {
        name: value
        for name, value in choices.items()
        if (name, value) != ("words", limits.DEFAULT_SUMMARY_WORDS)
    }


def _other_form(summary: Summary, document: Document, has_others: bool) -> str:
    """Empty if the upload form can hold all that was chosen."""

    def page(route: str, row_id: UUID, part: str) -> str:
        part = "question" if summary.is_question else part
        return reverse(route, args=[row_id], query={"refill": summary.id}, fragment=part)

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
        if summary.is_question or summary.options["left_out"] or document.owner_id != summary.owner_id
        else ""
    )
