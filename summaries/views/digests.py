"""From a choice of documents to one digest of them, or to a collection."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from summaries import selectors
from summaries.core import limits
from summaries.core.digest_size import check_digest_size
from summaries.core.errors import InputError
from summaries.forms.digest import DigestForm
from summaries.forms.lists import DocumentFilters
from summaries.forms.summary import choices_of
from summaries.models import Document, Summary, Upload
from summaries.presentation.states import document_state
from summaries.presentation.wording import counted
from summaries.services import collections
from summaries.services.summaries import request_summary
from summaries.views import lists
from summaries.views.common import user_of
from summaries.views.refilling import common_choices, for_digest

_MOST_IDS_IN_ADDRESS = 100


@dataclass(frozen=True)
class _Choice:
    documents: list[Document]
    fields: list[tuple[str, UUID]]  # hidden form fields that carry this choice to the next request
    refused: list[Upload] = field(default_factory=list)  # files that never became documents
    initial: dict[str, Any] = field(default_factory=dict)
    digest: Summary | None = None  # that they were taken from
    missing: int = 0  # ticked, but deleted or no longer shared

    @property
    def loss(self) -> str:
        were = "was" if self.missing == 1 else "were"
        return f"{counted(self.missing, 'ticked document')} {were} deleted, or can no longer be opened."

    @property
    def address(self) -> str:
        """For Back and reloading. Empty if the ids do not fit in one."""
        return reverse("new_digest", query=self.fields) if len(self.fields) <= _MOST_IDS_IN_ADDRESS else ""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_digest(request: HttpRequest) -> HttpResponse:
    """Ticked documents come by POST, since their ids would not fit in an address."""
    user, action = user_of(request), request.POST.get("action")
    choice = _choice(user, request.POST if request.method == "POST" else request.GET)
    if not choice.documents:
        reason = choice.loss if choice.missing else "There are no documents to digest. Tick some first."
        return lists.go_back(request, "documents", reason)
    form = DigestForm(user_of(request), request.POST if action == "digest" else None, initial=choice.initial)
    problem = ""
    try:
        if choice.missing:  # nothing is made until the person has seen what is left
            raise InputError(f"{choice.loss} You can go on with the rest, which are listed here.")
        if action == "collect":
            return _collect(request, choice)
        check_digest_size(len(choice.documents), sum(document.words for document in choice.documents))
        if form.is_valid():
            title = form.cleaned_data["title"]
            digest = request_summary(
                user, choice.documents, form.method_name(), form.options(), title, refused=choice.refused
            )
            return redirect("result", digest.id)
    except InputError as error:
        problem = str(error)
    if len(choice.documents) > limits.MAX_DIGEST_DOCUMENTS:
        return lists.go_back(request, "documents", problem)
    is_all_own = all(document.owner_id == user.pk for document in choice.documents)
    context = {
        "choice": choice,
        "is_all_own": is_all_own,
        "entries": [(document, document_state(document)) for document in choice.documents],
        "form": form,
        "problem": problem,
        "collections": selectors.collections_to_add_to(user) if is_all_own else (),
    }
    return render(request, "collections/new_digest.html", context)


def _collect(request: HttpRequest, choice: _Choice) -> HttpResponse:
    user, name, count = user_of(request), request.POST.get("name", ""), len(choice.documents)
    if chosen := request.POST.get("collection"):
        collection = selectors.get_collection_to_add_to(user, _id(chosen))
        count = collections.add(user, collection, choice.documents)
    elif choice.digest:
        collection = collections.create_from(choice.digest, name, choice.documents)
    else:
        collection = collections.create(user, name, choice.documents)
    messages.info(request, f"Added {counted(count, 'document')}.")
    for upload in choice.refused:
        messages.info(request, f"“{upload.file_name}” was not added. {upload.refusal}")
    return redirect("collection", collection.id)


def _choice(user: User, asked: QueryDict) -> _Choice:
    if "batch" in asked:
        batch_id = _id(asked.get("batch", ""))
        uploads = selectors.get_batch(user, batch_id)
        initial = for_digest(next(filter(None, map(_sent_with, uploads)), {}))
        return _of_uploads([], uploads, ("batch", batch_id), initial)
    if "summary" in asked:
        summary = selectors.get_own_summary(user, _id(asked.get("summary", "")))
        initial = choices_of(summary.method, summary.options) | {"title": summary.title}
        documents, omitted = selectors.documents_of(summary), selectors.omissions_of(summary)
        readable = selectors.readable_documents(user)
        omitted = [
            row for row in omitted if not row.document_id or readable.filter(pk=row.document_id).exists()
        ]
        return replace(_of_uploads(documents, omitted, ("summary", summary.id), initial), digest=summary)
    missing = 0
    if "found" in asked:
        filters = DocumentFilters(asked)
        if not filters.is_valid():
            return _Choice([], [])
        rows = selectors.documents(user, **filters.cleaned_data)
        documents = list(rows[: limits.MAX_DIGEST_DOCUMENTS + 1])
    else:
        ids = set(map(_id, asked.getlist("document")))
        documents = list(selectors.documents(user).filter(pk__in=ids))
        missing = len(ids) - len(documents)
    fields = [("document", document.id) for document in documents]
    return _Choice(documents[::-1], fields, initial=common_choices(user, documents), missing=missing)


def _sent_with(upload: Upload) -> dict[str, Any] | None:
    if upload.summary:
        return choices_of(upload.summary.method, upload.summary.options)
    return upload.document.choices if upload.document else None


def _of_uploads(
    documents: list[Document], uploads: list[Upload], name: tuple[str, UUID], initial: dict[str, Any]
) -> _Choice:
    distinct = dict.fromkeys([*documents, *(upload.document for upload in uploads if upload.document)])
    return _Choice(list(distinct), [name], [upload for upload in uploads if not upload.document], initial)


def _id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None
