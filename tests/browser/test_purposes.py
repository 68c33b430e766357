"""Styles, questions, keywords, amounts and a PDF's own page, with a real worker and from the keyboard."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from summaries.samples import SAMPLE
from tests.browser.test_accessibility import faults_of
from tests.browser.test_journey import WORKER_MILLISECONDS
from tests.engine.purposes import CONTRACT
from tests.live_site import LiveSite

FEE = "The Customer shall pay a fee of $4,200 each month."
CLAUSES = (
    "This Agreement is made between Alder Freight Ltd and Birch Stores Ltd.",
    "The Supplier shall deliver the goods to the warehouse of the Customer.",
    "This Agreement renews automatically for one year on 1 March 2031.",
    FEE,
    "Either party may terminate this Agreement by giving 60 days of written notice.",
)


@pytest.fixture(scope="module")
def running_site(tmp_path_factory):
    """One for both tests, since its models take long to load."""
    with LiveSite(tmp_path_factory.mktemp("site")) as site:
        site.call(add_owner)
        yield site


def add_owner():
    from django.contrib.auth.models import User

    User.objects.create_superuser("owner", password="river meadow wall")


def contract_pdf():
    canvas = Canvas(file := BytesIO())
    for page in (CLAUSES[:3], CLAUSES[3:]):
        for line, clause in enumerate(page):
            canvas.drawString(60, 700 - 40 * line, clause)
        canvas.showPage()
    canvas.save()
    return {"name": "supply.pdf", "mimeType": "application/pdf", "buffer": file.getvalue()}


def test_a_contract_is_summarized_by_heading_traced_to_its_page_and_asked_about(page, running_site):
    def wait_for_result():
        expect(page.locator("#summaries[data-status=succeeded]")).to_be_visible(timeout=WORKER_MILLISECONDS)

    def ask(question):
        page.get_by_label("Ask a question").fill(question)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text(question)
        wait_for_result()

    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{running_site.url}/styles/")
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill("river meadow wall")
    page.keyboard.press("Enter")
    page.get_by_label("Name").fill("Money")
    page.get_by_label("Headings").fill("Price: fee, payment\nWildlife: otters, herons")
    page.get_by_role("button", name="Save").press("Enter")
    expect(page.get_by_role("heading", name="Money")).to_be_visible()

    page.goto(running_site.url)
    page.locator("[name=text]").fill(CONTRACT)
    page.locator("#options > summary").click()
    page.get_by_role("button", name="Use Contract").press("Enter")
    expect(page.get_by_role("radio", name="Contract")).to_be_checked()
    page.locator("[name=text]").fill("")
    page.get_by_label("Choose files").set_input_files(contract_pdf())
    page.get_by_role("radio", name="Money").press("Space")
    page.get_by_role("spinbutton", name="Length").fill("20")
    page.get_by_role("button", name="Summarize").click()
    wait_for_result()
    expect(page.locator(".aspect")).to_have_text(["Price", "Wildlife"])
    expect(page.locator(".lack")).to_have_text("Not found")
    fee = page.locator(".sentence", has_text=FEE)
    assert fee.bounding_box()["y"] < 400

    fee.press("Enter")
    expect(page.get_by_role("img", name="Page 2, with the passage marked")).to_be_in_viewport()
    assert faults_of(page, "a PDF's page") == []
    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_role("button", name="Show the text").press("Enter")
    expect(page.locator("#source mark")).to_have_text([FEE])

    ask("How much is the monthly fee?")
    expect(page.locator(".column").first.locator(".sentence")).to_have_text([FEE])
    ask("Which river do the otters swim in?")
    expect(page.locator(".unanswered")).to_contain_text("do not say")
    expect(page.locator(".earlier-questions")).to_contain_text("$4,200")

    page.locator(".facts a").first.click()
    expect(page.locator(".questions li")).to_have_count(2)
    page.locator("#mentions summary", has_text="Amounts").press("Enter", timeout=WORKER_MILLISECONDS)
    page.locator("#mentions").get_by_role("button", name="$4,200").press("Enter")
    expect(page.locator("#source mark")).to_have_text(["$4,200"])


def add_sample():
    from django.contrib.auth.models import User

    from summaries.services.documents import add_text

    # The emoji is two units long in a browser and one in Python.
    text = SAMPLE.read_text(encoding="utf-8").replace("# ", "# 🌊 ", 1)
    # The tests' rewriter is no chat model, so only a short sentence can be the title.
    text = text.replace("\n\n", "\n\nHarrowmere will build flood meadows beside its river. ", 1)
    return add_text(User.objects.get(), text).pk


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
