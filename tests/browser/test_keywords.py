"""A real worker finds the keywords, and the page marks them."""

from playwright.sync_api import expect

from summaries.samples import SAMPLE
from tests.browser.test_accessibility import faults_of

WORKER_MILLISECONDS = 180_000


def add_sample():
    from django.contrib.auth.models import User

    from summaries.services.documents import add_text

    # The emoji is two units long in a browser and one in Python.
    text = SAMPLE.read_text(encoding="utf-8").replace("# ", "# 🌊 ", 1)
    # The tests' rewriter is no chat model, so only a short sentence can be the title.
    text = text.replace("\n\n", "\n\nHarrowmere will build flood meadows beside its river. ", 1)
    return add_text(User.objects.create_superuser("owner", password="river meadow wall"), text).pk


def test_keywords_topics_and_the_title_lead_to_the_text(page, running_site):
    page.goto(f"{running_site.url}/documents/{running_site.call(add_sample)}/")
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill("river meadow wall")
    page.get_by_role("button", name="Log in").click()
    keyword = page.locator("#keywords").get_by_role("button", name="council").first
    expect(keyword).to_be_visible(timeout=WORKER_MILLISECONDS)
    marks, place = page.locator("#source mark"), page.locator("#locator-place")

    keyword.press("Enter")
    name, count = keyword.get_attribute("data-name"), int(keyword.get_attribute("data-count"))
    assert [text.lower().removesuffix("s") for text in marks.all_inner_texts()] == [name.lower()] * count
    page.keyboard.press("ArrowLeft")
    expect(place).to_have_text(f"{name}: {count} of {count}")
    expect(marks.last).to_be_in_viewport()
    page.get_by_role("button", name="Next", exact=True).click()
    expect(marks.first).to_have_class("current")
    assert faults_of(page, "a chosen keyword") == []
    page.keyboard.press("Escape")
    expect(marks).to_have_count(0)
    expect(keyword).to_be_focused()

    page.get_by_text("Topics", exact=True).click()
    topic = page.locator("#topics button").first
    topic.click()
    expect(marks).to_have_count(int(topic.get_attribute("data-count")))

    offered = page.locator(".quoted.title")
    title = offered.text_content()
    offered.click()
    expect(marks).to_contain_text(title.split()[-1])
    page.get_by_role("button", name="Use as title").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(page.locator("#analysis")).to_contain_text("In use")
