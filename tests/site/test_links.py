"""Links, fetched from servers that these tests start. Names are looked up by a scripted resolver."""

import gzip
import io
import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_network

import pytest
from django.urls import reverse

from summaries.core import limits
from summaries.core.addresses import is_allowed
from summaries.models import Document
from summaries.services import deletion, tokens
from summaries.services.documents import add_link
from tests.site import rows
from workers.jobs import fetching

pytestmark = pytest.mark.usefixtures("no_broker")
PAGE = b"<title>Pier news</title><p>The pier is shut until May."
HTML = {"Content-Type": "text/html"}


def refresh(order):
    return f'<meta HTTP-EQUIV=Refresh content="{order}"><p>Please wait.'.encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.headers["Host"], self.path))
        status, headers, body = self.server.answers.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            body(self.wfile) if callable(body) else self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(settings, monkeypatch):
    """It is `news.test`, and the operator lists it."""
    settings.LINK_NETWORKS = [ip_network("127.0.0.1")]
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, ExitStack() as stack:
        server.seen, server.answers = [], {"/": (200, HTML, PAGE)}
        server.names = {"news.test": ["127.0.0.1"]}
        server.url = f"http://news.test:{server.server_port}"
        monkeypatch.setattr(fetching, "resolve", lambda host: server.names[host])
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        stack.callback(server.shutdown)
        yield server


def fetched(user, url):
    document = add_link(user, url)
    rows.read_waiting()
    document.refresh_from_db()
    return document


def test_a_link_from_the_form_is_fetched_read_and_kept(client, server):
    server.answers["/old"] = (302, {"Location": "/"}, b"")
    client.post(reverse("upload"), {"url": f"{server.url}/old", "method": "lead", "words": 50})
    assert server.seen == []
    rows.read_waiting()
    document = Document.objects.get()
    assert (document.title, document.text, document.size) == (
        "Pier news",
        "The pier is shut until May.",
        len(PAGE),
    )
    assert client.get(reverse("download", args=[document.id])).getvalue() == PAGE
    assert server.seen == [(server.url.removeprefix("http://"), path) for path in ("/old", "/")]


def test_the_api_takes_a_link(visitor, user, server):
    def send(**body):
        headers = {"Authorization": f"Bearer {token}"}
        return visitor.post("/api/v1/documents", body, "application/json", headers=headers)

    token = tokens.create_token(user, "test")
    assert send(url=server.url).status_code == 201
    assert [
        send(**body).status_code for body in ({"url": "file:///a.txt"}, {"url": server.url, "text": "Hi."})
    ] == [422] * 2
    rows.read_waiting()
    assert Document.objects.get().text == "The pier is shut until May."


@pytest.mark.parametrize(
    ("path", "headers", "name"),
    [
        ("/notes.md", {"Content-Type": "text/plain"}, "notes.md"),
        ("/notes.md", HTML, "notes.md.html"),
        (
            "/get",
            {"Content-Type": "text/plain", "Content-Disposition": 'attachment; filename="../a.txt"'},
            "a.txt",
        ),
    ],
)
def test_the_stated_type_chooses_the_reader(user, server, path, headers, name):
    server.answers[path] = (200, headers, PAGE)
    assert fetched(user, server.url + path).file_name == name


def test_the_stated_encoding_and_a_pdf_s_own_opening_count(user, server):
    server.answers["/a"] = (
        200,
        {"Content-Type": "text/plain; charset=iso-8859-2"},
        "Są tam.".encode("iso-8859-2"),
    )
    server.answers["/b"] = (200, {"Content-Type": "application/octet-stream"}, b"%PDF-1.7")
    assert fetched(user, f"{server.url}/a").text == "Są tam."
    assert fetched(user, f"{server.url}/b").file_name == "b.pdf"


def name_of(server, settings, answer, file=None):
    server.answers["/get"] = answer
    return fetching.fetch(f"{server.url}/get", file or io.BytesIO(), settings.LINK_NETWORKS, lambda: None)


@pytest.mark.parametrize("kind", [None, "text/plain", "application/octet-stream", "audio/x-unknown"])
@pytest.mark.parametrize(
    ("body", "name"),
    [(b"\xef\xbb\xbf\n<!DOCTYPE html>", "get.html"), (b"ID3\4\0", "get.mp3"), (b"OggS\0", "get.ogg")],
)
def test_without_a_usable_type_the_content_chooses_the_reader(server, settings, kind, body, name):
    assert name_of(server, settings, (200, {"Content-Type": kind} if kind else {}, body)) == name


def test_a_byte_order_mark_outranks_the_stated_encoding(server, settings):
    answer = (200, {"Content-Type": "text/plain; charset=iso-8859-1"}, "A café.".encode("utf-8-sig"))
    name_of(server, settings, answer, file := io.BytesIO())
    assert file.getvalue() == answer[2]


@pytest.mark.parametrize(
    ("body", "is_followed"),
    [
        (refresh("0;URL='/'") * 3, True),
        (refresh("3; url=./"), True),
        (b"<noscript>" + refresh("0; /"), True),
        (b"<noscript>" + refresh("0; /") + b"</noscript>" + PAGE * 30, False),
        (refresh("900; url=/"), False),
        (refresh("5"), False),
        (refresh("5; url=get#end"), False),
        (refresh("5;url=/") + PAGE * 10, False),
        (refresh("0;url=/") + ("渡轮码头将在四月关闭。" * 9).encode("gbk"), False),
        (refresh("0;url=/") + b"<script>" + b" " * 2**16 + b"</script>" + PAGE * 10, False),
        (b"<noscript>" + refresh("0; /") + b"</noscript>" + PAGE, False),
        (refresh("0;url=myapp://open"), False),
        (refresh("0;url=mailto:a@news.test"), False),
        (refresh("0;url=http://news.test:port"), False),
    ],
    ids="quoted relative signpost article late renewal same text chinese long notice app mail broken".split(),
)
def test_a_prompt_refresh_to_another_page_is_followed(server, settings, body, is_followed):
    name_of(server, settings, (200, HTML, body), file := io.BytesIO())
    assert file.getvalue() == (PAGE if is_followed else body)


def test_a_refresh_in_the_header_does_not_replace_an_article(server, settings):
    name_of(server, settings, (200, HTML | {"Refresh": "0; url=/"}, PAGE * 10), file := io.BytesIO())
    assert file.getvalue() == PAGE * 10


def test_a_refresh_is_held_to_the_rules_of_a_redirect(user, server):
    server.names["inner.test"] = ["127.0.0.1", "::1"]
    server.answers["/go"] = (200, HTML, refresh(f"0; url={server.url.replace('news', 'inner')}"))
    assert "private network" in fetched(user, f"{server.url}/go").error
    assert [path for _, path in server.seen] == ["/go"]
    server.answers |= {"/a": (200, HTML, refresh("0; url=b")), "/b": (200, HTML, refresh("0; url=a"))}
    assert "limit of 5 times" in fetched(user, f"{server.url}/a").error


def test_try_again_fetches_again(client, user, server, settings, django_capture_on_commit_callbacks):
    server.answers["/news"] = (200, HTML, b"<script></script>")
    document = fetched(user, f"{server.url}/news")
    server.answers["/news"] = (200, HTML, PAGE)
    client.post(reverse("retry_reading", args=[document.id]))
    with django_capture_on_commit_callbacks(execute=True):
        rows.read_waiting()
    document.refresh_from_db()
    assert document.text == "The pier is shut until May."
    assert [path.read_bytes() for path in settings.MEDIA_ROOT.glob("*")] == [PAGE]


def test_an_unlisted_local_address_is_never_contacted(user, server, settings):
    settings.LINK_NETWORKS = []
    document = fetched(user, server.url)
    assert (server.seen, document.status, bool(document.file)) == ([], "failed", False)
    assert "private network" in document.error


def test_each_hop_is_checked(user, server):
    server.names["inner.test"] = ["127.0.0.1", "::1"]
    server.answers["/go"] = (302, {"Location": server.url.replace("news", "inner")}, b"")
    assert "private network" in fetched(user, f"{server.url}/go").error
    assert [path for _, path in server.seen] == ["/go"]


@pytest.mark.parametrize(
    ("address", "is_public"),
    [
        (one, False)
        for one in "127.0.0.9 10.1.2.3 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1".split()
    ]
    + [
        (one, False)
        for one in "::1 fe80::1 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::7f00:1".split()
    ]
    + [("93.184.216.34", True), ("2606:2800:220:1::1", True)],
)
def test_which_addresses_are_public(address, is_public):
    assert is_allowed(address, []) is is_public


def drip(out):
    for _ in range(100):
        out.write(b"a")
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((302, {"Location": "/bad"}, b""), "limit of 5 times"),
        ((302, {"Location": "file:///a.txt"}, b""), "must be a web address"),
        ((403, HTML, PAGE), "403 Forbidden. If it needs a login"),
        ((200, HTML | {"Content-Length": "9999999"}, b""), "larger than the limit"),
        (
            (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(b"a" * 3 * 2**20)),
            "larger than the limit",
        ),
        ((200, HTML | {"Content-Length": "500"}, PAGE), "could not be fetched"),
        ((200, HTML, drip), "limit of 1 seconds"),
        ((200, {"Content-Type": "application/x-tar"}, b"tar"), "not supported"),
    ],
    ids="loop scheme login stated-size packed-size cut-short slow kind".split(),
)
def test_a_failure_names_its_cause_and_keeps_nothing(
    client, user, server, monkeypatch, settings, answer, cause
):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2**20)
    monkeypatch.setattr(limits, "MAX_LINK_SECONDS", 1)
    server.answers["/bad"] = answer
    document = fetched(user, f"{server.url}/bad")
    assert cause in document.error
    assert list(settings.MEDIA_ROOT.glob("*")) == []
    assert cause in client.get(reverse("document", args=[document.id])).text


def test_a_document_deleted_during_its_fetch_leaves_no_file(user, server, settings, monkeypatch):
    def fetch_then_delete(*arguments):
        name = fetching.fetch(*arguments)
        deletion.delete_documents(user, Document.objects.values_list("pk", flat=True))
        return name

    monkeypatch.setattr("workers.jobs.tasks.fetch", fetch_then_delete)
    add_link(user, server.url)
    rows.read_waiting()
    assert (len(server.seen), list(settings.MEDIA_ROOT.glob("*"))) == (1, [])


def test_the_operator_can_turn_links_off(client, user, server, settings):
    waiting = add_link(user, server.url)
    settings.LINKS = False
    assert 'name="url"' not in client.get(reverse("upload")).text
    assert (
        "does not fetch links"
        in client.post(reverse("upload"), {"url": server.url, "method": "lead", "words": 9}).text
    )
    rows.read_waiting()
    waiting.refresh_from_db()
    assert (server.seen, waiting.status) == ([], "failed")
