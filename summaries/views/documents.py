from uuid import UUID

from django.http import FileResponse, Http404, HttpRequest
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.views.common import user_of


@require_safe
@never_cache
def download(request: HttpRequest, document_id: UUID) -> FileResponse:
    document = selectors.get_document(user_of(request), document_id)
    try:
        file = document.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    # Never its real type: a browser must not run an upload as one of this site's pages.
    return FileResponse(
        file, as_attachment=True, filename=document.file_name, content_type="application/octet-stream"
    )
