"""Walks the URL list, so that a new route is checked without being named here."""

import re
from uuid import uuid4

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from summaries.jobs.heartbeats import record_heartbeat
from summaries.models import AccountLink, Collection, Document, Role, Status, Summary
from summaries.services import links, sharing
from summaries.urls import urlpatterns
from tests.site import rows
from tests.site.pages import every_page, ids_of, loop_result, path_with
from tests.site.written import PARTIAL, find_points, result_of, written

PUBLIC = ("setup", "link", "login", "current_login", "logout", "sign_on", "sign_on_callback", "healthz")
PRIVATE = [route for route in urlpatterns if route.name not in PUBLIC]
OWNERS = [route for route in PRIVATE if str(route.pattern).startswith("people/")]
WITH_ID = [route for route in PRIVATE if route.pattern.converters and route not in OWNERS]
PERSONAL = "batch revoke_token edit_style delete_style dismiss_notice".split()
FOR_OWNERS = (
    "refill refill_document rename_document retry_reading reread cancel retry rename_summary delete_version "
    "rename_collection delete_collection set_member remove_member share withdraw_share"
).split()
FOR_EDITORS = "edit find_sentences add_point upload_to_collection remove_from_collection".split()
MAKE_THEIR_OWN = (
    "summarize add_column run_again ask_document ask_result ask_collection digest_collection".split()
)
# Looking at a page may ask for an analysis.
WRITE = re.compile(r'(INSERT( OR IGNORE)? INTO|UPDATE|DELETE FROM) "summaries_(?!analysis)')
MARKUP = "\"'><img id=injected src=x><script id=injected>"


def everything():
    return [
        list(model.objects.order_by("pk").values()) for model in apps.get_app_config("summaries").get_models()
    ]


def answers(client, path):
    """The statuses of a GET and a POST, which are undone. And whether the POST changed anything."""

    def note_write(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        writes.append(WRITE.match(sql) and (sql.startswith("INSERT") or context["cursor"].rowcount))
        return result

    writes = []
    form = {"title": "Theirs", "name": "Theirs", "method": "lead", "words": 50, "confirmed": "yes"}
    with transaction.atomic():
        statuses = {client.get(path).status_code}
        with connection.execute_wrapper(note_write):
            statuses.add(client.post(path, form | {"question": "Why?", "username": "colleague"}).status_code)
        transaction.set_rollback(True)
    return statuses - {405}, any(writes)


def test_a_visitor_is_sent_to_log_in(visitor, user):
    ids = ids_of(rows.finished(user))
    for path in (path_with(route, ids) for route in PRIVATE):
        assert visitor.get(path).url.startswith("/login/?next="), path
        assert visitor.post(path).url.startswith("/login/?next="), path


@pytest.mark.parametrize("status", [Status.QUEUED, Status.FAILED, Status.SUCCEEDED])
def test_an_outsider_finds_and_changes_nothing(status, client, outsider, user):
    ids = ids_of(rows.update(rows.finished(user), status=status))
    for route in WITH_ID:
        assert answers(outsider, path_with(route, ids)) == ({404}, False), route.name
        if route.name != "find_sentences" or status == Status.SUCCEEDED:  # only a finished one has an editor
            assert answers(client, path_with(route, ids))[0] - {403, 404}, route.name


@pytest.mark.parametrize("role", ["viewer", "editor", "removed", "shown one summary"])
def test_a_colleague_does_only_what_their_role_allows(role, user, django_user_model):
    """A route that is not named here must be open to them, and so is a decision."""
    summary, member, browser = rows.finished(user), django_user_model.objects.create_user("member"), Client()
    ids = ids_of(summary)
    collection = Collection.objects.get(pk=ids["collection_id"])
    sharing.share_in(summary, collection)
    if role == "shown one summary":
        sharing.share(summary, member)
    else:
        sharing.set_member(collection, member, Role.VIEWER if role == "viewer" else Role.EDITOR)
    if role == "removed":
        sharing.remove_member(collection, member)
    browser.force_login(member)
    for route in WITH_ID:
        statuses, changed = answers(browser, path_with(route, ids))
        is_of_collection = "collection_id" in route.pattern.converters
        if role == "removed" or route.name in PERSONAL or (is_of_collection and role == "shown one summary"):
            assert (statuses, changed) == ({404}, False), route.name
        elif route.name in FOR_OWNERS or (route.name in FOR_EDITORS and role != "editor"):
            assert (statuses, changed) == ({403}, False), route.name
        else:
            assert statuses and not statuses & {403, 404}, route.name
            assert changed == (route.name in MAKE_THEIR_OWN), route.name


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
    methods |= dict.fromkeys(("rouge", "add_column", "add_point", "read_all", "add_revision"), "POST")
    for name, method in methods.items():
        path = reverse(name, args=[own.id], query={"show": [own.id, key]})
        assert outsider.generic(method, path).status_code == 404
    assert outsider.post(reverse("add_column", args=[own.id]), {"key": key}).status_code == 404
    assert everything() == before


def test_an_outsider_neither_asks_for_points_nor_adds_one_nor_reads_all(mixed, outsider, user):
    waiting, found = written(user, result_of(PARTIAL)), find_points(written(user, result_of(PARTIAL)))
    before = everything()
    for foreign in (waiting, found):
        for name in ("points", "add_point", "read_all", "add_revision"):
            column = {"column": foreign.id, "point": 0, "instruction": "Shorter"}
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
    choices = [{name: foreign[f"{name}_id"]} for name in ("batch", "summary")]
    choices += [{"action": "collect", "document": own, "collection": foreign["collection_id"]}]
    before = everything()
    for choice in choices:
        assert outsider.post(reverse("new_digest"), form | choice).status_code == 404
    page = outsider.post(reverse("new_digest"), form | {"document": [own, foreign["document_id"]]}).text
    assert "was deleted, or can no longer be opened" in page and str(foreign["document_id"]) not in page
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


def test_no_post_is_taken_without_its_token(user):
    client, ids = Client(enforce_csrf_checks=True), ids_of(rows.finished(user)) | {"token": "unknown"}
    client.force_login(user)
    for route in (one for one in urlpatterns if one.name not in ("healthz", "login")):
        assert client.post(path_with(route, ids)).status_code == 403, route.name


def test_healthz_counts_workers_without_a_login(visitor):
    assert visitor.get("/healthz").json() == {"workers": 0}
    record_heartbeat(uuid4(), ["read"], "cpu")
    assert visitor.get("/healthz").json() == {"workers": 1}


def test_error_pages_explain(client):
    assert rows.texts(client.get("/nowhere/"), "//h1") == ["There is nothing here"]
    assert rows.texts(Client(enforce_csrf_checks=True).post("/login/"), "//h1") == ["That form has expired"]
    # Django renders this one with no request.
    assert "Something went wrong" in render_to_string("500.html")
