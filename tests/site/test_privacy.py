"""What the browser is allowed to run, and what the log is allowed to hold."""

import logging
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from summaries.models import Document
from summaries.services import links
from summaries.services.accounts import setup_path
from tests.site import rows

SECRET = "otters"


@pytest.fixture
def log():
    """What the site's own handler writes."""
    (handler,) = (handler for handler in logging.root.handlers if handler.name == "stderr")
    stream = handler.setStream(written := StringIO())
    yield written.getvalue
    handler.setStream(stream)


@pytest.mark.parametrize(
    "path", ["/", "/login/", "/nowhere/", "/healthz", "/api/v1/docs", "/static/summaries/icon.svg"]
)
def test_every_kind_of_response_has_the_policy(path, client):
    policy = dict(part.split(" ", 1) for part in client.get(path)["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["base-uri"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}


@pytest.mark.parametrize("name", ["page.html", "page.pdf"])
def test_uploaded_html_is_never_served_as_a_page(name, client):
    file = SimpleUploadedFile(name, b"<!doctype html><h1 id=uploaded>Minutes</h1>", "text/html")
    client.post("/", {"file": file, "words": 50, "method": "lead"})
    document = Document.objects.get()
    for route in ("original", "download"):
        response = client.get(reverse(route, args=[document.id]), follow=True)
        assert response["Content-Type"] == "application/octet-stream"
        assert response["Content-Disposition"].startswith("attachment")
        assert response["X-Content-Type-Options"] == "nosniff"


def test_a_bug_is_logged_without_text_search_or_link(client, user, log, monkeypatch):
    def fail(*args, **more):
        try:
            raise KeyError(rows.PARAGRAPHS[-1])
        except KeyError as error:
            raise ValueError(rows.PARAGRAPHS[-1]) from error

    paths = [links.invite("A guest"), setup_path()]
    for name in ("selectors.history", "services.links.find", "services.accounts.is_setup_token"):
        monkeypatch.setattr(f"summaries.{name}", fail)
    client.raise_request_exception = False
    for path in [*paths, f"/history/?query={SECRET}"]:
        response = client.get(path)
        assert (response.status_code, "Content-Security-Policy" in response) == (500, True)
    assert log().count("\nValueError\n") == log().count("\nKeyError\n") == 3
    assert "in fail" in log()
    for secret in (SECRET, *(path.split("/")[-2] for path in paths)):
        assert secret not in log()


def test_a_refused_form_is_logged_without_search_or_link(log):
    link = links.invite("A guest")
    referer = {"Referer": f"https://localhost:1/history/?query={SECRET}"}
    assert Client(enforce_csrf_checks=True).post(link, secure=True, headers=referer).status_code == 403
    assert "Referer checking failed" in log()
    assert SECRET not in log()
    assert link.split("/")[-2] not in log()


def test_a_password_typed_as_a_name_is_not_logged(visitor, log):
    visitor.post("/login/", {"username": SECRET, "password": SECRET})
    assert "login failure" in log()
    assert SECRET not in log()
