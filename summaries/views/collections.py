from functools import partial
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
from summaries.services import collections, losses
from summaries.views import lists
from summaries.views.common import PAGE_SIZE, public_address, user_of
from summaries.views.confirming import warn_of_hidden_work
from summaries.views.refilling import common_choices, refilled_choices

_DIGESTS_A_PAGE = 5


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if request.method == "POST":
        try:
            return redirect("collection", collections.create(user, request.POST.get("name", "")).id)
        except InputError as error:
            messages.error(request, str(error))
    page = Paginator(selectors.collections(user), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "collections/index.html", {"page": page})


@require_safe
@never_cache
def detail(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    user = user_of(request)
    collection = selectors.get_collection(user, collection_id)
    if last := selectors.digests_of(user, collection).filter(owner=user).first():
        initial = choices_of(last.method, last.options)
    else:
        initial = common_choices(user, selectors.documents_in(collection))
    return _render(request, collection, DigestForm(user, initial=initial | refilled_choices(request)))


@require_POST
def digest(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    user = user_of(request)
    collection, form = selectors.get_collection(user, collection_id), DigestForm(user, request.POST)
    if form.is_valid():
        try:
            summary = collections.request_digest(user, collection, form.method_name(), form.options())
            return redirect("result", summary.id)
        except InputError as error:
            form.add_error(None, str(error))
    return _render(request, collection, form)


@require_POST
def rename(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_own_collection(user_of(request), collection_id)
    try:
        collections.rename(collection, request.POST.get("name", ""))
    except InputError as error:
        messages.error(request, str(error))
        return redirect("collection", collection.id)
    return _back(request, collection, f"Renamed to “{collection.name}”.")


@require_POST
def upload(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection, count = selectors.get_collection_to_add_to(user_of(request), collection_id), 0
    for file in request.FILES.getlist("file"):
        try:
            count += collections.add_file(user_of(request), collection, file)
        except InputError as error:
            messages.error(request, f"“{file.name}” was not added. {error}")
    return _back(request, collection, f"Added {counted(count, 'new document')}.")


@require_POST
def remove(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    user = user_of(request)
    collection = selectors.get_collection_to_add_to(user, collection_id)
    change = partial(collections.remove, user, collection, lists.ticked(request, "document"))
    question, way_back = "Take these documents out?", reverse("collection", args=[collection.id])
    if warning := warn_of_hidden_work(request, change, selectors.people_in(collection), question, way_back):
        return warning
    message = f"Removed {counted(change(), 'document')} from the collection. Nothing was deleted."
    return _back(request, collection, message)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete(request: HttpRequest, collection_id: UUID) -> HttpResponse:
    collection = selectors.get_own_collection(user_of(request), collection_id)
    if request.method != "POST":
        hidden = losses.hidden_by(partial(collections.delete, collection), selectors.people_in(collection))
        context = {"collection": collection, "members": selectors.members_of(collection), "hidden": hidden}
        return render(request, "collections/delete.html", context)
    collections.delete(collection)
    note_deleted(request, [collection_id], reverse("collections"), "That collection has been deleted.")
    messages.info(request, f"Deleted “{collection.name}”.")
    return redirect("collections")


def _back(request: HttpRequest, collection: Collection, message: str) -> HttpResponse:
    messages.info(request, message)
    return redirect("collection", collection.id)


def _render(request: HttpRequest, collection: Collection, form: DigestForm) -> HttpResponse:
    user = user_of(request)
    documents = list(selectors.documents_in(collection).select_related("owner"))
    digested, role = selectors.digested_ids(user, collection), selectors.role_in(user, collection)
    page = Paginator(selectors.work_in(user, collection), _DIGESTS_A_PAGE).get_page(request.GET.get("page"))
    overviews = list(map(overview_of, page))
    context = {
        "collection": collection,
        "role": role,
        "members": selectors.members_of(collection),
        "link": public_address(request, reverse("collection", args=[collection.id])),
        "entries": [(document, document_state(document)) for document in reversed(documents)],
        "words": sum(document.words for document in documents),
        "undigested": {row.id for row in documents if row.status != Status.FAILED} - digested
        if digested
        else set(),
        "page": page,
        "overviews": overviews,
        "any_active": any(job.is_active for job in documents) or any(o.is_active for o in overviews),
        "form": form,
        "questions": selectors.questions(user).filter(owner=user, collection=collection)[:PAGE_SIZE],
        "endings": ",".join(ENDINGS),
    }
    return render(request, "collections/page.html", context)
