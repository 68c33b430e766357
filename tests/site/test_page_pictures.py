"""A PDF's own page, with the cited passage marked."""

from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from summaries.pdf_pages import Passage, draw_page
from summaries.pdf_pages.finding import find
from summaries.services.documents import add_or_reuse_file
from tests.reading.pdf_maker import lines, make_pdf, scan_of
from tests.reading.test_pdf_scans import needs
from tests.site import rows

pytestmark = pytest.mark.usefixtures("no_broker")


def two_pages():
    canvas = Canvas(file := BytesIO(), pagesize=(600, 600))
    canvas.drawString(60, 540, "The harbour wall was built of granite in the last century.")
    canvas.drawString(60, 150, "The council has agreed to pay for the repair of the wall and")
    canvas.showPage()
    canvas.drawString(60, 540, "the slipway before the winter storms. Nobody objected to that.")
    canvas.save()
    return file.getvalue()


def picture(client, user, page, pdf):
    document, _ = add_or_reuse_file(user, ContentFile(pdf, name="wall.pdf"))
    rows.read_waiting()
    document.refresh_from_db()
    span = {"start": document.text.index("The council"), "end": document.text.index(" Nobody")}
    return document, client.get(reverse("page_picture", args=[document.id]), span | {"page": page})


def marked_box(response):
    """As shares of the page."""
    image = Image.open(BytesIO(response.content))
    box = image.convert("HSV").getchannel("S").point(lambda value: 255 * (value > 90)).getbbox()
    return [round(edge / image.width, 1) for edge in box]


@pytest.mark.parametrize(("page", "box"), [(1, [0.1, 0.7, 0.6, 0.8]), (2, [0.1, 0.1, 0.4, 0.1])])
def test_each_page_marks_its_own_part_of_a_sentence(client, user, page, box):
    _, response = picture(client, user, page, two_pages())
    assert marked_box(response) == box
    assert float(response["Mark-Top"]) == pytest.approx(box[1], abs=0.05)


def test_a_page_that_is_not_there_or_cannot_be_drawn_says_so(client, user):
    document, response = picture(client, user, 3, two_pages())
    assert response.status_code == 404
    Path(document.file.path).write_bytes(b"%PDF-1.4 damaged")
    refused = client.get(reverse("page_picture", args=[document.id]), {"page": 1, "start": 0, "end": 9})
    assert refused.json() == {"error": "This page could not be drawn."}


def test_a_passage_is_found_across_a_hyphen_and_not_where_it_is_absent():
    text = "The wall stood. The council has ap-\r\nproved the repair of it. The end."
    spans, _ = find("The council has approved the repair of it.", text)
    assert (
        text[min(spans)[0] : max(end for _, end in spans)] == "The council has ap-\r\nproved the repair of it"
    )
    assert find("Otters swim in the bay at dawn.", text).spans == []


def marked_text(passage, text, *around):
    spans, _ = find(passage, text, *around)
    return min(spans)[0], text[min(spans)[0] : max(end for _, end in spans)]


@pytest.mark.parametrize("between", ["", "Clause {} is about the garden. "])
def test_the_cited_copy_of_a_repeated_sentence_is_found(between):
    copy = "The tenant pays for all repairs"
    parts = [f"{between.format(at)}{copy}. " for at in range(40)]
    for at in (0, 1, 20, 39):
        before = "".join(parts[:at]) + between.format(at)
        assert marked_text(copy, "".join(parts), before, "".join(parts[at + 1 :])) == (len(before), copy)


def test_a_row_is_found_without_its_headers_and_a_sentence_across_a_note():
    rows = "Bus Depot Miles\nB100 Quarry 200\nB101 Harbour 213\nB102 Weir 226"
    around = "Bus | Depot | Miles Bus: B100; Depot: Quarry; Miles: 200", "Bus: B102; Depot: Weir; Miles: 226"
    assert marked_text("Bus: B101; Depot: Harbour; Miles: 213", rows, *around)[1] == "B101 Harbour 213"
    text = f"The council has agreed to pay {'note ' * 30}for the repair of the wall and the slipway"
    spans, share = find("The council has agreed to pay for the repair of the wall and the slipway.", text)
    assert share == 1
    assert not any("note" in text[start:end] for start, end in spans)


def test_the_page_marks_the_copy_that_was_cited(client, user):
    canvas = Canvas(file := BytesIO(), pagesize=(600, 600))
    for y, heading in ((540, "For a flat."), (180, "For a house.")):
        canvas.drawString(60, y + 20, heading)
        canvas.drawString(60, y, "The tenant pays for all repairs.")
    canvas.save()
    document, _ = add_or_reuse_file(user, ContentFile(file.getvalue(), name="lease.pdf"))
    rows.read_waiting()
    document.refresh_from_db()
    span = {"page": 1, "start": document.text.rindex("The tenant"), "end": len(document.text)}
    assert marked_box(client.get(reverse("page_picture", args=[document.id]), span)) == [0.1, 0.7, 0.4, 0.7]


@needs("eng", "osd")
def test_a_scan_is_marked(tmp_path):
    typed = make_pdf(
        tmp_path / "a.pdf", [lines("The wall stood.", 60, 100), lines("The council paid.", 60, 421)]
    )
    scan = make_pdf(tmp_path / "scan.pdf", [scan_of(typed)])
    mark = draw_page(scan, 1, Passage("The council paid.", "The wall stood.", "", "en")).mark
    assert mark == pytest.approx([0.1, 0.49], abs=0.01)
