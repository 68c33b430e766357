"""What the source pane asks for: a part of a text, and the places of a phrase."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.core.document import Document
from summaries.models import Status
from summaries.presentation.finder import MAX_QUERY_CHARACTERS
from summaries.presentation.matches import matches_of
from summaries.presentation.overview import overview_of
from summaries.presentation.parts import PART_CHARACTERS, part_html
from summaries.views.common import user_of


@require_safe
@never_cache
def part(request: HttpRequest, document_id: UUID) -> HttpResponse:
    content = _content(request, document_id)
    try:
        start, end = int(request.GET.get("start", 0)), int(request.GET.get("end", PART_CHARACTERS))
    except ValueError:
        return HttpResponseBadRequest()
    if not 0 <= start < end <= start + PART_CHARACTERS:
        return HttpResponseBadRequest()
    return HttpResponse(part_html(content, start, end))


@require_safe
@never_cache
def find_in_document(request: HttpRequest, document_id: UUID) -> HttpResponse:
    return _found(request, [_content(request, document_id)])


@require_safe
@never_cache
def find_in_inputs(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    return _found(request, overview_of(selectors.get_summary(user_of(request), summary_id)).contents)


def _found(request: HttpRequest, contents: list[Document]) -> HttpResponse:
    return JsonResponse(matches_of(contents, request.GET.get("q", "")[:MAX_QUERY_CHARACTERS]))


def _content(request: HttpRequest, document_id: UUID) -> Document:
    document = selectors.get_document(user_of(request), document_id)
    if document.status != Status.SUCCEEDED:
        raise Http404
    selectors.load_texts([document])
    return document.content()
