import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from summaries.core.summary import Summary
from summaries.models import Summary as SummaryRow
from tests.browser.session import session_cookie
from tests.site import rows

RIVER, BRIDGE, OTTERS = rows.PARAGRAPHS
CONTENT = rows.document_of(RIVER, BRIDGE, *[f"Filler number {n}." for n in range(50)], OTTERS)
SENTENCES = (
    rows.rewritten(CONTENT, "It rose.", RIVER),
    rows.copied(CONTENT, BRIDGE),
    rows.copied(CONTENT, "Filler number 3."),
)


@pytest.fixture
def edit_url(live_server, client, user):
    return f"{live_server.url}/summaries/{rows.finished(user, CONTENT, Summary(SENTENCES)).id}/edit/"


def test_a_summary_is_made_mine(edit_url, client, settings, page):
    session = session_cookie(client, edit_url.split("/summaries")[0])
    page.context.add_cookies([session])
    page.goto(edit_url)
    row, count, problem = (
        page.locator("#rows > li").nth,
        page.locator("#word-count"),
        page.locator("#problem"),
    )
    save = page.get_by_role("button", name="Save version")
    expect(count).to_have_text("9 words")

    row(2).get_by_label("Keep").uncheck()
    page.get_by_role("button", name="Swap for its source").click()
    expect(page.get_by_label("Sentence 2")).to_have_value(RIVER)
    expect(count).to_have_text("8 words")

    page.get_by_role("button", name="Later").click()
    expect(page.locator("#found-count")).to_have_text("21 to 40 of 53 sentences")
    page.get_by_label("Go to").select_option(label=RIVER)
    expect(page.locator("[data-offers]").first).to_contain_text("In your version")
    page.get_by_label("Search").fill("otters")
    expect(page.locator("[data-offers]")).to_have_count(1)
    page.get_by_role("button", name="Add", exact=True).click()
    row(4).get_by_label("Move up").focus()
    for _ in range(4):
        page.keyboard.press("Enter")
    expect(page.get_by_label("Sentence 1")).to_have_value(OTTERS)

    page.get_by_label("Sentence 4").fill("The <b>bridge</b> 没有关闭。")
    expect(row(3).get_by_text("Edited, unchecked")).to_be_visible()
    expect(count).to_have_text("15 words")

    page.get_by_label("Name").fill(" ")
    save.click()
    expect(problem).to_contain_text("Give the version a name.")
    page.get_by_label("Name").fill("Brief")
    page.context.clear_cookies(name=session["name"])
    save.click()
    expect(problem).to_contain_text("You were logged out.")
    new_token = session | {"name": settings.CSRF_COOKIE_NAME, "value": "n" * 32}  # as a new login gives
    page.context.add_cookies([session, new_token])
    save.click()

    page.wait_for_url(re.compile(r"show=v\."))
    edited = page.get_by_role("region", name="Brief").locator(".sentence").last
    expect(edited).to_contain_text("The <b>bridge</b> 没有关闭。")
    edited.click()
    expect(page.locator(".evidence:visible")).to_contain_text("Edited, unchecked")
    page.goto(edit_url)
    page.get_by_role("link", name="Edit Brief").click()
    expect(count).to_have_text("15 words")
    assert page.locator("#rows textarea").all_text_contents() == [
        OTTERS,
        RIVER,
        "The <b>bridge</b> 没有关闭。",
    ]

    page.get_by_role("link", name="Delete Brief").click()
    page.get_by_role("button", name="Delete version").click()
    expect(page.get_by_text("Deleted “Brief”.")).to_be_visible()


def test_add_gives_the_source_s_words_after_an_edit_of_them(edit_url, client, page):
    page.context.add_cookies([session_cookie(client, edit_url.split("/summaries")[0])])
    page.goto(edit_url)
    page.get_by_label("Sentence 2").fill("The bridge shut.")
    page.locator("[data-offers]", has_text=BRIDGE).get_by_role("button", name="Add").click()
    expect(page.get_by_label("Sentence 4")).to_have_value(BRIDGE)
    page.get_by_role("button", name="Save version").click()
    expect(page.locator("[data-letter=B] .sentence").last).to_have_text(BRIDGE)


@pytest.fixture
def headed(edit_url):
    pairs = zip(SENTENCES, ("Decided", "Decided", "Deadlines"), strict=True)
    sentences = tuple(replace(one, aspect=name) for one, name in pairs)
    result = Summary(sentences, headings=("Decided", "Cost", "Deadlines"), not_found=("Cost",))
    SummaryRow.objects.update(result=result.to_dict())


def test_rows_stay_together_under_the_heading_that_each_shows(edit_url, headed, client, page):
    page.context.add_cookies([session_cookie(client, edit_url.split("/summaries")[0])])
    page.goto(edit_url)
    row, headings = page.locator("#rows > li").nth, page.locator("#rows .aspect:visible")

    page.locator("[data-offers]", has_text="number 7.").get_by_role("button", name="Add").click()
    expect(headings).to_have_text(["Decided", "Deadlines", "Other points"])
    row(3).get_by_label("Heading").select_option("Cost")
    expect(row(2).get_by_label("Heading")).to_be_focused()
    row(1).get_by_label("Move down").click()
    expect(row(1).get_by_label("Heading")).to_have_value("Cost")
    row(0).get_by_label("Heading").select_option("Deadlines")
    row(3).get_by_role("button", name="Swap for its source").click()
    expect(headings).to_have_text(["Cost", "Deadlines"])

    page.get_by_role("button", name="Save version").click()
    expect(page.locator("[data-letter=B] .aspect")).to_have_text(["Cost", "Deadlines"])
    expect(page.locator("[data-letter=B] .sentence")).to_have_text(
        [BRIDGE, "Filler number 7.", "Filler number 3.", RIVER]
    )
