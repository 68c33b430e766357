"""Walks the URL list, so that a new route is checked without being named here."""

from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from summaries.core import summary as core
from summaries.core.document import BlockKind
from summaries.models import Document, Status, Upload
from summaries.services.workers import record_heartbeat
from summaries.urls import urlpatterns
from tests.site import rows

PRIVATE = [route for route in urlpatterns if route.name not in ("setup", "login", "healthz")]
WITH_ID = [route for route in PRIVATE if route.pattern.converters]
MARKUP = "\"'><img id=injected src=x><script id=injected>"


def path_of(route, summary):
    document = summary.documents.get()
    upload = Upload.objects.create(owner=summary.owner, batch=uuid4(), document=document, summary=summary)
    ids = {"summary_id": summary.id, "document_id": document.id, "batch_id": upload.batch}
    return reverse(route.name, kwargs={name: ids[name] for name in route.pattern.converters})


@pytest.mark.parametrize("route", PRIVATE, ids=lambda route: route.name)
def test_a_visitor_is_sent_to_log_in(route, visitor, user):
    path = path_of(route, rows.finished(user))
    assert visitor.get(path).url.startswith("/login/?next=")
    assert visitor.post(path).url.startswith("/login/?next=")


@pytest.mark.parametrize("status", [Status.QUEUED, Status.FAILED])
@pytest.mark.parametrize("route", WITH_ID, ids=lambda route: route.name)
def test_an_outsider_finds_and_changes_nothing(route, status, client, outsider, user):
    summary = rows.update(rows.queued(user), status=status)
    path = path_of(route, summary)
    assert {outsider.get(path).status_code, outsider.post(path).status_code} == {404, 405}
    summary.refresh_from_db()
    assert summary.status == status
    assert min(client.get(path).status_code, client.post(path).status_code) < 400


def test_history_is_private(outsider, user):
    rows.finished(user, title="Private matter")
    page = outsider.get("/history/").text
    assert "Private matter" not in page
    assert "No summaries yet" in page
    assert "No documents yet" in outsider.get("/documents/").text


def test_the_original_is_only_ever_an_attachment(client):
    file = SimpleUploadedFile("résumé; <b>.txt", b"<script>1</script>", "text/html")
    client.post("/", {"file": file, "words": 50, "method": "lead"})
    response = client.get(reverse("download", args=[Document.objects.get().id]))
    assert response.getvalue() == b"<script>1</script>"
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''r%C3%A9sum%C3%A9%3B%20%3Cb%3E.txt"


def test_markup_stays_text_on_every_page(client, user):
    content = rows.document_of(*((f"{MARKUP} | {MARKUP}", kind) for kind in BlockKind))
    sentence = rows.copied(content, MARKUP)
    loop = core.Round(MARKUP, sentence.sources, (core.Candidate(0, MARKUP, -1.0),), MARKUP, 0.5)
    result = core.Summary((sentence,), notes=(MARKUP,), extractive=(sentence,), rounds=(loop,))
    done, failed = rows.finished(user, content, result, title=MARKUP), rows.queued(user, MARKUP, MARKUP)
    rows.update(done.documents.get(), file_name=MARKUP)
    rows.update(failed.documents.get(), status=Status.FAILED, error=MARKUP)
    paths = [
        reverse(name, args=[row.id]) for name in ("result", "progress", "revise") for row in (done, failed)
    ]
    asking = rows.update(rows.queued(user).documents.get(), status=Status.FAILED, columns=[MARKUP])
    upload = Upload.objects.create(owner=user, batch=uuid4(), file_name=MARKUP, refusal=MARKUP)
    paths += [
        reverse("document", args=[d.id]) for d in (done.documents.get(), failed.documents.get(), asking)
    ]
    paths += ["/documents/", reverse("batch", args=[upload.batch])]
    responses = [client.get(f"{path}?needs_source") for path in [*paths, "/history/"]]
    file = SimpleUploadedFile(f"{MARKUP}.txt", b"")
    responses.append(client.post("/", {"file": file, "title": MARKUP, "words": MARKUP, "method": MARKUP}))
    for response in responses:
        page = rows.html_of(response)
        assert "&lt;img id=injected" in response.text
        assert not page.xpath("//*[@id='injected']")
        assert not page.xpath("//script[not(@src)] | //style | //@style | //@*[starts-with(name(), 'on')]")


@pytest.mark.parametrize("route", PRIVATE, ids=lambda route: route.name)
def test_no_post_is_taken_without_its_token(route, user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    assert client.post(path_of(route, rows.finished(user))).status_code == 403


def test_healthz_counts_workers_without_a_login(visitor):
    assert visitor.get("/healthz").json() == {"workers": 0}
    record_heartbeat(uuid4(), ["read"], "cpu")
    assert visitor.get("/healthz").json() == {"workers": 1}


def test_error_pages_explain(client):
    assert rows.texts(client.get("/nowhere/"), "//h1") == ["There is nothing here"]
    assert rows.texts(Client(enforce_csrf_checks=True).post("/login/"), "//h1") == ["That form has expired"]
    # Django renders this one with no request.
    assert "Something went wrong" in render_to_string("500.html")
