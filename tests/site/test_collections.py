from unittest.mock import Mock
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from summaries import selectors
from summaries.core import limits
from summaries.core.request import Options
from summaries.jobs import actions
from summaries.models import Collection, Document, Status, Summary
from summaries.services import collections, deletion
from summaries.services.documents import add_text
from summaries.services.summaries import request_summary
from tests.site import rows
from tests.site.comparisons import read_document
from tests.site.digests import finished_digest, unreadable
from tests.site.test_api import client_of, post
from workers.jobs.runner import Runner

pytestmark = pytest.mark.usefixtures("no_broker")

DIGEST = {"action": "digest", "method": "lead", "words": 50}


def reports(user, count):
    return [read_document(user, rows.document_of(f"Report {n} came."), f"R{n}") for n in range(count)]


def newest():
    return Summary.objects.latest("created_at")


def test_ticked_documents_make_one_digest_oldest_first(client, user):
    documents = reports(user, 3)
    ticked = {"document": [documents[2].id, documents[0].id]}
    assert rows.texts(client.post(reverse("new_digest"), ticked), "//h3") == ["R0", "R2"]
    assert not Summary.objects.exists()
    client.post(reverse("new_digest"), ticked | DIGEST)
    assert selectors.documents_of(newest()) == [documents[0], documents[2]]
    assert rows.texts(client.get(reverse("history")), "//h2") == ["Digest of “R0” and 1 more"]


def test_a_ticked_document_that_was_deleted_is_reported_and_the_rest_go_on(client, user):
    ids = [document.id for document in reports(user, 3)]
    deletion.delete_documents(user, ids[:1])
    page = client.post(reverse("new_digest"), DIGEST | {"document": ids})
    assert rows.texts(page, "//*[@role='alert']")[0].startswith("1 ticked document was deleted")
    assert not Summary.objects.exists()
    rest = rows.html_of(page).xpath("//form[@id='digest']/input[@name='document']/@value")
    client.post(reverse("new_digest"), DIGEST | {"document": rest})
    assert [document.id for document in selectors.documents_of(newest())] == ids[1:]
    assert "was deleted" in client.get(reverse("new_digest"), {"document": ids[0]}, follow=True).text


@pytest.mark.parametrize("company", ["ticked", "unreadable", "collection"])
def test_cancelling_a_digest_leaves_its_files_to_be_read(user, company):
    unread = add_text(user, "Text.")
    if company == "collection":
        digest = collections.request_digest(user, collections.create(user, "A", [unread]), "lead", Options())
    else:
        other = unreadable(user) if company == "unreadable" else add_text(user, "More.")
        digest = request_summary(user, [unread, other], "lead", Options())
    actions.cancel(digest)
    unread.refresh_from_db()
    assert (digest.status, unread.status) == ("cancelled", "queued")


def test_a_method_s_own_length_is_a_share_of_all_the_documents(client, user):
    ids = [rows.update(document, words=500).id for document in reports(user, 2)]
    client.post(reverse("new_digest"), DIGEST | {"document": ids, "method": "graph-lda", "words": ""})
    assert newest().options["words"] == 100


def test_all_documents_found_are_taken_beyond_the_page(client, user):
    for number in range(22):
        add_text(user, "Text.", f"Flood {number}" if number else "Other")
    [link] = rows.html_of(client.get("/documents/?query=flood&page=2")).xpath("//a[@id='digest-all']/@href")
    assert rows.texts(client.get(link), "//h1") == ["One summary of 21 documents"]


def test_a_digest_of_a_batch_names_its_refused_files(client):
    files = [SimpleUploadedFile(name, name.encode()) for name in ("a.txt", "b.txt", "c.exe")]
    page = client.post("/", {"file": files, "method": "lead", "words": 50, "check_first": "on"}, follow=True)
    [link] = rows.html_of(page).xpath("//a[contains(@href, '?batch=')]/@href")
    page = client.post(reverse("new_digest"), DIGEST | {"batch": link.split("=")[1]}, follow=True)
    assert newest().documents.count() == 2
    assert rows.texts(page, "//*[@id='omissions']/p")[0].startswith("“c.exe” could not be read")


def test_a_document_that_fails_later_is_left_out_and_positions_follow(user):
    waiting, (old, new) = add_text(user, "Text.", "Late"), reports(user, 2)
    digest = request_summary(user, [waiting, old, new], "lead", Options(earlier=[0, 1], left_out=[[2, 0, 4]]))
    rows.update(waiting, status=Status.FAILED, error="It is damaged.")
    actions.advance(Summary.objects.all())
    digest.refresh_from_db()
    assert selectors.documents_of(digest) == [old, new]
    assert (digest.options["earlier"], digest.options["left_out"]) == ([0], [[1, 0, 4]])
    assert [(o.document, o.refusal) for o in selectors.omissions_of(digest)] == [(waiting, "It is damaged.")]


def test_a_digest_with_nothing_readable_fails(user):
    request_summary(user, [unreadable(user), unreadable(user)], "lead", Options())
    actions.advance(Summary.objects.all())
    assert (newest().status, newest().error) == ("failed", "The file is damaged.")


def test_a_cancelled_reading_is_resumed_rather_than_left_out(user):
    stopped = rows.update(add_text(user, "Text."), status=Status.CANCELLED)
    request_summary(user, [stopped, *reports(user, 1)], "lead", Options())
    assert [document.status for document in selectors.documents_of(newest())] == ["queued", "succeeded"]


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_DIGEST_DOCUMENTS", "at most 2 documents"), ("MAX_DIGEST_WORDS", "have 9.")]
)
def test_a_digest_over_a_limit_is_refused(client, user, monkeypatch, limit, cause):
    ids = [document.id for document in reports(user, 3)]
    monkeypatch.setattr(limits, limit, 2)
    assert cause in client.post(reverse("new_digest"), DIGEST | {"document": ids}, follow=True).text
    assert cause in post(client_of(user), "summaries", {"documents": ids}).json()["detail"]
    assert not Summary.objects.exists()


def test_words_are_counted_again_once_the_documents_are_read(user, monkeypatch):
    digest = request_summary(user, reports(user, 2), "lead", Options())
    monkeypatch.setattr(limits, "MAX_DIGEST_WORDS", 5)
    Runner(engine=Mock()).run(Summary, digest.id)
    assert newest().error == "A digest takes at most 5 words in all, and these documents have 6."


def test_only_what_a_finished_digest_had_counts_as_earlier(client, user):
    first = finished_digest(user)
    collection, address = first.collection, reverse("digest_collection", args=[first.collection_id])
    assert first.options["earlier"] == []
    collections.remove(collection.owner, collection, [selectors.documents_of(first)[0].id])
    collections.add(collection.owner, collection, reports(user, 2))
    for _ in range(2):  # the first of these never finishes
        client.post(address, DIGEST)
        assert [document.title for document in selectors.documents_of(newest())] == ["Paper", "R0", "R1"]
        assert newest().options["earlier"] == [0]
    for route in ("add_column", "run_again"):
        client.post(reverse(route, args=[newest().id]), DIGEST)
        again = newest()
        assert (again.options["earlier"], again.collection) == ([0], collection)
        assert len(selectors.omissions_of(again)) == 1
    assert (
        len(rows.texts(client.get(reverse("collection", args=[collection.id])), "//*[@id='digests']//h3"))
        == 5
    )


def test_a_collection_is_filled_renamed_and_deleted_without_loss(client, user, monkeypatch):
    collection = finished_digest(user).collection

    def send(route, **fields):
        response = client.post(reverse(route, args=[collection.id]), fields, follow=True)
        return " ".join(rows.texts(response, "//p[contains(@class, 'notice') and @role='status']"))

    monkeypatch.setattr(limits, "MAX_DIGEST_DOCUMENTS", 4)
    files = [SimpleUploadedFile(name, name.encode()) for name in ("a.exe", "b.txt", "c.txt")]
    said = send("upload_to_collection", file=files)
    assert "“a.exe” was not added" in said
    assert "“c.txt” was not added. A collection holds at most 4" in said
    assert "Removed 1 " in send("remove_from_collection", document=Document.objects.get(title="b").id)
    assert send("rename_collection", name=" ") == "A collection needs a name."
    assert send("rename_collection", name="Storm") == "Renamed to “Storm”."
    send("delete_collection")
    assert (Collection.objects.count(), Document.objects.count(), Summary.objects.count()) == (0, 4, 1)


def test_the_api_keeps_and_digests_a_collection(user):
    api, ids = client_of(user), [str(d.id) for d in (*reports(user, 2), unreadable(user))]
    collection_id = post(api, "collections", {"name": "Flood"}).json()["id"]
    path = f"collections/{collection_id}"
    assert "no documents" in post(api, "summaries", {"collection": collection_id}).json()["detail"]
    assert post(api, "summaries", {"collection": collection_id, "documents": ids}).status_code == 422
    assert post(api, f"{path}/documents", {"documents": [ids[0], uuid4()]}).status_code == 404
    assert post(api, f"{path}/documents", {"documents": ids}).json()["documents"] == ids
    assert api.delete(f"/api/v1/{path}/documents/{ids[0]}").status_code == 204
    queued = post(api, "summaries", {"collection": collection_id}).json()
    assert (queued["documents"], queued["collection"]) == (ids[1:2], collection_id)
    [omitted] = api.get(f"/api/v1/summaries/{queued['id']}").json()["omitted"]
    assert (omitted["document"], omitted["cause"]) == (ids[2], "The file is damaged.")
    renamed = api.patch(f"/api/v1/{path}", {"name": "Storm"}, content_type="application/json").json()
    assert (renamed["name"], renamed["digests"]) == ("Storm", [queued["id"]])
    assert api.get("/api/v1/collections").json()["count"] == 1
