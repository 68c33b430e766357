import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture
def chromium_path():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("There is no Chromium on PATH.")
    return path


@pytest.fixture
def user(live_server, client, django_user_model, settings, tmp_path, monkeypatch):
    """Logged in, on a site with no broker."""
    monkeypatch.setattr("summaries.jobs.broker.send", lambda job: None)
    settings.MEDIA_ROOT = tmp_path
    user = django_user_model.objects.create_user("reader")
    client.force_login(user)
    return user


@pytest.fixture
def page(chromium_path):
    """Fails the test on a script error or a request to another host."""
    # Not shared between tests: Django refuses database calls while Playwright's event loop exists.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path)
        page = browser.new_page(viewport={"width": 1400, "height": 800})
        errors, urls = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: urls.append(request.url))
        yield page
        browser.close()
    assert errors == []
    assert [url for url in urls if not url.startswith(("http://127.0.0.1:", "http://localhost:"))] == []
