"""What forms.js adds to the server's own care of forms."""

import pytest
from django.contrib.auth.models import User
from django.utils import timezone
from playwright.sync_api import expect

from summaries.models import Identity, OwnStyle
from summaries.services import collections
from tests.browser.session import as_a_worker, session_cookie
from tests.provider import running_provider
from tests.site import rows

FILES = [{"name": f"{name}.txt", "mimeType": "text/plain", "buffer": name.encode()} for name in ("a", "b")]


@pytest.fixture
def site(live_server, client, django_user_model, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("summaries.jobs.broker.send", lambda job: None)
    settings.MEDIA_ROOT = tmp_path
    client.force_login(user := django_user_model.objects.create_user("reader", password="a pass phrase"))
    collections.create(user, "Floods", [rows.finished(user, title="Report").documents.get()])
    return session_cookie(client, live_server.url)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def log_in(page):
    page.get_by_label("Username").fill("reader")
    page.get_by_label("Password").fill("a pass phrase")
    press(page, "Log in")


def test_a_new_style_joins_the_open_form_and_a_reload_keeps_the_form(site, page):
    page.context.add_cookies([site])
    page.goto(site["url"])
    page.get_by_label("Or paste text").fill("The river rose.")
    page.locator("#options > summary").click()
    page.get_by_label("Focus").fill("otters")
    page.get_by_role("radio", name="Brief").press("Space")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="make your own").click()
    opened.value.get_by_label("Name").fill("Incident")
    opened.value.get_by_label("Headings").fill("Cause: what went wrong")
    press(opened.value, "Save")
    expect(opened.value.get_by_text("Saved “Incident”.")).to_be_visible()
    opened.value.close()
    page.evaluate("dispatchEvent(new Event('focus'))")  # under Playwright, no tab ever loses it
    expect(page.get_by_role("radio", name="Incident")).to_be_attached()
    expect(page.get_by_role("radio", name="Brief")).to_be_checked()
    page.get_by_role("radio", name="Incident").press("Space")
    as_a_worker(lambda: OwnStyle.objects.update(name="Incident report"))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("radio", name="Incident report")).to_be_checked()

    page.reload()
    expect(page.get_by_label("Or paste text")).to_have_value("The river rose.")
    expect(page.get_by_label("Focus")).to_have_value("otters")
    expect(page.get_by_role("radio", name="Incident")).to_be_checked()
    page.get_by_role("link", name="New summary").click()
    page.wait_for_load_state()
    expect(page.get_by_label("Or paste text")).to_be_empty()
    assert "river" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_refused_form_shows_its_error_and_outlasts_a_reload(site, page):
    page.context.add_cookies([site])
    page.set_viewport_size({"width": 390, "height": 600})
    page.goto(site["url"])
    page.get_by_label("Choose files").set_input_files(FILES[:1])
    page.locator("#options > summary").click()
    page.get_by_label("Focus").fill("otters")
    length = page.get_by_role("spinbutton", name="Length")
    length.fill("99999")
    page.locator("#options > summary").click()
    press(page, "Summarize")
    expect(length).to_be_focused()
    length.evaluate("field => field.removeAttribute('max')")
    press(page, "Summarize")
    expect(page.locator(".errorlist")).to_be_in_viewport()
    page.reload()
    expect(page.get_by_label("Focus")).to_have_value("otters")
    expect(page.locator("#file-name")).to_have_text("a.txt")
    length.fill("50")
    press(page, "Summarize")
    page.wait_for_url("**/summaries/*/")


def test_choices_outlast_another_form_and_back_works_after_a_deletion(site, page):
    page.context.add_cookies([site])
    page.goto(f"{site['url']}/collections/")
    page.get_by_role("link", name="Floods").click()
    page.get_by_label("Focus").fill("otters")
    page.get_by_role("radio", name="Brief").press("Space")
    page.get_by_label("Ask a question").fill("?")
    press(page, "Ask")
    expect(page.get_by_text("The question is empty.")).to_be_visible()
    expect(page.get_by_label("Ask a question")).to_have_value("?")
    expect(page.get_by_label("Focus")).to_have_value("otters")
    expect(page.get_by_role("radio", name="Brief")).to_be_checked()
    assert "otters" not in page.evaluate("JSON.stringify(sessionStorage)")

    page.goto(f"{site['url']}/history/")
    page.set_viewport_size({"width": 375, "height": 800})
    box, button = (page.locator(f".query {part}").bounding_box() for part in ("input", "button"))
    assert (box["y"], box["height"]) == (button["y"], button["height"])
    page.get_by_label("Tick Report").check()
    press(page, "Delete…")
    page.get_by_role("link", name="Keep everything").click()
    expect(page.get_by_text("1 ticked")).to_be_visible()
    press(page, "Delete…")
    press(page, "Delete for good")
    page.wait_for_url("**/history/")
    page.go_back()
    expect(page.get_by_text("No summaries yet")).to_be_visible()


def test_typed_text_outlasts_the_login_but_not_a_log_out(site, page, settings):
    settings.AXES_FAILURE_LIMIT = 1
    page.context.add_cookies([site])
    page.goto(f"{site['url']}/collections/")
    page.get_by_role("link", name="Floods").click()
    page.get_by_label("Focus").fill("otters")
    page.get_by_label("Ask a question").fill("Why?")
    page.context.clear_cookies()
    press(page, "Ask")
    page.get_by_label("Username").fill("locked out")
    page.get_by_label("Password").fill("wrong")
    press(page, "Log in")
    page.get_by_role("link", name="Back to logging in").click()
    page.reload()
    log_in(page)
    expect(page.get_by_text("What you typed is still here")).to_be_visible()
    expect(page.get_by_label("Ask a question")).to_have_value("Why?")
    expect(page.get_by_label("Focus")).to_have_value("otters")

    page.goto(f"{site['url']}/history/")
    page.get_by_role("link", name="Report").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Sentence 1", exact=True).fill("My own words.")
    page.context.clear_cookies()
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    log_in(page)
    expect(page.get_by_label("Sentence 1", exact=True)).to_have_value("My own words.")
    press(page, "Save version")
    expect(page.get_by_text("Saved “Version 1”.")).to_be_visible()

    page.goto(site["url"])
    page.get_by_label("Or paste text").fill("The river rose.")
    page.locator("#options > summary").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="make your own").click()
    press(opened.value, "Log out")
    expect(page.get_by_label("Or paste text")).to_be_empty()
    page.get_by_label("Or paste text").fill("Typed afterwards.")
    press(page, "Summarize")
    expect(page.get_by_role("alert")).to_contain_text("You were logged out.")
    log_in(opened.value)
    opened.value.wait_for_url(lambda url: "login" not in url)
    page.reload()
    expect(page.get_by_label("Or paste text")).to_have_value("Typed afterwards.")
    assert "river" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_a_double_click_shows_one_token_and_files_outlast_the_login(site, page):
    page.context.add_cookies([site])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site['url']}/account/")
    page.get_by_label("Name").fill("Script")
    page.get_by_role("button", name="Make a token").evaluate("button => [button.click(), button.click()]")
    press(page, "Copy")
    expect(page.get_by_text("Copied.")).to_be_visible()
    expect(page.locator("#new-token")).to_have_value(page.evaluate("navigator.clipboard.readText()"))
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)

    page.goto(site["url"])
    page.get_by_label("Choose files").set_input_files(FILES)
    page.locator("#options > summary").click()
    page.get_by_role("spinbutton", name="Length").evaluate("field => field.removeAttribute('max')")
    page.get_by_role("spinbutton", name="Length").fill("99999")
    press(page, "Summarize")
    expect(page.get_by_role("alert")).to_contain_text("words")
    expect(page.locator("#file-name")).to_have_text("2 files")

    page.goto(site["url"])
    page.context.clear_cookies()
    for files in (FILES[:1], FILES):
        page.get_by_label("Choose files").set_input_files(files)
        press(page, "Summarize")
        expect(page.get_by_role("alert")).to_contain_text("You were logged out.")
    page.context.add_cookies([site])
    press(page, "Send these again")
    page.wait_for_url("**/uploads/*/")
    expect(page.locator("#batch h2")).to_have_text(["a.txt", "b.txt"])


@pytest.fixture
def provider(site, settings, tmp_path):
    with running_provider(tmp_path, site["url"]) as (_, settings.SIGN_ON):
        fields = {"issuer": settings.SIGN_ON.issuer, "subject": "1", "signed_in_at": timezone.now()}
        Identity.objects.create(user=User.objects.get(), **fields)
        yield


def test_typed_text_outlasts_a_provider_s_redirect(site, provider, page):
    page.context.add_cookies([site])
    page.goto(site["url"])
    page.get_by_label("Or paste text").fill("The river rose.")
    page.context.clear_cookies()
    page.reload()
    press(page, "Use single sign-on")
    page.locator("input[name=subject]").fill("1")
    press(page, "Authorize")
    expect(page.get_by_label("Or paste text")).to_have_value("The river rose.")
