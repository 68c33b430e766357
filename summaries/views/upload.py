from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from summaries import selectors
from summaries.core import limits
from summaries.core.catalog import DEFAULT_METHOD
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.forms.summary import UploadForm
from summaries.http.upload_handler import ParkingUploadHandler
from summaries.models import Document, Summary
from summaries.samples import SAMPLE
from summaries.services import documents, uploads
from summaries.services.summaries import request_summary
from summaries.views.common import user_of


@csrf_exempt  # _upload checks CSRF: the check parses the files, so the handler must be set first
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    with TemporaryDirectory(prefix="summarizer-upload-") as folder:
        request.upload_handlers = [ParkingUploadHandler(Path(folder))]
        return _upload(request)


@require_safe
def revise(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    """The form again, as it was filled in for this summary."""
    summary = selectors.get_summary(user_of(request), summary_id)
    document = selectors.documents_of(summary)[0]
    initial = summary.options | {"method": summary.method}
    if document.title_is_given:
        initial["title"] = document.title
    initial["url"] = document.url
    if document.file_name == documents.PASTED_FILE_NAME:
        with document.file.open("rb") as file:
            initial["text"] = file.read().decode(errors="replace")
    return _render(request, UploadForm(user_of(request), initial=initial))


@require_POST
@transaction.atomic
def sample(request: HttpRequest) -> HttpResponse:
    owner = user_of(request)
    document, _ = documents.add_or_reuse_file(owner, ContentFile(SAMPLE.read_bytes(), name=SAMPLE.name))
    return redirect("result", request_summary(owner, [document], DEFAULT_METHOD, Options()).id)


@csrf_protect
def _upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(user_of(request), *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        data = form.cleaned_data
        is_batch = not data["text"] and (data["batch"] or len(data["file"]) > 1)
        try:
            return _submit_many(request, form) if is_batch else _submit_one(request, form)
        except InputError as error:
            form.add_error(None, str(error))
    return _render(request, form)


@transaction.atomic
def _submit_one(request: HttpRequest, form: UploadForm) -> HttpResponse:
    owner, data = user_of(request), form.cleaned_data
    if data["file"]:
        document, is_repeat = documents.add_or_reuse_file(owner, data["file"][0], data["title"])
        if is_repeat:
            context = {"document": document, "has_summaries": document.summaries.exists()}
            context["is_renamed"] = bool(data["title"])
            messages.info(request, render_to_string("upload/repeat.html", context))
    elif data["url"]:
        document = documents.add_link(owner, data["url"], data["title"])
    else:
        document = documents.add_text(owner, data["text"], data["title"])
    summary = _summarize(owner, form, document)
    return redirect("result", summary.id) if summary else redirect("document", document.id)


def _submit_many(request: HttpRequest, form: UploadForm) -> HttpResponse:
    owner, data = user_of(request), form.cleaned_data
    batch = data["batch"] or uuid4()
    for file in data["file"]:
        uploads.receive(owner, batch, file, partial(_summarize, owner, form))
    if name := data["oversized"]:
        uploads.refuse(owner, batch, name, documents.too_large(name))
    return redirect("batch", batch)


def _summarize(owner: User, form: UploadForm, document: Document) -> Summary | None:
    if form.cleaned_data["check_first"]:
        return None
    return request_summary(owner, [document], form.method_name(), form.options())


def _render(request: HttpRequest, form: UploadForm) -> HttpResponse:
    context = {"form": form, "max_megabytes": limits.MAX_FILE_BYTES // 2**20}
    context["takes_links"] = settings.LINKS
    return render(request, "upload/page.html", context)
