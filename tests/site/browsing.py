"""The test client, made to send a page's forms as a browser without JavaScript does."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.site import rows


def browser_of(user=None, cookies=None):
    browser = Client(enforce_csrf_checks=True, headers={"Accept": "text/html"})
    if user:
        browser.force_login(user)
    if cookies:
        browser.cookies = deepcopy(cookies)
    return browser


@dataclass
class Filled:
    address: str
    fields: dict[str, Any]

    def send(self, browser, **options):
        """A field of bytes is a file."""
        files = {k: SimpleUploadedFile("a.txt", v) for k, v in self.fields.items() if isinstance(v, bytes)}
        return browser.post(self.address, self.fields | files, **options)


def filled(page, button, **typed):
    """The form of the last button whose text starts so."""
    pressed = rows.html_of(page).xpath("//button[starts-with(normalize-space(), $text)]", text=button)[-1]
    form, fields = next(pressed.iterancestors("form")), {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append(value)
    if pressed.get("name"):
        fields[pressed.get("name")] = [pressed.get("value", "")]
    return Filled(form.get("action") or page.wsgi_request.get_full_path(), fields | typed)
