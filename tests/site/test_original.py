from dataclasses import replace

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from summaries.core.document import PageStart, TimeStart
from summaries.core.summary import Summary
from tests.site import rows

CONTENT = rows.document_of(*rows.PARAGRAPHS, pages=[PageStart(0, 1), PageStart(27, 2)])


def follow_link(client, user, name, data):
    summary = rows.finished(user, CONTENT, Summary((rows.copied(CONTENT, "The bridge stayed open."),)))
    document = rows.update(summary.documents.get(), file_name=name)
    document.file.save(name, ContentFile(data))
    page = rows.html_of(client.get(reverse("result", args=[summary.id])))
    (link,) = page.xpath("//*[@class='originals']/a/@href")
    return link, client.get(link, follow=True)


def test_a_pdf_opens_at_the_page(client, user):
    link, response = follow_link(client, user, "Report.PDF", b"%PDF-1.7 and so on")
    assert link.endswith("#page=2")
    assert response.getvalue() == b"%PDF-1.7 and so on"
    assert response["Content-Type"] == "application/pdf"
    assert response["X-Content-Type-Options"] == "nosniff"
    assert response["Content-Disposition"].startswith("inline")


@pytest.mark.parametrize(("name", "data"), [("page.pdf", b"<html>"), ("page.html", b"%PDF-<html>")])
def test_anything_else_is_a_download(client, user, name, data):
    _, response = follow_link(client, user, name, data)
    assert response.getvalue() == data
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"].startswith("attachment")


def test_a_recording_plays_from_the_cited_time(client, outsider, user):
    content = replace(CONTENT, pages=(), times=(TimeStart(0, 0), TimeStart(27, 65)))
    summary = rows.finished(user, content, Summary((rows.copied(content, "The bridge stayed open."),)))
    rows.update(summary.documents.get(), file_name="talk.mp3").file.save(
        "talk.mp3", ContentFile(b"0123456789")
    )
    (link,) = rows.html_of(client.get(reverse("result", args=[summary.id]))).xpath(
        "//*[@class='originals']/a"
    )
    assert (link.text, link.get("href")[-5:]) == ("Play from 1:05", "#t=65")
    part = client.get(link.get("href"), headers={"Range": "bytes=4-6"})
    assert (part.status_code, part["Content-Type"], part.getvalue()) == (206, "audio/mpeg", b"456")
    assert outsider.get(link.get("href")).status_code == 404
