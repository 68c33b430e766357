import resource

import psutil
from django.core.files.uploadedfile import SimpleUploadedFile

from summaries.core import limits
from summaries.models import Document, Status, Summary
from tests.site import rows

TWO_TEXT_COLUMNS = b"review,comment\n" + b"".join(
    b"The room %d was bright and very clean.,The lift %d was slow and very noisy.\n" % (n, n)
    for n in range(9)
)


def send(client, *files, **fields):
    files = [SimpleUploadedFile(*file) for file in files]
    return client.post("/", {"words": 60, "method": "lead", "file": files} | fields, follow=True)


def test_bad_files_do_not_stop_the_others(client, monkeypatch, no_broker):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    bad = [("empty.txt", b""), ("a.exe", b"x"), ("big.txt", b"x" * 101), ("damaged.docx", b"PK broken")]
    path = send(client, *bad, ("good.txt", b"The river rose.")).redirect_chain[0][0]
    rows.read_waiting()
    response = client.get(path)
    assert rows.texts(response, "//ol/li/span") == ["Refused", "Refused", "Refused", "Failed", "Waiting"]
    causes = rows.texts(response, "//*[@class='cause']")
    for cause, word in zip(causes, ["is empty", "not supported", "larger than", "damaged"], strict=True):
        assert word in cause


def test_200_files_need_few_handles(client):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (psutil.Process().num_fds() + 50, before[1]))
    try:
        response = send(client, *((f"{n}.txt", b"Line %d. " % n * 2000) for n in range(200)))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
    assert rows.texts(response, "//ol/li/span") == ["Waiting"] * 200
    assert Document.objects.get(file_name="199.txt").file.read() == b"Line 199. " * 2000


def test_a_repeat_is_recognised_for_its_owner_only(client, outsider):
    assert "uploaded this file before" not in send(client, ("a.txt", b"Same.")).text
    response = send(client, ("b.txt", b"Same."))
    (link,) = rows.html_of(response).xpath("//a[.='See its earlier summaries']/@href")
    assert len(rows.texts(client.get(link), "//*[@id='earlier']/ol/li/a")) == 2
    assert "uploaded this file before" not in send(outsider, ("a.txt", b"Same.")).text
    assert Document.objects.count() == 2


def test_a_repeat_whose_reading_failed_is_read_again(client):
    send(client, ("a.txt", b"Same."), check_first="on")
    rows.update(Document.objects.get(), status=Status.FAILED, error="Something was missing.")
    send(client, ("a.txt", b"Same."), check_first="on")
    assert Document.objects.get().status == Status.QUEUED
    assert not Summary.objects.exists()


def test_reading_again_keeps_the_first_reading(client, user):
    first = rows.finished(user).documents.get()
    client.post(f"/documents/{first.id}/reread/")
    assert Document.objects.get(status=Status.QUEUED).file.read() == first.file.read()
    assert Document.objects.get(status=Status.SUCCEEDED) == first


def test_a_guessed_column_can_be_changed_to_another_or_to_all(client, no_broker):
    send(client, ("stay.csv", b"Guest,Review\nAnn,The room was clean and quiet.\nBo,The lift was slow.\n"))
    rows.read_waiting()
    first = Document.objects.get()
    (choices,) = rows.html_of(client.get(f"/documents/{first.id}/")).xpath("//select[@name='column']")
    assert choices.xpath("option[@selected]/text()") == ["Review"]
    for name, start in [("Guest", "Ann\n\nBo"), ("All columns", "Guest | Review")]:
        chosen = choices.xpath(f"option[starts-with(., '{name}')]/@value")
        client.post(choices.xpath("ancestor::form/@action")[0], {"column": chosen})
        rows.read_waiting()
        assert Document.objects.latest("created_at").text.startswith(start)


def test_an_ambiguous_table_asks_and_then_carries_on(client, no_broker):
    path = send(client, ("stay.csv", TWO_TEXT_COLUMNS)).redirect_chain[0][0]
    rows.read_waiting()
    (choice,) = rows.html_of(client.get(path)).xpath("//label[span='comment']/input")
    action = choice.xpath("ancestor::form/@action")[0]
    assert client.post(action, {"column": choice.get("value")}).url == path
    rows.read_waiting()
    text = Document.objects.get().text
    assert "The lift 3" in text
    assert "The room" not in text
    assert Summary.objects.get().status == Status.QUEUED
