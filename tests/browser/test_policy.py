"""The content security policy where the browser or a library draws the page. Ours are in the axe test."""

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from reportlab.pdfgen.canvas import Canvas

from summaries.services.documents import add_file
from summaries.services.tokens import create_token
from tests.browser.policy import watch_policy
from tests.browser.session import session_cookie


@pytest.fixture
def prepared(live_server, client, django_user_model, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("summaries.jobs.broker.send", lambda job: None)
    settings.MEDIA_ROOT = tmp_path
    client.force_login(user := django_user_model.objects.create_user("reader"))
    canvas = Canvas(None)
    canvas.drawString(72, 720, "The river rose overnight.")
    document = add_file(user, ContentFile(canvas.getpdfdata(), name="report.pdf"))
    cookie = session_cookie(client, live_server.url)
    return cookie, reverse("original", args=[document.id]), create_token(user, "Reference")


def test_a_request_can_be_tried_from_the_api_reference(prepared, live_server, page):
    violations = watch_policy(page)
    page.goto(live_server.url + reverse("api:openapi-view"))
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".modal-ux input").fill(prepared[2])
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.get_by_text("Add Document").click()
    page.get_by_text("List Methods").click()
    page.locator(".opblock-get").get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text("pseudo-title").first.wait_for()
    assert violations == []


def test_a_pdf_opens_in_the_viewer(prepared, live_server, page):
    cookie, path, _ = prepared
    # A page of its own, since the viewer loads chrome:// addresses, which `page` would take for another host.
    viewer = page.context.browser.new_page()
    violations = watch_policy(viewer)
    viewer.context.add_cookies([cookie])
    with viewer.expect_event(
        "framenavigated", lambda frame: frame.url.startswith("chrome-extension:")
    ) as event:
        viewer.goto(live_server.url + path)
    # Asked for again, because Chromium rewrites the header of a PDF that it shows.
    assert "default-src 'none'" in viewer.request.get(viewer.url).headers["content-security-policy"]
    event.value.locator("#pagelength").get_by_text("1").wait_for()
    assert violations == []
