from uuid import UUID

from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from summaries import selectors
from summaries.core import limits
from summaries.core.catalog import DEFAULT_METHOD, METHODS, get_method
from summaries.core.errors import InputError
from summaries.core.formats import FORMATS
from summaries.core.request import Options
from summaries.forms import UploadForm
from summaries.samples import SAMPLE
from summaries.services import documents
from summaries.services.summaries import request_summary
from summaries.views.common import user_of


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            return _submit(request, form)
        except InputError as error:
            form.add_error(None, str(error))
    return _render(request, form)


@require_safe
def revise(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    """The form again, as it was filled in for this summary."""
    summary = selectors.get_summary(user_of(request), summary_id)
    document = selectors.documents_of(summary)[0]
    initial = {"words": summary.options["words"], "method": summary.method}
    if document.title_is_given:
        initial["title"] = document.title
    if document.file_name == documents.PASTED_FILE_NAME:
        with document.file.open("rb") as file:
            initial["text"] = file.read().decode(errors="replace")
    return _render(request, UploadForm(initial=initial))


@require_POST
@transaction.atomic
def sample(request: HttpRequest) -> HttpResponse:
    owner = user_of(request)
    document = documents.add_file(owner, ContentFile(SAMPLE.read_bytes(), name=SAMPLE.name))
    return redirect("result", request_summary(owner, [document], DEFAULT_METHOD, Options()).id)


@transaction.atomic
def _submit(request: HttpRequest, form: UploadForm) -> HttpResponse:
    owner, data = user_of(request), form.cleaned_data
    if data["file"]:
        document = documents.add_file(owner, data["file"], data["title"])
    else:
        document = documents.add_text(owner, data["text"], data["title"])
    summary = request_summary(owner, [document], data["method"], Options(words=data["words"]))
    return redirect("result", summary.id)


def _render(request: HttpRequest, form: UploadForm) -> HttpResponse:
    others = [method for method in METHODS if method.name != DEFAULT_METHOD]
    context = {
        "form": form,
        "default_method": get_method(DEFAULT_METHOD),
        "other_methods": others,
        "other_is_chosen": any(method.name == form["method"].value() for method in others),
        "formats": FORMATS,
        "max_megabytes": limits.MAX_FILE_BYTES // 2**20,
    }
    return render(request, "upload/page.html", context)
