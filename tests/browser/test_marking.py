"""Spans that a model cannot be relied on to produce, in a result built by hand."""

import pytest
from playwright.sync_api import expect

from summaries.core.document import BlockKind, PageStart
from summaries.core.summary import Summary
from tests.browser.session import session_cookie
from tests.site import rows

FILLER = ["Nothing to see in this paragraph."] * 60
BLOCKS = [
    "😀😀 Rain 𠀀 fell on <b> and & all night.",
    *FILLER,
    ("a | b\nc | d", BlockKind.TABLE),
    "The end came.",
]
TURN = rows.document_of(*BLOCKS).text.index("came")
CONTENT = rows.document_of(*BLOCKS, pages=[PageStart(0, 1), PageStart(100, 6), PageStart(TURN, 7)])
SENTENCES = (
    rows.rewritten(CONTENT, "Overlapping.", "end came.", "𠀀 fell on", "on <b> and", "fell"),
    rows.rewritten(CONTENT, "In a table.", "b\nc"),
    rows.rewritten(CONTENT, "So the end came.", "Rain", "The end came."),
)


@pytest.fixture
def result_url(live_server, client, user):
    return f"{live_server.url}/summaries/{rows.finished(user, CONTENT, Summary(SENTENCES)).id}/"


@pytest.mark.parametrize("width", [1400, 375])
def test_spans_are_marked_exactly_and_stepped_through(result_url, client, page, width):
    page.context.add_cookies([session_cookie(client, result_url.split("/summaries")[0])])
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(result_url)
    marks, place = page.locator("#source mark"), page.locator("#locator-place")

    page.get_by_role("button", name="Overlapping.").press("Enter")
    assert marks.all_text_contents() == ["𠀀 fell on <b> and", "end ", "came."]
    expect(place).to_have_text("Passage 1 of 2, page 1")
    expect(marks.first).to_be_in_viewport()
    page.get_by_role("button", name="Next passage").click()
    expect(place).to_have_text("Passage 2 of 2, pages 6–7")
    expect(marks.last).to_be_in_viewport()

    page.get_by_role("button", name="So the end came.").press("Enter")
    expect(place).to_contain_text("Passage 2 of 2")  # which gave it most words

    page.get_by_role("button", name="In a table.").click()
    assert marks.all_text_contents() == ["b", "\n", "c"]
    page.keyboard.press("Escape")
    expect(marks).to_have_count(0)
    expect(page.get_by_role("button", name="In a table.")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == width
