"""The PDF's own page beside a summary."""

import pytest
from django.core.files.base import ContentFile
from playwright.sync_api import expect

from summaries.core.summary import Summary
from tests.browser.session import session_cookie
from tests.reading.pdf_maker import lines, make_pdf
from tests.site import rows
from workers.readers import read_file

CITED = "The tenant pays for all repairs."


@pytest.fixture
def site(live_server, client, user, tmp_path):
    steps = [lines(f"Clause {at} is about the garden.", y=80 + 25 * at) for at in range(24)]
    pdf = make_pdf(tmp_path / "lease.pdf", [*steps, lines(CITED, y=700)])
    content = read_file(pdf, pdf.name)
    summary = rows.finished(user, content, Summary((rows.copied(content, CITED),)))
    document = rows.update(summary.documents.get(), file_name=pdf.name)
    document.file.save(pdf.name, ContentFile(pdf.read_bytes()))
    return f"{live_server.url}/summaries/{summary.id}/", session_cookie(client, live_server.url)


def test_a_phone_switches_to_the_page_and_zooms_without_scrolling(site, page):
    page.context.add_cookies([site[1]])
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(site[0])
    page.locator(".sentence").first.click()
    switch, canvas = page.locator("#page-toggle"), page.locator("#page-view canvas")
    expect(switch).to_be_in_viewport()
    switch.click()
    expect(canvas).to_be_in_viewport()
    expect(switch).to_be_in_viewport()
    width = canvas.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert canvas.bounding_box()["width"] == pytest.approx(1.5 * width, abs=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
