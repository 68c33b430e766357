from pathlib import Path
from uuid import UUID

from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from summaries import selectors
from summaries.core.errors import InputError
from summaries.models import Document, Status
from summaries.pdf_pages import Passage, draw_page
from summaries.presentation.sentences import is_named_pdf, recording_type
from summaries.views.common import user_of

_SIGNATURE = b"%PDF-"
_SIGNATURE_WITHIN_BYTES = 1024  # viewers allow a preamble


@require_safe
@never_cache
def original(request: HttpRequest, document_id: UUID) -> HttpResponseBase:
    """A PDF opens in the browser's viewer, at `#page=N`, and a recording plays. The rest are downloads."""
    document = selectors.get_document(user_of(request), document_id)
    file = _open(document)
    if media_type := recording_type(document):
        file.close()
        # A player seeks by asking for a range of bytes, which Django's own responses ignore.
        return WhiteNoiseMiddleware.serve(StaticFile(file.path, [("Content-Type", media_type)]), request)
    if not (is_named_pdf(document) and _SIGNATURE in file.read(_SIGNATURE_WITHIN_BYTES)):
        file.close()
        return redirect("download", document.id)
    file.seek(0)
    return FileResponse(
        file,
        filename=document.file_name,
        content_type="application/pdf",
        headers={"X-Content-Type-Options": "nosniff"},
    )


@require_safe
@never_cache
def download(request: HttpRequest, document_id: UUID) -> FileResponse:
    document = selectors.get_document(user_of(request), document_id)
    file = _open(document)
    # Never its real type: a browser must not run an upload as one of this site's pages.
    return FileResponse(
        file, as_attachment=True, filename=document.file_name, content_type="application/octet-stream"
    )


@require_safe
@never_cache
def page_picture(request: HttpRequest, document_id: UUID) -> HttpResponse:
    """A PDF's page, with what it holds of the text from `start` to `end` marked."""
    document = selectors.get_document(user_of(request), document_id)
    try:
        number, start, end = (int(request.GET.get(name, "")) for name in ("page", "start", "end"))
    except ValueError:
        return JsonResponse({"error": "The address needs a page, a start and an end."}, status=400)
    content = document.content() if document.status == Status.SUCCEEDED and is_named_pdf(document) else None
    starts = {page.number: page.start for page in content.pages} if content else {}
    if not (content and number in starts):
        raise Http404
    last = min((offset for offset in starts.values() if offset > starts[number]), default=len(content.text))
    text = content.text[starts[number] : last]
    start, end = (max(offset - starts[number], 0) for offset in (start, end))
    passage = Passage(text[start:end], text[:start], text[end:], content.language)
    try:
        jpeg, mark = draw_page(Path(document.file.path), number, passage)
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=422)
    headers = {"Mark-Left": f"{mark[0]:.4f}", "Mark-Top": f"{mark[1]:.4f}"} if mark else {}
    return HttpResponse(jpeg, content_type="image/jpeg", headers=headers)


def _open(document: Document) -> FieldFile:
    try:
        return document.file.open("rb")
    except (FileNotFoundError, ValueError):  # the second, for a link that has not been fetched
        raise Http404 from None
