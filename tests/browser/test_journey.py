import pytest
from playwright.sync_api import expect

from summaries.samples import SAMPLE
from tests.live_site import LiveSite

WORKER_MILLISECONDS = 180_000


@pytest.fixture
def running_site(tmp_path):
    """With the smallest chat model, so that the default path runs."""
    with LiveSite(tmp_path, SUMMARIZER_REWRITER="HuggingFaceTB/SmolLM2-135M-Instruct") as site:
        yield site


def test_from_the_setup_link_to_a_marked_source_and_history(page, running_site):
    page.goto(running_site.setup_url)
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password", exact=True).fill("river meadow wall")
    page.get_by_label("Password again").fill("river meadow wall")
    page.get_by_role("button", name="Create account").click()

    page.get_by_label("Choose files").set_input_files(SAMPLE)
    page.locator("#options > summary").click()
    page.get_by_role("spinbutton", name="Length").fill("60")
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator("#summaries:not([hx-get])")).to_be_visible(timeout=WORKER_MILLISECONDS)
    expect(page.locator("#announcement")).to_have_text("The summary is ready.")
    title = SAMPLE.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ")
    expect(page.get_by_role("heading", level=1)).to_have_text(title)

    marks = page.locator("#source mark")
    sentence = page.get_by_role("region", name="Extractive").locator(".sentence").last
    sentence.click()
    expect(marks).to_have_text([sentence.inner_text()])
    expect(marks).to_be_in_viewport()

    sentence = page.get_by_role("region", name="Abstractive").locator(".sentence").first
    sentence.press("Enter")
    expect(page.locator("[aria-pressed=true]")).to_have_id(sentence.get_attribute("id"))
    expect(marks.first).to_be_in_viewport()
    opening = sentence.inner_text()

    page.get_by_role("link", name="History").click()
    entry = page.locator("#history > li")
    expect(entry).to_contain_text("Done")
    expect(entry).to_contain_text(opening[:40])
    page.get_by_role("link", name=title).click()
    expect(page.get_by_role("region", name="Abstractive")).to_contain_text(opening)
