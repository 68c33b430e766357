from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from summaries import selectors
from summaries.core.errors import InputError
from summaries.core.formats import ENDINGS
from summaries.forms.digest import DigestForm
from summaries.forms.summary import choices_of
from summaries.http.dead_ends import note_deleted
from summaries.models import Collection, Status
from summaries.presentation.overview import overview_of
from summaries.presentation.states import document_state
from summaries.presentation.wording import counted
from summaries.services import collections
from summaries.views import lists
from summaries.views.common import PAGE_SIZE, user_of
from summaries.views.revising import revised_choices, shared_choices

_DIGESTS_A_PAGE = 5


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    owner = user_of(request)
    if request.method == "POST":
        try:
            return redirect("collection", collections.create(owner, request.POST.get("name", "")).id)
        except InputError as error:
            messages.error(request, str(error))
    page = Paginator(selectors.collections(owner), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "collections/index.html", {"page": page})


@require_safe
@never_cache
def detail(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_collection(user_of(request), collection_id)
    last = selectors.digests_of(collection).first()
    initial = (
        choices_of(last.method, last.options) if last else shared_choices(selectors.documents_in(collection))
    )
    initial |= revised_choices(request)
    return _render(request, collection, DigestForm(collection.owner, initial=initial))


@require_POST
def digest(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_collection(user_of(request), collection_id)
    form = DigestForm(collection.owner, request.POST)
    if form.is_valid():
        try:
            summary = collections.request_digest(collection, form.method_name(), form.options())
            return redirect("result", summary.id)
        except InputError as error:
            form.add_error(None, str(error))
    return _render(request, collection, form)


@require_POST
def rename(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_collection(user_of(request), collection_id)
    try:
        collections.rename(collection, request.POST.get("name", ""))
    except InputError as error:
        messages.error(request, str(error))
        return redirect("collection", collection.id)
    return _back(request, collection, f"Renamed to “{collection.name}”.")


@require_POST
def upload(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection, count = selectors.get_collection(user_of(request), collection_id), 0
    for file in request.FILES.getlist("file"):
        try:
            count += collections.add_file(collection, file)
        except InputError as error:
            messages.error(request, f"“{file.name}” was not added. {error}")
    return _back(request, collection, f"Added {counted(count, 'new document')}.")


@require_POST
def remove(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_collection(user_of(request), collection_id)
    count = collections.remove(collection, lists.ticked(request, "document"))
    message = f"Removed {counted(count, 'document')} from the collection. Nothing was deleted."
    return _back(request, collection, message)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_collection(user_of(request), collection_id)
    if request.method != "POST":
        return render(request, "collections/delete.html", {"collection": collection})
    collections.delete(collection)
    note_deleted(request, [collection_id], reverse("collections"), "That collection has been deleted.")
    messages.info(request, f"Deleted “{collection.name}”.")
    return redirect("collections")


def _back(request: HttpRequest, collection: Collection, message: str) -> HttpResponse:
    messages.info(request, message)
    return redirect("collection", collection.id)


def _render(request: HttpRequest, collection: Collection, form: DigestForm) -> HttpResponse:
    documents, digested = list(selectors.documents_in(collection)), selectors.digested_ids(collection)
    page = Paginator(selectors.digests_of(collection), _DIGESTS_A_PAGE).get_page(request.GET.get("page"))
    overviews = list(map(overview_of, page))
    context = {
        "collection": collection,
        "entries": [(document, document_state(document)) for document in reversed(documents)],
        "words": sum(document.words for document in documents),
        "undigested": {row.id for row in documents if row.status != Status.FAILED} - digested
        if digested
        else set(),
        "page": page,
        "overviews": overviews,
        "any_active": any(job.is_active for job in documents) or any(o.is_active for o in overviews),
        "form": form,
        "questions": selectors.questions(collection.owner).filter(collection=collection)[:PAGE_SIZE],
        "endings": ",".join(ENDINGS),
    }
    return render(request, "collections/page.html", context)
