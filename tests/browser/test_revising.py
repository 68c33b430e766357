"""A request under a written summary opens its revision beside it."""

import pytest
from playwright.sync_api import expect

from summaries.models import Status, Summary
from tests.browser.session import as_a_worker, session_cookie
from tests.site.comparisons import address
from tests.site.test_revisions import OLD, finish
from tests.site.written import POINTS, SOURCES, result_of, written


@pytest.fixture
def summary(live_server, client, user):
    return written(user, result_of(sentences=OLD))


def test_a_revision_arrives_beside_its_original_and_leads_to_its_source(summary, live_server, client, page):
    page.context.add_cookies([session_cookie(client, live_server.url)])
    page.goto(live_server.url + address(summary))
    page.get_by_label("What to change in").fill("Add the costs, and leave out the start")
    page.keyboard.press("Enter")
    old, new = page.locator(".column").first, page.locator(".column").last
    expect(new).to_contain_text("Revised summary")

    as_a_worker(lambda: finish(Summary.objects.get(status=Status.QUEUED)))
    expect(new.locator(".sentence ins")).to_have_text(POINTS[0], timeout=15_000)
    expect(old.locator(".sentence del")).to_have_text(POINTS[1])
    new.locator(".sentence ins").click()
    expect(page.locator("#source mark")).to_have_text(SOURCES[1])
