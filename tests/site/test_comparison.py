from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from summaries.core import summary as core
from summaries.core.document import Block, BlockKind
from summaries.models import Status, Summary
from tests.site import rows
from tests.site.comparisons import address, in_document, read_document, summary_of, version_of

pytestmark = pytest.mark.usefixtures("no_broker")

CONTENT = rows.document_of(*rows.PARAGRAPHS)
RIVER, BRIDGE, OTTERS = (rows.copied(CONTENT, text) for text in rows.PARAGRAPHS)
TITLES = "//*[@class='columns']//h2"


@pytest.fixture
def document(user):
    return read_document(user, CONTENT)


def test_four_kinds_of_column_and_their_checks(client, document):
    rewrite = rows.rewritten(CONTENT, "The river fell overnight.", RIVER.text)
    main = (replace(rewrite, checks_passed=False), replace(BRIDGE, fell_back=True))
    loop = summary_of([document], method="pseudo-title")
    rows.update(loop, status=Status.SUCCEEDED, result=core.Summary(main, extractive=(RIVER,)).to_dict())
    mine = version_of(loop, "Brief", replace(rewrite, kind=core.SentenceKind.EDITED))
    failed = rows.update(summary_of([document]), status=Status.FAILED, error="No model.")
    page = client.get(address(loop, loop.id, f"{loop.id}.extractive", f"v.{mine.id}", failed.id))

    assert rows.texts(page, TITLES) == [
        "A Written summary",
        "B Key sentences",
        "C Brief",
        "D Opening sentences",
    ]
    assert rows.texts(page, "//*[@class='checks']/li") == [
        "1 rewrite failed the check",
        "1 sentence in place of rejected rewrites",
        "1 word in new wording",
        "All in the source’s own words",
        "1 sentence edited and unchecked",
        "1 word in new wording",
    ]
    assert "No model." in rows.texts(page, "//*[@data-letter='D']")[0]
    assert page.text.count("otters") == 1
    removed = client.get(rows.html_of(page).get_element_by_id("remove-B").get("href"))
    assert rows.texts(removed, TITLES) == ["A Written summary", "B Brief", "C Opening sentences"]


def test_a_new_summary_joins_with_the_same_sections_and_can_be_cancelled_in_place(client, document):
    first = summary_of([document], RIVER, left_out=[[0, 27, 50]])
    added = client.post(address(first, route="add_column"), {"method": "extract", "words": 30})
    second = Summary.objects.get(method="extract")
    assert added.url == address(first, first.id, second.id)
    assert second.options == {
        "words": 30,
        "focus": "",
        "left_out": [[0, 27, 50]],
        "earlier": [],
        "still_new": [],
        "own_length": False,
        "model": "",
        "vectors": "",
        "rewrite": False,
        "style": "summary",
        "headings": [],
        "read_all": False,
        "language": "",
        "instruction": "",
    }
    assert second.documents.get() == document

    (form,) = rows.html_of(client.get(added.url)).xpath("//*[@data-letter='B']//form")
    assert client.post(form.action, dict(form.form_values())).url == added.url
    assert Summary.objects.get(method="extract").status == Status.CANCELLED
    assert client.post(reverse("retry", args=[second.id]), {"next": "//elsewhere"}).url == address(second)


def test_only_other_texts_of_exactly_these_documents_are_offered(client, user, document):
    first, second = summary_of([document], RIVER), summary_of([document], BRIDGE)
    mine = version_of(first, "Brief", RIVER)
    other = read_document(user, rows.document_of("Something else."))
    summary_of([document, other], RIVER)
    summary_of([other])
    offered = rows.html_of(client.get(address(first))).xpath("//button[@name='key']/@value")
    assert offered == [str(second.id), f"v.{mine.id}"]
    added = client.post(address(first, route="add_column"), {"key": offered[1]})
    assert added.url == address(first, first.id, offered[1])


def test_a_fifth_column_or_a_bad_length_starts_nothing(client, document):
    four = [summary_of([document], RIVER) for _ in range(4)]
    full = address(four[0], *(summary.id for summary in four), route="add_column")
    page = client.post(full, {"method": "lead", "words": 30}, follow=True)
    assert rows.texts(page, "//header/p[@role='status']") == [
        "A comparison holds 4 summaries. Remove one first."
    ]
    page = client.post(address(four[0], route="add_column"), {"method": "lead", "words": 1}, follow=True)
    assert "from 3 to 2,000 words" in page.text
    assert Summary.objects.count() == 4


@pytest.mark.parametrize("route", ["result", "progress", "add_column", "rouge"])
def test_mixed_ids(client, user, django_user_model, document, route):
    mine = summary_of([document], RIVER)
    theirs = rows.finished(django_user_model.objects.create_user("other"))
    elsewhere = rows.finished(user, rows.document_of("Something else."))
    ask = client.get if route in ("result", "progress") else client.post
    for key in (theirs.id, f"{theirs.id}.extractive", f"v.{version_of(theirs, 'Theirs', RIVER).id}"):
        assert ask(address(mine, mine.id, key, route=route)).status_code == 404
        assert client.post(address(mine, route="add_column"), {"key": key}).status_code == 404
    for keys, cause in [([elsewhere.id], "same documents"), (["v."], "does not name"), ("abcde", "names 5")]:
        response = ask(address(mine, *keys, route=route))
        assert response.status_code == 400
        assert cause in response.text


def test_each_sentence_names_its_document_whatever_the_order(client, user, document):
    content = rows.document_of("Hay was cut.")
    hay, unused = read_document(user, content, "Hay"), read_document(user, rows.document_of("No."), "Spare")
    sentence = rows.copied(content, "Hay was cut.")
    first = summary_of([document, hay, unused], in_document(1, sentence))
    second = summary_of([hay, unused, document], sentence, in_document(2, RIVER))
    page = client.get(address(first, first.id, second.id))
    assert rows.texts(page, "//cite") == ["Hay", "Hay", document.title]
    assert rows.texts(page, "//*[@data-gap]") == ["Spare Whole document · 1 word"]


def test_more_documents_take_no_more_queries(client, user):
    documents = [read_document(user, rows.document_of(f"Text {number}.")) for number in range(12)]
    counts = []
    for chosen in (documents[:2], documents):
        summary = summary_of(chosen, rows.copied(rows.document_of("Text 0."), "Text 0."))
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address(summary)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_uncovered_sections_are_rolled_up_and_span_all_columns(client, user):
    outline = [("One", 1), ("One A", 2), ("One B", 2), ("Two", 1), ("Two A", 2), ("Three", 1)]
    content = rows.document_of(*(b for t, _ in outline for b in ((t, BlockKind.HEADING), f"On {t}.")))
    levels = iter(level for _, level in outline)
    blocks = tuple(Block(*b[:3], next(levels)) if b.level else b for b in content.blocks)
    document = read_document(user, replace(content, blocks=blocks))
    first, second = (summary_of([document], rows.copied(content, q)) for q in ("On One A.", "On Three."))
    gaps = rows.texts(client.get(address(first, first.id, second.id)), "//*[@data-gap]")
    assert gaps == ["One B 3 words", "Two 5 words"]
    assert rows.texts(client.get(address(first)), "//*[@data-gap]") == [*gaps, "Three 2 words"]


def test_the_strip_places_each_source(client, document):
    page = rows.html_of(client.get(address(summary_of([document], RIVER, OTTERS))))
    assert page.xpath("//rect/@x") == ["0", str(1000 * OTTERS.sources[0].start // len(CONTENT.text))]


def test_rouge_against_a_reference(client, document):
    first, waiting = summary_of([document], RIVER), summary_of([document])
    scoring = address(first, first.id, waiting.id, route="rouge")
    # With stems, 3 of 4 and 6 words are shared, and 1 of 3 and 5 pairs.
    scored = client.post(scoring, {"reference": "The rivers froze solid by overnight"})
    assert rows.texts(scored, "//td") == ["60.0", "25.0", "60.0", "Not finished"]
    assert "has no words" in client.post(scoring, {"reference": "…"}).text
    assert "at most 2,500 words" in client.post(scoring, {"reference": "a," * 2501}).text
