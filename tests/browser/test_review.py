import re

import pytest
from playwright.sync_api import expect

from tests.browser.session import session_cookie
from tests.site import threads
from tests.site.threads import BAND, COST, DOUBTED, PAY, SURE


@pytest.fixture
def urls(live_server, client, user):
    return [f"{live_server.url}/summaries/{make(user).id}/" for make in (threads.written, threads.in_points)]


def test_a_summary_is_reviewed_by_keyboard(urls, live_server, client, page):
    page.context.add_cookies([session_cookie(client, live_server.url)])
    page.goto(urls[0])
    page.get_by_role("link", name="Review").click()
    written = page.locator(".written:visible")
    expect(written).to_have_text(DOUBTED.text)
    page.keyboard.press("s")
    expect(written).to_have_text(SURE.text)
    page.keyboard.press("r")
    expect(page.locator("#rows li:has(.keep:checked) > textarea")).to_have_text([COST, BAND])

    for key in "bbke":  # both decisions are changed
        page.keyboard.press(key)
    page.keyboard.press("Control+a")
    page.keyboard.type("Ann books a hall.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Save as reviewed by reader")).to_be_focused()
    page.keyboard.press("Enter")

    page.wait_for_url(re.compile(r"show=v\."))
    version = page.locator("[data-letter=B]")
    expect(version.locator(".sentence")).to_have_text(["Ann books a hall.", DOUBTED.text, BAND])
    expect(version).to_contain_text("Reviewed by reader on")
    expect(version.locator(".doubt")).to_have_count(0)
    expect(page.locator("[data-letter=A] .doubt")).to_be_visible()


def test_a_point_that_loses_its_first_sentence_is_still_a_point(urls, live_server, client, page):
    page.context.add_cookies([session_cookie(client, live_server.url)])
    page.goto(f"{urls[1]}edit/")
    row = page.locator("#rows > li").nth
    row(1).get_by_label("Keep").uncheck()
    expect(row(2).get_by_label("New paragraph")).to_be_checked()
    row(1).get_by_label("Keep").check()
    expect(row(2).get_by_label("New paragraph")).not_to_be_checked()
    row(1).get_by_label("Keep").uncheck()
    page.get_by_role("button", name="Save version").click()
    points = page.locator("[data-letter=B] .prose")
    expect(points).to_contain_text([f"Bob Roy: {BAND}", f"Ann Lee: {PAY}"], use_inner_text=True)
