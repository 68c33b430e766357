"""Revise on request, on the result page and in the API. And the language that a form asks for."""

from dataclasses import replace
from uuid import uuid4

import pytest
from django.urls import reverse

from summaries.jobs.heartbeats import record_heartbeat
from summaries.models import Status, Summary
from summaries.services import deletion, sharing
from summaries.services.summaries import run_again
from tests.site import rows
from tests.site.browsing import browser_of, filled
from tests.site.comparisons import address, read_document, version_of
from tests.site.test_api import client_of, post
from tests.site.written import POINTS, SAID, SOURCES, checked, result_of, written

pytestmark = pytest.mark.usefixtures("no_broker")

OLD = tuple(map(checked, (SAID, POINTS[1]), (SOURCES[0], SOURCES[2])))
NEW = (OLD[0], checked(POINTS[0], SOURCES[1]))


def revise(client, summary, instruction, *keys):
    response = filled(client.get(address(summary, *keys)), "Revise", instruction=instruction).send(client)
    return response.url, Summary.objects.latest("created_at")


def finish(revised):
    return rows.update(revised, status=Status.SUCCEEDED, result=result_of(sentences=NEW).to_dict())


def test_a_revision_opens_beside_its_original_with_the_differences_marked(client, user):
    summary = written(user, result_of(sentences=OLD))
    url, revised = revise(client, summary, "<b>Add</b> the costs, without the start")
    assert (revised.status, revised.revision.content().sentences) == (Status.QUEUED, OLD)
    finish(revised)
    page = client.get(url)
    assert rows.texts(page, "//*[@data-letter='A']//*[@class='sentence']/del") == [POINTS[1]]
    assert rows.texts(page, "//*[@data-letter='B']//*[@class='sentence']/ins") == [POINTS[0]]
    assert rows.texts(page, "//*[contains(@class, 'revised')]//q") == [revised.instruction]


def test_a_version_is_revised_with_its_edits_and_outlives_its_original(client, user):
    summary = written(user, result_of(sentences=OLD))
    edited = replace(OLD[0], text="A wall is coming.", kind="edited", checks_passed=None)
    version = version_of(summary, "Mine", edited, OLD[1])
    _, revised = revise(client, summary, "Shorter", f"v.{version.id}")
    deletion.delete_summaries(user, [summary.id])
    assert revised.revision.content().sentences[0].text == edited.text
    assert "A wall is coming." in client.get(address(finish(revised))).text


def test_a_colleague_who_is_shown_a_revision_does_not_see_what_it_took_out(client, user, django_user_model):
    colleague = django_user_model.objects.create_user("colleague")
    _, revised = revise(client, written(user, result_of(sentences=OLD)), "Shorter")
    sharing.share(finish(revised), colleague)
    browser = browser_of(colleague)
    assert POINTS[1] in client.get(address(revised)).text
    assert POINTS[1] not in browser.get(address(revised)).text
    assert run_again(colleague, revised).revision.content().sentences == NEW


def test_a_language_that_a_request_names_holds_for_the_next_and_exports_say_so(client, user):
    _, german = revise(client, written(user), "In German")
    rows.update(german, status=Status.SUCCEEDED, result=result_of(language="de").to_dict())
    assert revise(client, german, "Shorter")[1].options["language"] == "de"
    export = client.get(reverse("export", args=[german.id]), {"format": "txt"}).text
    assert "revised on the request “In German” · translated into German" in export


def test_running_a_revision_again_starts_from_the_same_summary(client, user):
    _, revised = revise(client, written(user, result_of(sentences=OLD)), "Shorter")
    client.post(reverse("run_again", args=[finish(revised).id]))
    again = Summary.objects.latest("created_at")
    assert again != revised
    assert (again.instruction, again.revision.content().sentences) == ("Shorter", OLD)


def test_another_method_beside_a_revision_is_no_revision(client, user):
    _, revised = revise(client, written(user, result_of(sentences=OLD)), "Shorter")
    client.post(address(finish(revised), route="add_column"), {"method": "pseudo-title", "words": 80})
    added = Summary.objects.latest("created_at")
    assert (added.options["words"], added.instruction) == (80, "")


def test_what_no_writer_wrote_has_no_box(client, user):
    assert not rows.texts(client.get(address(written(user, result_of(None)))), "//*[@name='instruction']")


def test_the_api_queues_a_revision_or_says_why_not(user):
    api, summary = client_of(user), written(user)
    response = post(api, f"summaries/{summary.id}/revisions", {"instruction": "Add the costs"})
    revised = Summary.objects.get(pk=response.json()["id"])
    assert (response.status_code, revised.instruction) == (202, "Add the costs")
    for target, body, status in (
        (summary, {"instruction": " ?"}, 422),
        (summary, {"instruction": "more " * 200}, 422),
        (summary, {"instruction": "Shorter", "version": str(uuid4())}, 404),
        (revised, {"instruction": "Shorter"}, 409),
        (written(user, result_of(None)), {"instruction": "Shorter"}, 422),
    ):
        assert post(api, f"summaries/{target.id}/revisions", body).status_code == status, body


def test_the_chosen_language_is_used_and_remembered(client, user):
    chosen = "//select[@name='language']/option[@selected]"
    for language, shown in (("de", ["German"]), ("", [])):
        filled(client.get("/"), "Summarize", text="Some text.", language=language).send(client)
        assert Summary.objects.latest("created_at").options["language"] == language
        assert rows.texts(client.get("/"), chosen) == shown


@pytest.mark.parametrize(
    ("language", "written_by_workers", "outlook"),
    [
        ("de", (), "This document is in German. Its summary will be written, and checked."),
        ("de", ("en",), "No writer is set for German, so this document will get its key sentences"),
        ("nl", ("en", "nl"), "checked only in part"),
    ],
)
def test_the_form_says_what_a_language_will_get(client, user, language, written_by_workers, outlook):
    record_heartbeat(uuid4(), ["model"], "cpu", languages=written_by_workers)
    document = read_document(user, replace(rows.document_of(*SOURCES), language=language))
    [hint] = rows.texts(client.get(reverse("document", args=[document.id])), "//*[@id='language-help']")
    assert outlook in hint


def test_the_api_takes_a_language_and_refuses_what_is_none(user):
    api, documents = client_of(user), [str(written(user).documents.get().id)]
    for route, more in (("summaries", {}), ("questions", {"question": "Why?"})):
        response = post(api, route, {"documents": documents, "language": "FR", **more})
        assert Summary.objects.get(pk=response.json()["id"]).options["language"] == "fr"
        assert post(api, route, {"documents": documents, "language": "French", **more}).status_code == 422
