import json
import re
from dataclasses import asdict
from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client

from summaries.api.inputs import EXAMPLE_IDS
from summaries.api.urls import api as ninja_api
from summaries.models import Collection, Document, OwnStyle, Role, Summary, Version
from summaries.services import collections, sharing
from summaries.services.summaries import request_answer
from summaries.services.tokens import create_token
from tests.site import rows
from tests.site.written import WHOLE

pytestmark = pytest.mark.usefixtures("no_broker")

ROUTES = [(method, path) for path, item in ninja_api.get_openapi_schema()["paths"].items() for method in item]
ID = str(uuid4())


def client_of(user):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {create_token(user, 'test')}"})


@pytest.fixture
def api(user):
    return client_of(user)


def post(api, path, body):
    return api.post(f"/api/v1/{path}", body, content_type="application/json")


def filled(path, summary):
    rows.update(summary, result=summary.result | {"reading": asdict(WHOLE)})  # so that it has points
    version = Version.objects.create(
        summary=summary, author=summary.owner, name="Mine", sentences=summary.result["sentences"]
    )
    document = summary.documents.get()
    collection = collections.create(summary.owner, "Mine", [document])
    question = request_answer(summary.owner, [document], "Why?")
    rows.update(question, status="succeeded", result=summary.result)
    style = OwnStyle.objects.create(owner=summary.owner, name="Mine", headings=[["Risks", ""]])
    colleague, _ = User.objects.get_or_create(username="colleague")
    sharing.set_member(collection, colleague, Role.VIEWER)
    for shown in (summary, question):
        sharing.share(shown, colleague)
        sharing.share_in(shown, collection)
    path = path.replace("{username}", "colleague")
    found = {"summary": summary, "document": document, "version": version, "collection": collection}
    return path.format_map(
        {f"{name}_id": row.id for name, row in (found | {"question": question, "style": style}).items()}
    )


def body_for(method, path):
    if path.endswith(("/members", "/shares")):
        return json.dumps({"username": "colleague"} | ({"role": "editor"} if "members" in path else {}))
    if path.endswith("/revisions"):
        return json.dumps({"instruction": "Shorter"})
    if method == "patch":
        return json.dumps({"name": "Theirs"})
    return json.dumps({"documents": [str(Document.objects.get().id)]}) if path.endswith("/documents") else ""


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_every_route_needs_a_token_and_a_login_is_not_one(client, visitor, user, method, path):
    path = filled(path, rows.finished(user))
    for caller in (client, visitor, Client(headers={"Authorization": "Bearer wrong"})):
        response = caller.generic(method.upper(), path)
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize(("method", "path"), [route for route in ROUTES if "{" in route[1]])
def test_an_outsider_finds_nothing_where_the_owner_does(api, user, django_user_model, method, path):
    path = filled(path, rows.finished(user))
    outsider = client_of(django_user_model.objects.create_superuser("outsider"))
    body = (body_for(method, path), "application/json")
    refused = outsider.generic(method.upper(), path, *body)
    assert refused.status_code == 404
    assert refused.json() == api.generic(method.upper(), re.sub("[0-9a-f-]{36}", ID, path), *body).json()
    assert api.generic(method.upper(), path, *body).status_code in (200, 201, 202, 204)


@pytest.mark.parametrize("role", ["viewer", "editor", "removed"])
def test_a_member_reads_everything_and_changes_only_what_their_role_allows(user, role):
    summary, member = rows.finished(user), User.objects.create_user("member")
    for method, route in (one for one in ROUTES if "{" in one[1]):
        with transaction.atomic():
            path, collection = filled(route, summary), Collection.objects.get()
            sharing.set_member(collection, member, Role.VIEWER if role == "viewer" else Role.EDITOR)
            if role == "removed":
                sharing.remove_member(collection, member)
            status = (
                client_of(member)
                .generic(method, path, body_for(method, path), "application/json")
                .status_code
            )
            transaction.set_rollback(True)
        may_add = role == "editor" and route.endswith("{collection_id}/documents")
        expected = (
            404 if role == "removed" or "styles" in route else 200 if method == "get" or may_add else 403
        )
        if route.endswith("/revisions") and role != "removed":  # it makes a summary of their own
            expected = 202
        assert status == expected, (method, route)


def test_an_outsider_cannot_list_or_mix_in_foreign_ids(user, django_user_model):
    other = django_user_model.objects.create_superuser("outsider")
    outsider, both = client_of(other), [rows.finished(other), rows.finished(user)]
    assert post(outsider, "summaries", {"documents": [s.documents.get().id for s in both]}).status_code == 404
    assert post(outsider, "summaries/export", {"summaries": [s.id for s in both]}).status_code == 404
    assert [item["id"] for item in outsider.get("/api/v1/summaries").json()["items"]] == [str(both[0].id)]
    assert outsider.get("/api/v1/documents").json()["count"] == 1
    foreign = collections.create(user, "Private", [both[1].documents.get()])
    assert post(outsider, "summaries", {"collection": foreign.id}).status_code == 404
    assert (
        post(outsider, "collections", {"name": "A", "documents": [foreign.documents.get().id]}).status_code
        == 404
    )
    assert outsider.get("/api/v1/collections").json()["count"] == 0


def test_an_inactive_user_is_refused(api, user):
    rows.update(user, is_active=False)
    assert api.get("/api/v1/methods").status_code == 401


def test_a_summary_can_be_queued_for_an_unread_document_and_cancelled(api):
    document = post(api, "documents", {"title": "Flood", "text": "The river rose."})
    assert (document.status_code, document.json()["status"]) == (201, "queued")
    summary = post(api, "summaries", {"documents": [document.json()["id"]], "words": 50, "focus": None})
    assert summary.status_code == 202
    path = f"/api/v1/summaries/{summary.json()['id']}"
    state = api.get(path).json()
    assert (state["status"], state["method"], state["options"]["words"]) == ("queued", "pseudo-title", 50)
    assert "text" not in state
    assert api.get(f"{path}/export").status_code == 409
    assert api.post(f"{path}/cancel").json()["status"] == "cancelled"


def test_a_finished_summary_has_its_fields_at_the_top(api, user):
    summary = rows.finished(user)
    answer = api.get(f"/api/v1/summaries/{summary.id}").json()
    assert answer.items() >= (summary.result | {"method": "pseudo-title", "status": "succeeded"}).items()


def test_a_table_is_read_again_with_a_chosen_column(api, user):
    document = rows.update(rows.queued(user).documents.get(), status="failed", columns=["a", "b"])
    assert post(api, f"documents/{document.id}/retry", {"column": "c"}).status_code == 422
    assert post(api, f"documents/{document.id}/retry", {"column": "b"}).json()["status"] == "queued"
    assert Document.objects.get().column == "b"


def test_lists_are_paged_and_filtered(api, user):
    ids = [str(rows.queued(user, method=method).id) for method in ("lead", "extract", "lead")]
    page = api.get("/api/v1/summaries?limit=1&offset=1&method=lead&status=queued").json()
    assert (page["count"], [item["id"] for item in page["items"]]) == (2, ids[:1])
    for query in ("limit=0", "limit=101", f"offset={10**30}", "status=x", "method=x", "q=%00"):
        assert api.get(f"/api/v1/summaries?{query}").status_code == 422


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("documents", "{", 400, "not valid JSON"),
        ("documents", "[]", 400, "JSON object"),
        ("documents", {"text": " \n"}, 422, "text: It is empty"),
        ("documents", {"text": "a\0"}, 422, "text: It holds a NUL"),
        ("documents", {"text": "a", "title": "\ud800"}, 422, "title: It holds a lone surrogate"),
        ("documents", {"text": "a", "title": "t" * 301}, 422, "at most 300"),
        ("documents", {"text": "a", "\ud800": 1}, 422, "string"),
        ("summaries", "{", 400, "not valid JSON"),
        pytest.param("summaries", "[" * 100_000, 400, "not valid JSON", id="nested"),
        ("summaries", {}, 422, "either `documents` or `collection`"),
        ("summaries", {"documents": []}, 422, "at least 1"),
        ("summaries", {"documents": [ID, ID]}, 422, "is repeated"),
        ("summaries", {"documents": [ID] * 1001}, 422, "at most 1000"),
        ("summaries", {"documents": ["\ud800"]}, 422, "documents.0"),
        ("summaries", {"documents": [ID], "words": 2001}, 422, "2000"),
        ("summaries", {"documents": [ID], "words": True}, 422, "words: Input should be a valid integer"),
        ("summaries", {"documents": [ID], "word": 50}, 422, "word: Extra"),
        ("summaries", {"documents": [ID], "focus": "f" * 501}, 422, "at most 500"),
        ("summaries", {"documents": [ID], "focus": "\0"}, 422, "focus: It holds a NUL"),
        ("summaries/12/cancel", {}, 404, "no such route"),
        ("methods", {}, 405, "takes GET"),
    ],
)
def test_a_refusal_names_its_cause(api, path, body, status, cause):
    response = post(api, path, body)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
    assert not Document.objects.exists()


def test_an_unknown_method_lists_the_known(api):
    document = post(api, "documents", {"text": "The river rose."}).json()
    response = post(api, "summaries", {"documents": [document["id"]], "method": "magic"})
    assert response.status_code == 422
    assert "pseudo-title" in response.json()["detail"]
    assert not Summary.objects.exists()


def test_bad_and_oversized_uploads_are_refused(api, settings):
    def cause(**fields):
        return api.post("/api/v1/documents", fields).json()["detail"]

    assert "exactly one file" in cause(title="No file")
    assert "exactly one file" in cause(file=[SimpleUploadedFile(name, b"a") for name in ("a.txt", "b.txt")])
    assert "not supported" in cause(file=SimpleUploadedFile("a.exe", b"a"))
    assert "is empty" in cause(file=SimpleUploadedFile("a.txt", b""))
    assert api.generic("POST", "/api/v1/documents", "x", "multipart/form-data").status_code == 400
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 10
    assert post(api, "documents", {"text": "Over ten bytes."}).status_code == 413
    assert not Document.objects.exists()


def test_every_example_in_the_reference_works(api, user):
    schema, summary = api.get("/api/v1/openapi.json").json(), rows.finished(user)
    own = {"documents": summary.documents.get().id, "summaries": summary.id}
    statuses = {}
    for method, path in ROUTES:
        if body := schema["paths"][path][method].get("requestBody"):
            shape = json.dumps(body["content"]["application/json"]["schema"])
            name = re.search(r'schemas/(\w+)"', shape)
            (example,) = (schema["components"]["schemas"][name[1]] if name else json.loads(shape))["examples"]
            sent = json.dumps(example)
            for route, stand_in in EXAMPLE_IDS.items():
                sent = sent.replace(stand_in, str(own[route]))
            address = filled(path, summary)
            OwnStyle.objects.all().delete()
            statuses[method, path] = api.generic(method, address, sent, "application/json").status_code
    assert set(statuses.values()) == {200, 201, 202}, statuses
    assert not Document.objects.filter(title="string").exists()
