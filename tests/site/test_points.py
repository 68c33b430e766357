"""More points: their panel, adding them to a version, and the API."""

from dataclasses import replace

import pytest

from summaries.core import limits
from summaries.core import summary as core
from summaries.models import Analysis, Status, Version
from tests.site import rows
from tests.site.browsing import browser_of, filled
from tests.site.comparisons import address, in_document, read_document, summary_of, version_of
from tests.site.test_api import client_of
from tests.site.written import CONTENT, POINTS, SAID, SOURCES, checked, find_points, result_of, written

pytestmark = pytest.mark.usefixtures("no_broker")

PANEL = "//*[@class='more-points']"


def offered(page):
    return rows.texts(page, f"{PANEL}//*[@class='point']")


def add(client, page, number):
    return filled(page, "Add", point=number).send(client, follow=True)


def test_the_job_is_asked_for_once_when_the_summary_is_first_shown_finished(client, user):
    summary = rows.update(written(user), status=Status.RUNNING)
    assert not rows.texts(client.get(address(summary)), PANEL)
    assert not Analysis.objects.exists()
    rows.update(summary, status=Status.SUCCEEDED)
    for route in ("progress", "result"):
        [poll] = rows.html_of(client.get(address(summary, route=route))).xpath(f"{PANEL}/@hx-get")
    assert Analysis.objects.get().summary == summary
    assert "once a worker is running" in client.get(poll).text
    find_points(summary)
    panel = client.get(poll)
    assert offered(panel) == list(POINTS)
    assert rows.texts(panel, "//q") == list(SOURCES[1:])
    assert "hx-get" not in panel.text


@pytest.mark.parametrize("kind", ["no chat model", "reviews", "single-pass", "ask", "extractive side"])
def test_other_texts_have_no_points(client, user, kind):
    summary = written(
        user,
        result_of(None) if kind == "no chat model" else None,
        style="reviews" if kind == "reviews" else "summary",
    )
    if kind in ("single-pass", "ask"):
        rows.update(summary, method=kind)
    keys = [f"{summary.id}.extractive"] if kind == "extractive side" else []
    page = client.get(address(summary, *keys))
    assert (page.status_code, rows.texts(page, PANEL), Analysis.objects.count()) == (200, [], 0)


def test_a_failure_is_said_and_can_be_tried_again(client, user):
    summary = find_points(written(user), ())
    assert "No more points were found." in client.get(address(summary)).text
    Analysis.objects.update(status=Status.FAILED, result=None, error="The model is missing.")
    page = client.get(address(summary))
    assert "The search for more points failed. The model is missing." in page.text
    assert filled(page, "Try again").send(client).url == address(summary)
    assert Analysis.objects.get().status == Status.QUEUED


def test_three_clicks_give_one_column_and_one_version(user):
    browser, summary = browser_of(user), find_points(written(user))
    page = add(browser, browser.get(address(summary)), 2)
    assert offered(page) == list(POINTS[:2])
    page = add(browser, add(browser, page, 0), 1)
    assert rows.texts(page, "//*[@class='columns']//h2") == ["A With more points", "B Key sentences"]
    assert "All of them have been added." in page.text
    sentences = Version.objects.get().content()
    assert [one.text for one in sentences] == [SAID, POINTS[2], POINTS[0], POINTS[1]]
    assert sentences[1] == replace(checked(POINTS[2], SOURCES[3]), starts_paragraph=True)
    assert rows.texts(page, "//*[@class='labels']/a").count("Checks passed") == 4


def test_a_double_click_adds_once(client, user):
    page = client.get(address(find_points(written(user))))
    for number in (0, 1):  # to the summary, and then to its version
        form = filled(page, "Add", point=number)
        del form.fields["csrfmiddlewaretoken"]  # so that the middleware does not answer the repeat
        assert form.send(client).url == form.send(client).url
        page = form.send(client, follow=True)
    assert [one.text for one in Version.objects.get().content()] == [SAID, *POINTS[:2]]


def test_a_version_from_the_editor_is_built_on_and_stays_as_it_was(client, user):
    summary = find_points(written(user))
    reworded = replace(checked("They start in spring.", SOURCES[2]), kind=core.SentenceKind.EDITED)
    mine = version_of(summary, "With more points", reworded)
    page = client.get(address(summary, summary.id, f"v.{mine.id}"))
    assert offered(page) == [POINTS[0], POINTS[2]]
    titles = rows.texts(add(client, page, 0), "//*[@class='columns']//h2")
    assert titles == ["A Written summary", "B With more points (2)"]
    saved = [[one.text for one in version.content()] for version in Version.objects.order_by("created_at")]
    assert saved == [[reworded.text], [reworded.text, POINTS[0]]]


@pytest.mark.parametrize(("style", "other"), [("brief", "Other points"), ("contract", "Other terms")])
def test_under_a_style_points_go_under_the_catch_all_heading(client, user, style, other):
    said = replace(checked(SAID, SOURCES[0]), aspect="First")
    result = result_of(sentences=(said,), headings=("First", "Last"), not_found=("Last",), is_list=True)
    page = client.get(address(find_points(written(user, result, style=style))))
    page = add(client, add(client, page, 0), 1)
    assert [one.aspect for one in Version.objects.get().content()] == ["First", other, other]
    assert rows.texts(page, "//*[@data-letter='A']//*[@class='aspect']") == ["First", "Last", other]


def test_a_source_is_found_where_the_page_has_its_documents_in_another_order(client, user):
    first, second = read_document(user, rows.document_of("Other.")), read_document(user, CONTENT)
    summary = summary_of([second, first], method="pseudo-title")
    find_points(rows.update(summary, status=Status.SUCCEEDED, result=result_of().to_dict()))
    other = summary_of([first, second], in_document(1, rows.copied(CONTENT, SOURCES[0])))
    page = client.get(address(other, summary.id))
    assert rows.html_of(page).xpath(f"{PANEL}//@data-source")[0] == f"1-{CONTENT.text.index(SOURCES[1])}"
    add(client, page, 0)
    assert Version.objects.get().content()[1].sources[0].document == 0


@pytest.mark.parametrize("sent", [{"point": "3"}, {"point": "-1"}, {"point": "²"}, {"column": "x"}])
def test_a_point_that_is_not_offered_is_refused(client, user, sent):
    page = client.get(address(find_points(written(user))))
    assert "nothing was added" in filled(page, "Add", **sent).send(client, follow=True).text
    assert not Version.objects.exists()


def test_a_version_keeps_to_its_limit(client, user, monkeypatch):
    monkeypatch.setattr(limits, "MAX_VERSION_WORDS", 10)
    assert "at most 10 words" in add(client, client.get(address(find_points(written(user)))), 0).text
    assert not Version.objects.exists()


def test_the_api_queues_the_job_and_then_gives_the_points(user):
    api, summary = client_of(user), written(user)
    path = f"/api/v1/summaries/{summary.id}/points"
    assert api.get(path).json() == {"status": "queued", "error": "", "points": []}
    find_points(summary)
    points = api.get(path).json()["points"]
    assert [(one["text"], one["sources"][0]["quote"], one["checks_passed"]) for one in points] == [
        (text, quote, True) for text, quote in zip(POINTS, SOURCES[1:], strict=True)
    ]
    for other, cause in ((rows.queued(user), "status is queued"), (rows.finished(user), "the writer wrote")):
        refusal = api.get(f"/api/v1/summaries/{other.id}/points")
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (409, True)
