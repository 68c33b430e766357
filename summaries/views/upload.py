from contextlib import suppress
from dataclasses import asdict
from functools import partial
from uuid import uuid4

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from summaries.core import limits
from summaries.core.catalog import DEFAULT_METHOD
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.forms.summary import UploadForm, choices_of
from summaries.models import Document, Summary
from summaries.samples import SAMPLE
from summaries.services import documents, uploads
from summaries.services.preferences import prefer_language
from summaries.services.summaries import request_summary
from summaries.views.common import user_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(user_of(request), *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        data = form.cleaned_data
        is_batch = not data["text"] and (data["batch"] or len(data["file"]) > 1)
        if "language" in form.data:
            prefer_language(form.user, data["language"])
        try:
            return _submit_many(request, form) if is_batch else _submit_one(request, form)
        except InputError as error:
            form.add_error(None, str(error))
    if form.is_bound:
        _keep_file(form)
    return render_form(request, form)


def _keep_file(form: UploadForm) -> None:
    """A browser forgets the file when a form comes back, so a refused form's file becomes a document."""
    files = form.cleaned_data.get("file", ())
    if len(files) == 1 and not any(form.cleaned_data.get(name) for name in ("batch", "text", "url")):
        with suppress(InputError):
            form.kept_document, _ = documents.add_or_reuse_file(form.user, files[0])


@require_POST
@transaction.atomic
def sample(request: HttpRequest) -> HttpResponse:
    owner = user_of(request)
    document, _ = documents.add_or_reuse_file(owner, ContentFile(SAMPLE.read_bytes(), name=SAMPLE.name))
    return redirect("result", request_summary(owner, [document], DEFAULT_METHOD, Options()).id)


@transaction.atomic
def _submit_one(request: HttpRequest, form: UploadForm) -> HttpResponse:
    owner, data = user_of(request), form.cleaned_data
    if data["file"]:
        document, is_repeat = documents.add_or_reuse_file(owner, data["file"][0], data["title"])
        if is_repeat:
            context = {"document": document, "has_summaries": document.summaries.filter(owner=owner).exists()}
            context["is_renamed"] = bool(data["title"])
            messages.info(request, render_to_string("upload/repeat.html", context))
    elif data["url"]:
        document = documents.add_link(owner, data["url"], data["title"])
    elif form.kept_document and not data["text"]:
        document = documents.reuse(form.kept_document, data["title"])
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
        documents.keep_choices(document, choices_of(form.method_name(), asdict(form.options())))
        return None
    return request_summary(owner, [document], form.method_name(), form.options())


def render_form(request: HttpRequest, form: UploadForm) -> HttpResponse:
    context = {"form": form, "max_megabytes": limits.MAX_FILE_BYTES // 2**20}
    context["takes_links"] = settings.LINKS
    return render(request, "upload/page.html", context)
