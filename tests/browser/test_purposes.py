"""Styles, questions, amounts and a PDF's own page, with a real worker and from the keyboard."""

from io import BytesIO

from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from tests.browser.test_accessibility import faults_of
from tests.browser.test_journey import WORKER_MILLISECONDS
from tests.engine.purposes import CONTRACT

FEE = "The Customer shall pay a fee of $4,200 each month."
CLAUSES = (
    "This Agreement is made between Alder Freight Ltd and Birch Stores Ltd.",
    "The Supplier shall deliver the goods to the warehouse of the Customer.",
    "This Agreement renews automatically for one year on 1 March 2031.",
    FEE,
    "Either party may terminate this Agreement by giving 60 days of written notice.",
)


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

    running_site.call(add_owner)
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
    page.get_by_role("button", name="Use Contract").press("Enter")
    expect(page.get_by_role("radio", name="Contract")).to_be_checked()
    page.locator("[name=text]").fill("")
    page.get_by_label("Or choose files").set_input_files(contract_pdf())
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
