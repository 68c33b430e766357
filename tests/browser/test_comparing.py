"""The comparison's flows. Results are built by hand, so that every link is known."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from playwright.sync_api import expect

from summaries.core import summary as core
from summaries.core.document import BlockKind, PageStart
from summaries.models import Status, Summary
from tests.browser.session import session_cookie
from tests.site import rows

RIVER, BRIDGE, OTTERS = "😀 The river rose overnight.", "The bridge stayed open.", "Otters were seen."
BLOCKS = [
    ("Flood", BlockKind.HEADING),
    RIVER,
    *["Nothing to see in this paragraph."] * 40,
    BRIDGE,
    ("Wildlife", BlockKind.HEADING),
    OTTERS,
]
CONTENT = rows.document_of(*BLOCKS, pages=[PageStart(0, 1), PageStart(200, 9)])
RESULT = core.Summary(
    (rows.rewritten(CONTENT, "The bridge remained open.", BRIDGE),),
    extractive=(rows.copied(CONTENT, RIVER), rows.copied(CONTENT, BRIDGE)),
)


@pytest.fixture
def site(live_server, client, user):
    summary = rows.finished(user, CONTENT, RESULT)
    rows.update(summary.documents.get(), file_name="flood.pdf")
    cookie = session_cookie(client, live_server.url)
    return f"{live_server.url}/summaries/{summary.id}/", cookie


@pytest.fixture
def comparison(site, page):
    page.context.add_cookies([site[1]])
    page.goto(site[0])
    return page


def as_worker(**fields):
    """In a thread, since Django refuses database calls beside Playwright's event loop."""

    def write():
        Summary.objects.filter(method="lead").update(**fields)
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(write).result()


@pytest.mark.parametrize("width", [1400, 375])
def test_links_lead_both_ways_and_outlive_a_reload(comparison, width):
    page = comparison
    page.set_viewport_size({"width": width, "height": 700})
    marks, place = page.locator("#source mark"), page.locator("#locator-place")

    page.get_by_role("button", name="The bridge remained").click()
    page.reload()
    if width > 375:
        expect(page.locator("#page-view")).to_contain_text("This page could not be drawn")  # it is no PDF
        page.get_by_role("button", name="Show the text").click()
    expect(marks).to_have_text([BRIDGE])
    expect(marks).to_be_in_viewport()
    expect(page.locator(".difference del")).to_have_text("stayed")
    expect(page.locator(".difference ins")).to_be_visible()
    assert page.locator("#locator-original").get_attribute("href").endswith("/view/#page=9")

    page.locator("#source").get_by_role("button", name=BRIDGE).press("Enter")
    expect(place).to_have_text("Used by A and B, page 9")
    expect(page.locator(".sentence.uses")).to_have_count(2)
    expect(page.get_by_role("button", name="A, sentence 1")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".sentence[aria-pressed=true]")).to_be_focused()
    expect(page.locator(".sentence[aria-pressed=true]")).to_be_in_viewport()

    page.get_by_text("1 part of the source").click()
    page.get_by_role("button", name="Wildlife").click()
    expect(page.get_by_text(OTTERS)).to_be_in_viewport()
    page.get_by_text(OTTERS).click(position={"x": 20, "y": 10})
    page.reload()
    expect(place).to_have_text("No summary here uses this sentence")
    expect(marks).to_have_text([OTTERS])
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_column_is_added_cancelled_retried_scored_and_removed(comparison):
    page = comparison
    page.get_by_role("button", name="Add a summary").click()
    page.get_by_label("Style").select_option("brief")
    expect(page.get_by_label("Length")).to_have_value("200")
    page.get_by_label("Style").select_option("summary")
    page.get_by_label("Method").select_option("lead")
    page.get_by_role("button", name="Summarize").click()
    added = page.get_by_role("region", name="C Opening sentences")
    added.get_by_role("button", name="Cancel").click()
    added.get_by_role("button", name="Try again").click()
    expect(added).to_contain_text("Waiting for a worker")

    rewrite = page.get_by_role("button", name="The bridge remained")
    rewrite.press("Enter")
    as_worker(status=Status.SUCCEEDED, result=core.Summary((rows.copied(CONTENT, OTTERS),)).to_dict())
    expect(added).to_contain_text(OTTERS)
    expect(page.locator(".used").last).to_have_attribute("data-letters", "C")
    expect(page.locator("#source mark")).to_have_text([BRIDGE])
    expect(rewrite).to_be_focused()

    page.get_by_text("Compare with your own summary").click()
    page.get_by_role("button", name="Score against a reference").click()
    page.get_by_label("Reference summary").fill(OTTERS)
    page.get_by_role("button", name="Score", exact=True).click()
    expect(page.locator(".scores tr").last.locator("td")).to_have_text(["100.0"] * 3, timeout=30_000)
    assert "Otters" not in page.url
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Remove column A").click()
    expect(page.locator(".column h2")).to_have_text(["A Key sentences", "B Opening sentences"])
