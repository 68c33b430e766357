"""What stays new from one digest of a collection to the next, and how digests are told apart."""

import random
from uuid import uuid4

import pytest
from django.urls import reverse

from summaries import selectors
from summaries.core import summary as core
from summaries.core.marks import NOT_ALL_COMPARED, NOTHING_NEW
from summaries.core.request import Options
from summaries.jobs import actions, leases
from summaries.models import Summary
from summaries.services import collections, deletion, novelty
from summaries.services.summaries import request_answer, request_summary, request_variant, run_again
from tests.site import rows
from tests.site.test_collections import reports

pytestmark = pytest.mark.usefixtures("no_broker")


def queue(collection):
    digest = collections.request_digest(collection.owner, collection, "lead", Options())
    digest.refresh_from_db()
    return digest


def finish(summary, still_new):
    leases.claim(Summary, summary.id, uuid4()).succeed(result=core.Summary((), still_new=still_new).to_dict())
    return summary


def history(collection):
    options = queue(collection).options
    return options["earlier"], options["still_new"]


@pytest.fixture
def grown(user):
    """Two reports were digested, and a third has come."""
    *first, third = reports(user, 3)
    collection = collections.create(user, "Flood", first)
    finish(queue(collection), None)
    collections.add(collection.owner, collection, [third])
    return collection


def test_what_a_digest_did_not_show_stays_new_until_one_does(grown):
    assert history(grown) == ([0, 1], [])
    finish(queue(grown), [(2, 0, 14)])
    assert history(grown) == ([0, 1, 2], [[2, 0, 14]])
    finish(queue(grown), ())
    assert history(grown) == ([0, 1, 2], [])


@pytest.mark.parametrize("order", [1, -1])
def test_a_report_added_while_the_first_digest_runs_is_new(user, order):
    *early, late = reports(user, 3)
    collection = collections.create(user, "Flood", early)
    first, twin = queue(collection), queue(collection)
    collections.add(user, collection, [late])
    second = queue(collection)
    assert (twin.options["earlier"], second.options["earlier"]) == ([], [0, 1])
    for digest, still_new in [(first, ()), (second, [(2, 0, 14)])][::order]:
        finish(digest, still_new)
    assert history(collection) == ([0, 1, 2], [[2, 0, 14]])


@pytest.mark.parametrize("is_finished", [True, False])
def test_a_digest_of_ticked_documents_becomes_the_first_of_a_collection(client, user, is_finished):
    *ticked, late = reports(user, 3)
    digest = request_summary(user, ticked, "lead", Options())
    if is_finished:
        finish(digest, ())
    assert "keep-as-collection" in client.get(reverse("result", args=[digest.id])).text
    for name in ("Flood", "Copy"):
        client.post(reverse("new_digest"), {"action": "collect", "summary": digest.id, "name": name})
    if not is_finished:
        finish(digest, ())
    collection = Summary.objects.get().collection
    assert collection.name == "Flood"
    assert selectors.digested_ids(user, collection) == {one.id for one in ticked}
    assert "keep-as-collection" not in client.get(reverse("result", args=[digest.id])).text
    collections.add(user, collection, [late])
    assert history(collection) == ([0, 1], [])


def test_why_a_mark_is_missing_is_not_folded_away(client, grown):
    notes = ("A page was blank.", NOTHING_NEW, NOT_ALL_COMPARED, "A first cut was made.")
    digest = rows.update(queue(grown), status="succeeded", result=core.Summary((), notes=notes).to_dict())
    page = client.get(reverse("result", args=[digest.id]))
    assert all(note in page.text for note in notes)
    assert rows.texts(page, "//*[contains(@class, 'notes')]//details/p") == [notes[-1]]


def test_deleting_a_document_and_its_digests_resets_nothing(user, grown):
    finish(queue(grown), [(2, 0, 14)])
    deletion.delete_documents(user, [selectors.documents_in(grown)[0].id])
    assert not Summary.objects.exists()
    assert history(grown) == ([0, 1], [[1, 0, 14]])


def test_only_a_finished_digest_that_looked_for_news_counts(user, grown):
    finish(queue(grown), None)
    finish(request_answer(user, list(selectors.documents_in(grown)), "Who came?", grown), ())
    lease = leases.claim(Summary, (cancelled := queue(grown)).id, uuid4())
    actions.cancel(cancelled)
    lease.succeed(result=core.Summary((), still_new=()).to_dict())
    assert history(grown) == ([0, 1], [])


@pytest.mark.parametrize("seed", range(3))
def test_of_digests_that_run_at_once_each_one_s_showing_counts(grown, seed):
    chance, digests = random.Random(seed), [queue(grown) for _ in range(3)]
    left = [sorted(chance.sample(range(30), 8)) for _ in digests]
    spans = [list(zip(ends[::2], ends[1::2], strict=True)) for ends in left]
    for digest, own in zip(digests, spans, strict=True):
        finish(digest, [(2, *span) for span in own])
    options = novelty.with_history(Options(), grown.owner, grown, list(selectors.documents_in(grown)))
    covered = [{at for start, end in own for at in range(start, end)} for own in spans]
    assert {at for _, start, end in options.still_new for at in range(start, end)} == set.intersection(
        *covered
    )


def test_titles_differ_and_a_repeat_stands_with_its_original(client, grown):
    old = Summary.objects.get()
    finish(queue(grown), ())
    finish(queue(grown), ())
    again = run_again(grown.owner, run_again(grown.owner, old))
    titles = rows.texts(client.get(reverse("collection", args=[grown.id])), "//*[@id='digests']//h3")
    newer = old.title.replace("2 documents", "3 documents")
    assert titles == [
        f"{newer} (2)",
        newer,
        old.title,
        f"{old.title} (run again)",
        f"{old.title} (run again) (2)",
    ]
    assert ", without 1 later document<" in client.get(reverse("result", args=[again.id])).text


def test_a_variant_says_what_it_is_and_stands_with_its_original(client, grown):
    old, newest = Summary.objects.get(), queue(grown)
    brief = request_variant(grown.owner, newest, "extract", Options(style="brief"))
    request_variant(grown.owner, run_again(grown.owner, brief), "extract", Options(style="brief", words=50))
    request_variant(grown.owner, old, "extract", Options())
    assert [one.title for one in selectors.digests_of(grown.owner, grown)] == [
        newest.title,
        f"{newest.title} (variant: Brief)",
        f"{newest.title} (variant: Brief) (run again)",
        f"{newest.title} (variant: Brief) (2)",
        old.title,
        f"{old.title} (variant: Key sentences)",
    ]
    page = client.get(reverse("result", args=[brief.id])).text
    assert "Same documents as the digest of" in page
    assert "later document" not in page
