import pytest
from django.urls import reverse
from playwright.sync_api import expect

from summaries.services.tokens import create_token
from tests.browser.session import session_cookie
from tests.site import rows
from tests.site.test_exports import BRIDGE, CONTENT, RESULT

CITATION = f"[2] Pasted text.txt, page 7: “{BRIDGE}”"


@pytest.fixture
def prepared(live_server, client, user):
    """Comes before `page`, whose event loop bars database calls."""
    summary = rows.finished(user, CONTENT, RESULT, title="Flood report")
    return {
        "cookie": session_cookie(client, live_server.url),
        "result": live_server.url + reverse("result", args=[summary.id]),
        "token": create_token(user, "Test"),
    }


def test_copying_and_printing_keep_the_citations(prepared, page):
    page.context.add_cookies([prepared["cookie"]])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(prepared["result"])
    main, extractive = page.locator(".export").all()
    page.evaluate("() => { window.clipboard = navigator.clipboard }")

    def copy(menu):
        menu.get_by_text("Export", exact=True).press("Enter")
        menu.get_by_role("button", name="Copy with citations").press("Enter")
        expect(menu.get_by_role("status")).to_contain_text("Copied")
        return page.evaluate("clipboard.readText()")

    assert CITATION in copy(main)
    page.evaluate("() => { delete Navigator.prototype.clipboard }")
    assert "The bridge held" not in copy(extractive)

    page.evaluate("() => { document.execCommand = () => false }")
    main.get_by_role("button", name="Copy with citations").click()
    expect(main.get_by_role("textbox")).to_be_focused()

    expect(main.locator(".printed")).to_be_hidden()
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert f"page 7: {BRIDGE}" in printed
    assert "History" not in printed


def test_the_api_reference_works_under_a_strict_policy(prepared, live_server, page):
    def add_policy(route):
        response = route.fetch()
        route.fulfill(
            response=response, headers=response.headers | {"content-security-policy": "default-src 'self'"}
        )

    complaints = []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.route("**/api/v1/docs", add_policy)
    page.goto(f"{live_server.url}/api/v1/docs")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(prepared["token"])
    page.locator(".modal-ux input").press("Enter")
    page.locator(".close-modal").click()
    page.get_by_text("List Methods").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("pseudo-title")
    assert complaints == []
