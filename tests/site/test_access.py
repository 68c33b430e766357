"""Walks the URL list, so that a new route is checked without being named here."""

from uuid import uuid4

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from summaries.jobs.heartbeats import record_heartbeat
from summaries.models import AccountLink, Document, Status, Summary
from summaries.services import links
from summaries.urls import urlpatterns
from tests.site import rows
from tests.site.pages import every_page, ids_of, loop_result, path_with
from tests.site.written import PARTIAL, find_points, result_of, written

PRIVATE = [route for route in urlpatterns if route.name not in ("setup", "link", "login", "healthz")]
OWNERS = [route for route in PRIVATE if str(route.pattern).startswith("people/")]
WITH_ID = [route for route in PRIVATE if route.pattern.converters and route not in OWNERS]
MARKUP = "\"'><img id=injected src=x><script id=injected>"


def path_of(route, summary):
    return path_with(route, ids_of(summary))


def everything():
    return [
        list(model.objects.order_by("pk").values()) for model in apps.get_app_config("summaries").get_models()
    ]


@pytest.mark.parametrize("route", PRIVATE, ids=lambda route: route.name)
def test_a_visitor_is_sent_to_log_in(route, visitor, user):
    path = path_of(route, rows.finished(user))
    assert visitor.get(path).url.startswith("/login/?next=")
    assert visitor.post(path).url.startswith("/login/?next=")


@pytest.mark.parametrize("status", [Status.QUEUED, Status.FAILED, Status.SUCCEEDED])
@pytest.mark.parametrize("route", WITH_ID, ids=lambda route: route.name)
def test_an_outsider_finds_and_changes_nothing(route, status, client, outsider, user):
    path = path_of(route, rows.update(rows.finished(user), status=status))
    form = {"title": "Theirs", "method": "lead", "words": 50, "confirmed": "yes"}
    before = everything()
    assert {outsider.get(path).status_code, outsider.post(path, form).status_code} - {405} == {404}
    assert everything() == before
    if route.name != "find_sentences" or status == Status.SUCCEEDED:  # only a finished one has an editor
        assert {client.get(path).status_code, client.post(path).status_code} - {404, 405}


@pytest.mark.parametrize("route", OWNERS, ids=lambda route: route.name)
def test_only_the_owner_manages_people(route, client, outsider, user):
    ids, form = ids_of(rows.finished(user)), {"note": "A guest", "confirmed": "yes"}
    links.invite("A guest")
    ids["link_id"] = AccountLink.objects.get().id
    path, before = path_with(route, ids), everything()
    assert client.get(path).status_code == client.post(path, form).status_code == 403
    assert everything() == before
    assert outsider.post(path, form).status_code in (200, 302)
    assert everything() != before


@pytest.fixture
def mixed(user, outsider, django_user_model):
    """The outsider's own summary, and another user's."""
    own = rows.finished(django_user_model.objects.get(username="outsider"), title="Own")
    return own, rows.finished(user, result=loop_result(rows.document_of(*rows.PARAGRAPHS)), title="Private")


@pytest.mark.parametrize("key", ["{summary_id}", "{summary_id}.extractive", "v.{version_id}"])
def test_a_comparison_takes_no_foreign_text(key, mixed, outsider):
    own, foreign = mixed
    key = key.format(**ids_of(foreign))
    before = everything()
    methods = dict.fromkeys(("result", "progress", "points"), "GET")
    methods |= dict.fromkeys(("rouge", "add_column", "add_point", "read_all"), "POST")
    for name, method in methods.items():
        path = reverse(name, args=[own.id], query={"show": [own.id, key]})
        assert outsider.generic(method, path).status_code == 404
    assert outsider.post(reverse("add_column", args=[own.id]), {"key": key}).status_code == 404
    assert everything() == before


def test_an_outsider_neither_asks_for_points_nor_adds_one_nor_reads_all(mixed, outsider, user):
    waiting, found = written(user, result_of(PARTIAL)), find_points(written(user, result_of(PARTIAL)))
    before = everything()
    for foreign in (waiting, found):
        for name in ("points", "add_point", "read_all"):
            column = {"column": foreign.id, "point": 0}
            assert outsider.post(reverse(name, args=[foreign.id], query=column), column).status_code == 404
            outsider.post(reverse(name, args=[mixed[0].id], query=column), column)
    assert everything() == before


def test_an_edit_starts_from_no_foreign_version(mixed, outsider):
    own, foreign = mixed
    path = reverse("edit", args=[own.id], query={"version": ids_of(foreign)["version_id"]})
    assert outsider.get(path).status_code == outsider.post(path).status_code == 404


@pytest.mark.parametrize("action", ["", "digest", "collect"])
def test_a_digest_or_collection_takes_nothing_foreign(action, mixed, outsider):
    own, foreign = mixed[0].documents.get().id, ids_of(mixed[1])
    form = {"action": action, "method": "lead", "words": 50, "name": "Theirs"}
    choices = [{"document": [own, foreign["document_id"]]}]
    choices += [{name: foreign[f"{name}_id"]} for name in ("batch", "summary")]
    choices += [{"action": "collect", "document": own, "collection": foreign["collection_id"]}]
    before = everything()
    for choice in choices:
        assert outsider.post(reverse("new_digest"), form | choice).status_code == 404
    assert everything() == before
    assert "Private" not in outsider.get(reverse("new_digest"), {"found": 1}).text
    assert "You have none yet" in outsider.get(reverse("collections")).text


def test_a_spreadsheet_takes_no_foreign_summary(mixed, outsider):
    ids = [summary.id for summary in mixed]
    assert outsider.post(reverse("export_csv"), {"summary": ids}).status_code == 404
    assert outsider.post(reverse("export_csv"), {"summary": ids[0]}).status_code == 200


@pytest.mark.parametrize("route", ["delete_summaries", "delete_documents"])
def test_bulk_deletion_passes_over_foreign_ids(route, mixed, outsider):
    ticked = {"summary": [row.id for row in mixed], "document": [row.documents.get().id for row in mixed]}
    asked = outsider.post(reverse(route), ticked).text
    assert "Own" in asked
    assert "Private" not in asked
    outsider.post(reverse(route), ticked | {"confirmed": "yes"})
    assert list(Summary.objects.all()) == [mixed[1]]


def test_markup_stays_text_on_every_page(client, user, outsider):
    pages, ticked = every_page(user, MARKUP)
    summary_id = ticked["summary"]
    responses = {name: client.get(path) for name, path in pages.items()}
    for name in ("delete_summaries", "delete_documents"):
        responses[name] = client.post(reverse(name), ticked)
    responses["rouge"] = client.post(
        reverse("rouge", args=[summary_id], query={"show": ticked["version"]}), {"reference": MARKUP}
    )
    responses["renamed"] = client.post(
        reverse("rename_summary", args=[summary_id]), {"title": MARKUP}, follow=True
    )
    responses["people"] = outsider.post(reverse("people"), {"note": MARKUP})
    file = SimpleUploadedFile(f"{MARKUP}.txt", b"")
    responses["upload"] = client.post("/", {"file": file, "title": MARKUP, "words": MARKUP, "method": MARKUP})
    for name, response in responses.items():
        page = rows.html_of(response)
        assert "&lt;img id=injected" in response.text, name
        assert not page.xpath("//*[@id='injected']"), name
        assert not page.xpath("//script[not(@src)] | //style | //@style | //@*[starts-with(name(), 'on')]"), (
            name
        )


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
