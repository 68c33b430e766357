import pytest

from summaries.core.request import Options
from summaries.models import Document, SearchEntry, Summary, Tombstone, Version
from summaries.services.deletion import delete_documents
from summaries.services.documents import add_text
from summaries.services.summaries import request_answer, request_summary
from tests.site import rows
from tests.site.search_rows import edited, found, held, read, result_of, summarized, written
from workers.jobs.sweeper import tidy


@pytest.fixture
def committing(django_capture_on_commit_callbacks, no_broker):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_a_document_takes_all_that_quotes_it_once_confirmed(client, user, settings, committing):
    doomed, kept = read(user, "Quokkas.", title="Doomed"), read(user, "Otters.", title="Kept")
    edited(summarized(kept, doomed), "Edited.")
    survivor = summarized(kept)
    asked = client.post("/documents/delete/", {"document": doomed.id})
    assert rows.texts(asked, "//bdi") == ["Doomed", "Digest of “Kept” and 1 more"]
    assert "will go too" in asked.text
    assert Document.objects.count() == 2

    with committing():
        client.post("/documents/delete/", {"document": doomed.id, "confirmed": "yes"})
    assert set(Summary.objects.all()) == found(user, "otters") == {survivor}
    assert not Version.objects.exists()
    assert [path.name for path in settings.MEDIA_ROOT.iterdir()] == [kept.id.hex]


def test_the_sweeper_finishes_a_deletion_and_touches_no_other_file(user, settings, monkeypatch):
    monkeypatch.setattr("summaries.jobs.broker.prune", lambda: None)
    doomed, kept = read(user, "Quokkas."), read(user, "Otters.")
    (settings.MEDIA_ROOT / "of-another-database").touch()
    delete_documents(user, [doomed.id])  # its commit hooks never run, as in a crash
    assert (settings.MEDIA_ROOT / doomed.id.hex).exists()
    tidy()
    assert {path.name for path in settings.MEDIA_ROOT.iterdir()} == {kept.id.hex, "of-another-database"}
    assert not Tombstone.objects.exists()


def test_the_warning_gives_a_length_as_asked_for_and_none_for_an_answer(client, user, no_broker):
    document = read(user, "Otters.")
    request_summary(user, [document], "lead", Options(words=80))
    request_answer(user, [document], "Who swims?")
    facts = rows.texts(
        client.post("/documents/delete/", {"document": document.id}), "//*[@class='doomed']//li/ul/li"
    )
    assert [fact for fact in facts if "words asked" in fact or fact.endswith("0 words")] == [
        "80 words asked for"
    ]


def test_deleting_summaries_keeps_their_documents(client, user):
    document = read(user, "Otters.")
    first, second, kept = (summarized(document) for _ in range(3))
    ticked = {"summary": [first.id, second.id, "not an id"]}
    assert rows.texts(client.post("/history/delete/", ticked), "//h1") == ["Delete 2 summaries?"]
    done = client.post("/history/delete/", ticked | {"confirmed": "yes"}, follow=True)
    assert "Deleted 2 summaries." in done.text
    assert found(user, "otters") == {kept}


@pytest.mark.parametrize("confirmed", [{}, {"confirmed": "yes"}])
def test_an_outsider_sees_and_deletes_nothing(outsider, user, confirmed):
    summary = written(user, "Otters.", title="Private")
    ticked = {"summary": summary.id, "document": summary.documents.get().id} | confirmed
    for path in ("/history/delete/", "/documents/delete/"):
        page = outsider.post(path, ticked, follow=True).text
        assert "Nothing was deleted" in page
        assert "Private" not in page
    assert found(user, "otters") == {summary}


def test_a_late_worker_brings_nothing_back(user):
    document, unread = read(user, "Quokkas."), add_text(user, "Wombats.")
    running, queued = (request_summary(user, [document], "lead", Options()) for _ in range(2))
    writing, reading = held(running), held(unread)
    assert delete_documents(user, [document.id, unread.id]) == 2
    assert not writing.renew(preview=[{"text": "Quokkas."}])
    writing.succeed(result=result_of(document, "Quokkas.").to_dict())
    reading.succeed(text="Wombats.")
    assert held(queued) is None
    assert [model.objects.count() for model in (Document, Summary, SearchEntry)] == [0, 0, 0]


@pytest.mark.parametrize("remove_user", [False, True])
def test_no_cascade_leaves_a_file_or_a_term(user, django_user_model, settings, committing, remove_user):
    other = django_user_model.objects.create_user("other")
    kept = written(other, "Otters.")
    summary = written(user, "Quokkas.", title="Zeppelins", wording="Marsupials.")
    edited(summary, "Xylophones.")
    with committing():
        (user if remove_user else summary.documents.get()).delete()
    assert set(Summary.objects.all()) == found(other, "otters") == {kept}
    assert len(list(settings.MEDIA_ROOT.iterdir())) == 1
    assert SearchEntry.objects.filter(terms__regex="quokkas|zeppelins|marsupials|xylophones").count() == 0
