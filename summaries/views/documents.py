import re
from collections.abc import Sequence
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from summaries import selectors
from summaries.core.document import ALL_COLUMNS
from summaries.core.errors import InputError
from summaries.core.languages import language_name
from summaries.core.sections import Section, sections_of
from summaries.core.trained import UnavailableError
from summaries.forms.lists import DocumentFilters
from summaries.forms.summary import SectionsForm
from summaries.jobs.heartbeats import live_worker_count
from summaries.jobs.kinds import Queue
from summaries.models import Document, Status
from summaries.presentation import reading
from summaries.presentation.keywords import contents_panel, document_panel
from summaries.presentation.offers import suggestion_for
from summaries.presentation.parts import panes_of
from summaries.presentation.sentences import recording_type
from summaries.presentation.states import document_state
from summaries.services import documents
from summaries.services.quotas import QuotaError
from summaries.services.summaries import request_summary
from summaries.views import lists
from summaries.views.common import PAGE_SIZE, user_of
from summaries.views.refilling import own_choices, refilled_choices

_MOST_SECTIONS_AT_ONCE = 400  # a longer list is sent when it is asked for


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    context = lists.listing(request, DocumentFilters(request.GET), selectors.documents)
    page = context["page"]
    context |= {
        "entries": [(document, document_state(document)) for document in page],
        "any_active": any(document.is_active for document in page),
    }
    return render(request, "documents/index.html", context)


@require_safe
@never_cache
def detail(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = selectors.get_document(user_of(request), document_id)
    if request.headers.get("HX-Request") and not document.is_active:
        return HttpResponse(headers={"HX-Refresh": "true"})
    initial = refilled_choices(request) or own_choices(user_of(request), document)
    return _render(request, document, SectionsForm(user_of(request), _sections(document), initial=initial))


@require_safe
@never_cache
def sections(request: HttpRequest, document_id: UUID) -> HttpResponse:
    found = _sections(selectors.get_document(user_of(request), document_id))
    return render(request, "documents/sections.html", {"boxes": reading.tick_boxes(found, range(len(found)))})


@require_POST
def summarize(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = selectors.get_document(user_of(request), document_id)
    form = SectionsForm(user_of(request), _sections(document), request.POST)
    if not form.is_valid():
        return _render(request, document, form)
    try:
        summary = request_summary(user_of(request), [document], form.method_name(), form.options())
    except UnavailableError as error:  # removed since the form was checked
        form.add_error("method", str(error))
        return _render(request, document, form)
    if document.owner_id == summary.owner_id:
        documents.keep_choices(document, None)
    return redirect("result", summary.id)


@require_POST
def retry(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = selectors.get_own_document(user_of(request), document_id)
    resumed = documents.resume(document, _chosen_column(request, document.columns))
    return redirect("result", resumed[0].id) if len(resumed) == 1 else redirect("document", document.id)


@require_POST
def rename(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = selectors.get_own_document(user_of(request), document_id)
    title = lists.new_title(request)
    if not title:
        return lists.go_back(request, "documents", "" if title is None else "A document needs a title.")
    documents.rename(document, title)
    return lists.go_back(request, "documents", f"Renamed to “{title}”.")


@require_POST
def reread(request: HttpRequest, document_id: UUID) -> HttpResponse:
    document = selectors.get_own_document(user_of(request), document_id)
    column = _chosen_column(request, document.content().columns if document.layout else ())
    try:
        return redirect("document", documents.add_copy(document, column).id)
    except QuotaError:
        raise
    except InputError:
        raise Http404 from None


def _chosen_column(request: HttpRequest, names: Sequence[str]) -> str:
    # By position, since a browser does not send back every name exactly.
    columns = {str(position): name for position, name in enumerate(names)} | {"all": ALL_COLUMNS}
    return columns.get(request.POST.get("column", ""), "")


def _sections(document: Document) -> list[Section]:
    return sections_of(document.content()) if document.status == Status.SUCCEEDED else []


def _passage(request: HttpRequest, length: int) -> str:
    """The offsets that a link from elsewhere asks to have marked, as "start-end"."""
    found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", request.GET.get("passage", ""))
    return found[0] if found and int(found[1]) < int(found[2]) <= length else ""


def _render(request: HttpRequest, document: Document, form: SectionsForm) -> HttpResponse:
    related = selectors.readable_documents(user_of(request)).defer("text", "layout").order_by("created_at")
    context = {
        "document": document,
        "state": document_state(document),
        "summaries": selectors.summaries_of(user_of(request), document),
        "attachments": [(one, document_state(one)) for one in related.filter(mails=document)],
        "mails": related.filter(attachments=document),
        "lacks_worker": document.is_active and not live_worker_count(Queue.READ),
    }
    if document.status != Status.SUCCEEDED:
        return render(request, "documents/unread.html", context)
    content = document.content()
    is_long_list = len(form.sections) > _MOST_SECTIONS_AT_ONCE
    context |= {
        "content": content,
        "pane": panes_of([document], [content])[0],
        "language": language_name(content.language),
        "coverage": reading.coverage(content),
        "lacked_ocr": reading.lacked_ocr(content),
        "is_recording": recording_type(document),
        "form": form,
        "earlier_version": selectors.earlier_version(user_of(request), document),
        "passage": _passage(request, len(content.text)),
        "suggested": suggestion_for(document, content),
        "questions": selectors.questions(user_of(request)).filter(documents=document)[:PAGE_SIZE],
        "contents": contents_panel(document, content),
        "boxes": [] if is_long_list else reading.tick_boxes(form.sections, form.ticked),
        **document_panel(document),
    }
    return render(request, "documents/page.html", context)
