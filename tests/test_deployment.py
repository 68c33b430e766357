"""The real settings and a real `start`, as a TLS proxy on this machine would use them."""

import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from django.core.management import CommandError, call_command

from summarizer_site import environment
from tests.live_site import MANAGE, wait_for

URL = "https://summaries.test:8443"
PASSWORD = "river meadow wall"


def test_the_deployment_check_is_clean_with_one_setting():
    command = [sys.executable, MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=os.environ | {"SUMMARIZER_URL": URL}, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")


@pytest.mark.parametrize(
    ("given", "origin"), [("HTTPS://Host:443/", "https://host"), ("http://[::1]:8000", "http://[::1]:8000")]
)
def test_the_address_is_written_as_a_browser_would(given, origin, monkeypatch):
    monkeypatch.setenv("SUMMARIZER_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize("given", ["host", "https://host/path", "https://*", "ftp://host", "0"])
def test_a_wrong_setting_is_named(given, monkeypatch):
    for name, read in {
        "SUMMARIZER_URL": environment.public_url,
        "SUMMARIZER_PROXY": lambda: environment.trusted_proxy(""),
        "LIMIT": lambda: environment.positive_number("LIMIT", 1),
    }.items():
        monkeypatch.setenv(name, given)
        with pytest.raises(SystemExit, match=name):
            read()


def test_a_wrong_queue_is_named():
    with pytest.raises(CommandError, match="'read,gpu' is not a list of queues"):
        call_command("start", "--workers", "read,gpu")


def test_an_address_that_would_refuse_everyone_is_named():
    with pytest.raises(CommandError, match="Set SUMMARIZER_URL too"):
        call_command("start", "--host", "127.0.0.2")


class Proxied:
    """A browser's requests, as the proxy passes them on."""

    def __init__(self, port, address):
        self.port, self.address, self.cookies = port, address, {}

    def send(self, path, form=None, scheme="https"):
        headers = {
            "Host": urlsplit(URL).netloc,
            "Origin": URL,
            "X-Forwarded-Proto": scheme,
            "X-Forwarded-For": self.address,
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        body = form and urlencode(form | {"csrfmiddlewaretoken": self.cookies["summarizer_csrf"]})
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request("POST" if form else "GET", path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            assert "Secure" in cookie
            self.cookies.update([cookie.split(";")[0].split("=", 1)])
        return response

    def log_in(self, password):
        self.send("/login/")
        return self.send("/login/", {"username": "owner", "password": password}).status


@pytest.fixture
def log_of_site(tmp_path):
    settings = {"SUMMARIZER_URL": URL, "SUMMARIZER_DATA_DIR": str(tmp_path / "data")}
    command = [sys.executable, MANAGE, "start", "--port", "0", "--workers", "read"]
    with (log := tmp_path / "start.log").open("w") as output:
        process = subprocess.Popen(command, env=os.environ | settings, stdout=output, stderr=output)
    try:
        wait_for(lambda: "one-time link" in log.read_text() or process.poll() is not None)
        yield log.read_text
    finally:
        process.terminate()
        process.wait(30)


def test_behind_a_proxy(log_of_site):
    port = int(re.search(r"running at http://127.0.0.1:(\d+)", log_of_site())[1])
    setup = re.search(rf"one-time link: {URL}(\S+)", log_of_site())[1]
    owner = Proxied(port, "127.0.0.2")
    assert owner.send("/login/", scheme="http").headers["Location"] == f"{URL}/login/"
    assert "max-age" in owner.send(setup).headers["Strict-Transport-Security"]
    assert (
        owner.send(setup, {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}).status == 302
    )

    # Only the last address is the proxy's word.
    assert [Proxied(port, f"127.0.1.{n}, 127.0.0.3").log_in("wrong") for n in range(5)][-1] == 429
    assert Proxied(port, "127.0.0.4").log_in(PASSWORD) == 302

    owner.send("/", {"text": "The otters came back.", "title": "Otters", "method": "lead", "words": 50})
    wait_for(lambda: "4 words" in owner.send("/documents/?query=otters").text)
    assert owner.send("/healthz").text == '{"workers": 1}'
    assert "otters" not in log_of_site().lower()
