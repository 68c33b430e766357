import hashlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from summaries.core import limits
from summaries.models import Document, Status, Summary
from summaries.samples import SAMPLE
from tests.site import rows


def submit(client, **fields):
    return client.post("/", {"words": 60, "method": "extract"} | fields)


def form_of(response):
    return rows.html_of(response).get_element_by_id("upload").fields


def test_pasted_text_becomes_a_file_and_a_summary(client, user):
    response = submit(client, text="Café 😀 rivers\0 rose.")
    summary = Summary.objects.get()
    document = summary.documents.get()
    assert response.url == reverse("result", args=[summary.id])
    assert (summary.owner, summary.method, summary.options["words"]) == (user, "extract", 60)
    assert (document.owner, document.file_name, document.status) == (user, "Pasted text.txt", Status.QUEUED)
    assert document.file.read() == "Café 😀 rivers rose.".encode()


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("\r\n Flood news\r\n\r\nThe river rose.", "Flood news"),
        ("a b c d e f g h i j k l m n", "a b c d e f g h i j k l…"),
        ("河水一夜之间上涨了很多但是桥没有关闭。", "河水一夜之间上涨了很多但…"),
        ("x" * 400, "x" * 300),
    ],
)
def test_pasted_text_is_titled_from_its_first_words(client, text, title):
    submit(client, text=text)
    assert Document.objects.values_list("title", "title_is_given").get() == (title, False)


def test_a_file_is_stored_unchanged(client):
    data = "The river rose.".encode("utf-16")
    submit(client, file=SimpleUploadedFile("Report.TXT", data), title="Mine", text=" \r\n")
    document = Document.objects.get()
    assert (document.title, document.title_is_given, document.size) == ("Mine", True, len(data))
    assert document.file.read() == data
    assert document.sha256 == hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize(
    ("text", "file", "cause"),
    [
        ("", None, "nothing to summarize"),
        ("", ("a.txt", b""), "“a.txt” is empty"),
        ("", ("a.exe", b"x"), "'.exe' are not supported"),
        ("", ("a.txt", b"x" * (2**20 + 1)), "larger than the limit of 1 MB"),
        ("é" * 2**19 + "!", None, "larger than the limit of 1 MB"),
        ("Typed words.", ("a.txt", b"x"), "both pasted text and a file"),
    ],
    ids=["nothing", "empty", "unsupported", "large file", "large text", "both"],
)
def test_a_refusal_names_the_cause_and_keeps_the_form(client, monkeypatch, text, file, cause):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 2**20)
    response = submit(
        client, text=text, title="Kept", **({"file": SimpleUploadedFile(*file)} if file else {})
    )
    (message,) = rows.texts(response, "//form//*[@role='alert']")
    assert cause in message
    form = form_of(response)
    assert (form["text"].strip(), form["title"], form["words"], form["method"]) == (
        text,
        "Kept",
        "60",
        "extract",
    )
    assert not Document.objects.exists()


@pytest.mark.parametrize("words", ["", "2", "2001", "ten", "7.5"])
def test_a_bad_length_states_the_range(client, words):
    assert "from 3 to 2,000 words" in submit(client, text="The river rose.", words=words).text
    assert not Summary.objects.exists()


def test_the_default_method_is_chosen_and_the_others_are_folded(client):
    response = client.get("/")
    assert form_of(response)["method"] == "pseudo-title"
    assert "lead" in rows.html_of(response).xpath("//details[not(@open)]//input/@value")


def test_the_sample_takes_one_click(client):
    response = client.post("/sample/")
    summary = Summary.objects.get()
    assert response.url == reverse("result", args=[summary.id])
    assert summary.documents.get().file.read() == SAMPLE.read_bytes()


def test_an_unreadable_document_shows_its_cause_and_leads_back_to_the_form(client, user):
    summary = rows.queued(user, "???", title="Minutes", method="lead", words=42)
    rows.update(summary.documents.get(), status=Status.FAILED, error="It has no words to read.")
    for path in (reverse("result", args=[summary.id]), "/history/"):
        response = client.get(path)
        assert "It has no words to read." in response.text
        assert "hx-get" not in response.text
        (link,) = rows.html_of(response).xpath("//a[.='Back to the form']/@href")
        form = form_of(client.get(link))
        assert (form["text"].strip(), form["title"], form["words"], form["method"]) == (
            "???",
            "Minutes",
            "42",
            "lead",
        )


def test_a_newcomer_sees_one_box_a_drop_zone_and_what_a_language_will_get(client):
    form = rows.html_of(client.get("/")).get_element_by_id("upload")
    in_sight = ".//*[not(ancestor::details[not(@open)])]"
    assert form.xpath(f"{in_sight}[not(self::button or @type='hidden')]/@name") == ["file", "text"]
    assert "gets a written summary" in form.xpath(f"{in_sight}[@id='language-help']")[0].text


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (" https://example.org/a.pdf\n", "https://example.org/a.pdf"),
        ("www.example.org", "https://www.example.org"),
        ("http://news.test:81/a_(b),c?d=%C3%A9&e#f", "http://news.test:81/a_(b),c?d=%C3%A9&e#f"),
        ("www.news.test是一个网站。它的机密销售额下降了。", ""),
        ("https://news.test/a，这是一篇…", ""),
        ("https://news.test/aยอดขายลดลง", ""),
        ("https://news.test/a,https://news.test/b", ""),
        ("www.news.test,sales,fell", ""),
        ("Node.js/Express", ""),
        ("asp.net/mvc", ""),
        ("notes.txt", ""),
        ("https://example.org is down.", ""),
    ],
)
def test_the_one_box_tells_a_link_from_text(client, text, url):
    submit(client, text=text)
    assert Document.objects.get().url == url


@pytest.mark.parametrize(
    "fields", [{"words": 1}, {"title": "Mine"}, {"style": "brief"}, {"focus": "x" * 999}, {"method": "lead"}]
)
def test_a_refused_form_shows_its_choices_and_focuses_its_error(client, fields):
    page = rows.html_of(client.post("/", {"words": 100, "method": "pseudo-title"} | fields))
    assert page.xpath("//details[@id='options'][@open]")
    assert "nothing to summarize" in page.xpath("//*[@autofocus]")[0].text
