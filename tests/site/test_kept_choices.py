"""What was typed or chosen is still there on the next page."""

from uuid import uuid4

import pytest
from django.urls import reverse

from summaries.core import summary as core
from summaries.core.request import Options
from summaries.jobs import actions
from summaries.models import Document, Status, Summary
from summaries.services import collections
from summaries.services.summaries import request_answer
from tests.site import rows
from tests.site.browsing import browser_of, filled
from tests.site.comparisons import address, read_document, summary_of, version_of
from tests.site.pages import loop_result

pytestmark = pytest.mark.usefixtures("no_broker")

CHOSEN = {"words": ["42"], "focus": ["otters"], "method": ["extract"], "style": ["bullets"]}
REPORT = b"# Findings\n\nThe river rose.\n\n# Costs\n\nWalls cost more.\n\n# Plans\n\nWork starts in May."
CONTENT = rows.document_of(*rows.PARAGRAPHS)
RIVER = rows.copied(CONTENT, rows.PARAGRAPHS[0])
TITLES = "//*[@class='columns']//h2/bdi"


@pytest.fixture
def browser(user):
    return browser_of(user)


@pytest.fixture
def document(user):
    return read_document(user, CONTENT)


def back_to_the_form(browser, summary):
    actions.cancel(summary)
    (link,) = rows.html_of(browser.get(address(summary))).xpath("//a[.='Back to the form']/@href")
    return browser.get(link, follow=True)


def test_choices_outlast_checking_the_text_and_cancelling(browser):
    checked = filled(browser.get("/"), "Check the text first", file=REPORT, **CHOSEN).send(browser)
    assert "otters" not in checked.url
    Document.objects.update(file_name="report.md")
    rows.read_waiting()
    form = filled(browser.get(checked.url), "Summarize", section=["0", "2"])
    assert form.fields.items() >= CHOSEN.items()
    form.send(browser)
    assert Document.objects.get().choices is None
    again = filled(back_to_the_form(browser, Summary.objects.get()), "Summarize")
    assert again.fields.items() >= (CHOSEN | {"section": ["0", "2"]}).items()


def test_back_to_the_form_keeps_a_file_until_something_replaces_it(browser, django_user_model):
    filled(browser.get("/"), "Summarize", file=REPORT, **CHOSEN).send(browser)
    page = back_to_the_form(browser, Summary.objects.get())
    assert rows.texts(page, "//*[@id='file-name']") == ["a.txt"]
    form = filled(page, "Summarize")
    form.send(browser)
    assert Document.objects.get().status == Status.QUEUED
    assert [summary.options["focus"] for summary in Document.objects.get().summaries.all()] == ["otters"] * 2
    filled(page, "Summarize", text="Something else.").send(browser)
    assert Document.objects.count() == 2

    other = browser_of(django_user_model.objects.create_user("other"))
    refused = filled(other.get("/"), "Summarize", kept=form.fields["kept"]).send(other)
    assert "nothing to summarize" in refused.text


def test_back_to_the_form_keeps_a_digests_choices_and_a_question(browser, user, document):
    collection = collections.create(user, "Floods", [document])
    digest = collections.request_digest(
        collection.owner, collection, "extract", Options(42, "otters", style="bullets")
    )
    collections.request_digest(collection.owner, collection, "lead", Options())
    assert filled(back_to_the_form(browser, digest), "Make the digest").fields.items() >= CHOSEN.items()
    both = [document, read_document(user, rows.document_of("Hay was cut."))]
    for asked in (([document], None), ([document], collection), (both, None)):
        form = filled(back_to_the_form(browser, request_answer(user, asked[0], "Why?", asked[1])), "Ask")
        form.send(browser)
        again = Summary.objects.latest("created_at")
        assert (set(again.documents.all()), again.collection) == (set(asked[0]), asked[1])
        assert again.options["focus"] == "Why?"


def test_a_refused_column_keeps_its_form(browser, document):
    first, second = summary_of([document], RIVER), summary_of([document], RIVER)
    typed = CHOSEN | {"words": ["1"]}
    page = filled(browser.get(address(first, first.id, second.id)), "Summarize", **typed).send(browser)
    assert "from 3 to 2,000 words" in rows.texts(page, "//*[@data-open]")[0]
    assert filled(page, "Summarize").fields.items() >= typed.items()
    assert len(rows.texts(page, TITLES)) == 2


@pytest.mark.parametrize("extractive", [(RIVER,), ()])
def test_a_column_added_while_the_loop_waits_leaves_room_for_its_extract(browser, document, extractive):
    loop = summary_of([document], method="pseudo-title")
    added = filled(browser.get(address(loop)), "Summarize", method="lead").send(browser)
    rows.update(loop, status=Status.SUCCEEDED, result=core.Summary((RIVER,), extractive=extractive).to_dict())
    titles = ["Written summary", *["Key sentences"] * len(extractive), "Opening sentences"]
    assert rows.texts(browser.get(added.url), TITLES) == titles


def test_a_new_column_takes_nothing_from_a_removed_one(browser, document):
    removed = summary_of([document], RIVER, words=42, focus="otters", left_out=[[0, 27, 50]])
    shown = summary_of([document], RIVER, words=77)
    filled(browser.get(address(removed, shown.id)), "Summarize").send(browser)
    options = Summary.objects.latest("created_at").options
    assert (options["words"], options["focus"], options["left_out"]) == (77, "", [])


@pytest.mark.parametrize("route", ["timeline", "rows"])
def test_a_side_page_leads_back_to_the_same_columns(browser, document, route):
    loop = rows.update(summary_of([document]), status=Status.SUCCEEDED, result=loop_result(CONTENT).to_dict())
    other = summary_of([document], RIVER)
    columns = address(other, other.id, loop.id)
    for given, expected in ((columns, columns), ("//elsewhere.test", address(loop))):
        page = browser.get(reverse(route, args=[loop.id]), {"next": given})
        assert rows.html_of(page).xpath("//a[.='Back to the summary']/@href") == [expected]


def test_a_bookmark_opens_what_is_left_of_a_comparison(browser, document):
    first, second, third = (summary_of([document], RIVER) for _ in range(3))
    bookmark = address(first, first.id, second.id, f"v.{version_of(second, 'Mine', RIVER).id}", third.id)
    for summary, left, said in ((second, 2, "2 columns"), (first, 1, "3 columns")):
        summary.delete()
        page = browser.get(bookmark)
        assert len(rows.texts(page, TITLES)) == left
        assert f"{said} of this comparison have been deleted." in page.text
    third.delete()
    assert browser.get(bookmark).status_code == 404


def test_a_refused_form_keeps_its_file(browser):
    refused = filled(browser.get("/"), "Summarize", file=REPORT, words=["1"]).send(browser)
    assert rows.texts(refused, "//*[@id='file-name']") == ["a.txt"]
    filled(refused, "Summarize", words=["42"]).send(browser)
    assert Summary.objects.get().documents.get() == Document.objects.get(file_name="a.txt")


@pytest.mark.parametrize("link", ["How it was written", "Edit"])
def test_links_to_side_pages_carry_the_columns(browser, user, link):
    summary = rows.finished(user, CONTENT, loop_result(CONTENT))
    columns = address(summary, f"{summary.id}.extractive", summary.id)
    href = rows.html_of(browser.get(columns)).xpath(f"//a[.='{link}']/@href")[0]
    assert rows.html_of(browser.get(href)).xpath("//a[.='Back to the summary']/@href") == [columns]


def send_batch(browser, button, **typed):
    batch = uuid4()
    for file in (REPORT, b"Hay was cut."):
        filled(browser.get("/"), button, file=file, batch=batch, **typed).send(browser)
    return browser.get(reverse("new_digest"), {"batch": batch})


@pytest.mark.parametrize("button", ["Check the text first", "Summarize"])
def test_a_digest_of_a_batch_opens_with_its_choices(browser, button):
    assert filled(send_batch(browser, button, **CHOSEN), "Make the digest").fields.items() >= CHOSEN.items()


def test_a_digest_keeps_its_own_length_unless_one_was_chosen(browser):
    assert filled(send_batch(browser, "Check the text first"), "Make the digest").fields["words"] == ["200"]


def test_checked_files_bring_their_choices_to_a_collection_and_when_ticked(browser):
    page = send_batch(browser, "Check the text first", **CHOSEN)
    collected = filled(page, "Create", name="Floods").send(browser, follow=True)
    ticked = browser.get(reverse("new_digest"), {"document": [row.id for row in Document.objects.all()]})
    for page in (collected, ticked):
        assert filled(page, "Make the digest").fields.items() >= CHOSEN.items()


def test_a_checked_file_that_cannot_be_read_leads_back_to_the_form(browser):
    checked = filled(browser.get("/"), "Check the text first", file=REPORT, **CHOSEN).send(browser)
    Document.objects.update(status=Status.FAILED, error="It has a password.")
    (link,) = rows.html_of(browser.get(checked.url)).xpath("//a[.='Back to the form']/@href")
    form = filled(browser.get(link), "Summarize")
    assert form.fields.items() >= CHOSEN.items()
    assert form.fields["kept"] == [""]


def test_a_refused_question_keeps_the_columns(browser, document):
    first, second = summary_of([document], RIVER), summary_of([document], RIVER)
    columns = address(first, second.id, first.id)
    assert filled(browser.get(columns), "Ask", question="???").send(browser).url == columns


def test_deleting_a_version_keeps_the_other_columns(browser, document):
    first, second = summary_of([document], RIVER), summary_of([document], RIVER)
    version = version_of(first, "Mine", RIVER)
    columns = address(first, second.id, f"v.{version.id}", first.id)
    asked = browser.get(reverse("delete_version", args=[version.id]), {"next": columns})
    assert rows.html_of(asked).xpath("//a[.='Keep it']/@href") == [columns]
    assert filled(asked, "Delete version").send(browser).url == address(first, second.id, first.id)


def test_back_to_the_form_of_an_added_column_stays_in_the_comparison(browser, document):
    shown = [summary_of([document], RIVER) for _ in range(3)]
    added = filled(browser.get(address(shown[0], *(one.id for one in shown))), "Summarize", **CHOSEN).send(
        browser
    )
    cancelled = filled(browser.get(added.url), "Cancel").send(browser, follow=True)
    (link,) = rows.html_of(cancelled).xpath("//a[.='Back to the form']/@href")
    page = browser.get(link, follow=True)
    assert len(rows.texts(page, TITLES)) == 3
    assert rows.html_of(page).xpath("//*[@data-open]/@id") == ["add-sheet"]
    form = filled(page, "Summarize")
    assert form.fields.items() >= CHOSEN.items()
    assert len(rows.texts(form.send(browser, follow=True), TITLES)) == 4
