"""An analysis is asked for once, and lives and dies as any job does."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from summaries.jobs import leases
from summaries.models import Analysis, Collection
from summaries.services import analyses, deletion
from tests.jobs.rows import fresh, new_document
from workers.jobs.sweeper import recover
from workers.readers import read_text

MARKUP = "\"'><img id=injected>"


def read(text="The river rose."):
    content = read_text(text)
    document = new_document(text, status="succeeded", layout=content.layout())
    type(document).objects.filter(pk=document.pk).update(text=content.text)
    return fresh(document)


@pytest.fixture
def document(take_messages, client):
    document = read()
    client.force_login(document.owner)
    return document


@pytest.fixture
def collection(document):
    collection = Collection.objects.create(owner=document.owner, name="Floods")
    collection.documents.add(document, read("河水上涨了。"))
    return collection


def test_opening_a_page_twice_sends_each_job_once(document, client, take_messages):
    for _ in range(2):
        assert "No worker is running" in client.get(reverse("document", args=[document.pk])).text
    keywords, contents = Analysis.objects.all()
    assert sorted(take_messages("extract")) == sorted([str(keywords.pk), str(contents.pk)])


def test_an_unread_document_is_not_analysed(take_messages):
    assert analyses.of_document(new_document()) is None


def test_a_lost_worker_is_survived_twice_and_then_the_user_can_retry(document, client, take_messages):
    analysis, address = analyses.of_document(document), reverse("document_keywords", args=[document.pk])
    assert take_messages("extract") == [str(analysis.pk)]
    for _ in range(leases.MAX_CRASHES):
        stale = leases.claim(Analysis, analysis.pk, uuid4())
        Analysis.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
        recover()
        stale.succeed(result={})
    assert (fresh(analysis).status, fresh(analysis).result) == ("failed", None)
    assert "run out of memory" in client.get(address).text
    client.post(address)
    assert take_messages("extract") == [str(analysis.pk)]


def test_a_collection_is_paired_again_when_it_changes(collection, document):
    first = analyses.of_collection(collection)
    assert analyses.of_collection(collection) == first
    collection.documents.add(read("The dam held."))
    second = analyses.of_collection(collection)
    assert list(Analysis.objects.all()) == [second] != [first]
    collection.documents.set([document])
    assert analyses.of_collection(collection) is None


def test_a_collection_waits_for_its_reading(collection, client):
    collection.documents.add(new_document())
    assert "hx-get" in client.get(reverse("collection_keywords", args=[collection.pk])).text
    assert not Analysis.objects.exists()


def test_deleting_a_document_takes_every_analysis_that_quotes_it(collection, document):
    kept = analyses.of_document(collection.documents.exclude(pk=document.pk).get())
    analyses.of_document(document)
    running = leases.claim(Analysis, analyses.of_collection(collection).pk, uuid4())
    collection.documents.remove(document)
    deletion.delete_documents(document.owner, [document.pk])
    running.succeed(result={"pairs": []})
    assert list(Analysis.objects.all()) == [kept]


def test_markup_stays_text(collection, document, client):
    analyses.of_document(document)
    analyses.of_collection(collection)
    headline = {"text": MARKUP, "source": {"start": 0, "end": 1}}
    found = {"text": MARKUP, "words": [MARKUP], "count": 1, "places": [[0, 1]]}
    result = {"title": headline, "sentence": headline, "keywords": [found], "topics": [found]}
    result |= {"pairs": [{"english": MARKUP, "chinese": MARKUP}], "english_alone": [MARKUP]}
    Analysis.objects.update(status="succeeded", result=result | {"chinese_alone": [MARKUP]})
    for name, row in {"document_keywords": document, "collection_keywords": collection}.items():
        page = client.get(reverse(name, args=[row.pk])).text
        assert "&lt;img id=injected" in page
        assert "<img" not in page


def test_the_written_title_comes_from_a_model_worker_after_the_keywords(document, client, take_messages):
    address, source = reverse("document_keywords", args=[document.pk]), {"start": 0, "end": 1}
    cut = {"text": "Cut short", "source": source}
    leases.claim(Analysis, analyses.of_document(document).pk, uuid4()).succeed(result={"title": cut})
    waiting, written = client.get(address).text, analyses.title_of(document)
    assert "Cut short" in waiting and "hx-get" in waiting
    assert take_messages("model") == [str(written.pk)]
    leases.claim(Analysis, written.pk, uuid4()).succeed(result={"text": "River rises", "source": source})
    done = client.get(address).text
    assert "River rises" in done and "Cut short" not in done and "hx-get" not in done
    deletion.delete_documents(document.owner, [document.pk])
    assert not Analysis.objects.exists()
