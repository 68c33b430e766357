"""A PDF's text is what its viewer shows: lines, boxes and form fields count, and hidden text does not."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Table

from summaries.core.errors import InputError
from tests.reading.pdf_maker import HEIGHT, lines, make_pdf, scan_of, wrap
from tests.reading.views import sentences, with_lead_ins
from workers.readers import read_file
from workers.readers.pdf import scanning
from workers.readers.pdf.garbled import needed_pack

SEEN, SECRET = "The board met on Monday.", "The chair will resign."
Y = HEIGHT - 200


@pytest.fixture
def read(tmp_path):
    return lambda *steps, **options: read_file(make_pdf(tmp_path / "a.pdf", steps, **options), "a.pdf")


def at(before):
    return 72 + stringWidth(before, "Helvetica", 11)


def secret_with(prepare):
    return lambda canvas: (prepare(canvas), lines(SECRET, y=200)(canvas))


def bar(left, right, colour="black"):
    return lambda canvas: (canvas.setFillColor(colour), canvas.rect(left, Y - 3, right - left, 14, 0, 1))


def invisible(text, y):
    return lambda canvas: canvas.drawString(72, HEIGHT - y, text, mode=3)


def clip(canvas):
    path = canvas.beginPath()
    path.rect(0, 0, 10, 10)
    canvas.clipPath(path, stroke=0)


@pytest.mark.parametrize(
    "steps",
    [
        [lines(SECRET, x=700)],
        [secret_with(lambda canvas: canvas.setFillColor("white"))],
        [secret_with(lambda canvas: canvas.setFillAlpha(0))],
        [secret_with(clip)],
        [invisible(SECRET, 200)],
        [invisible(SECRET, 150)],
        [lines(SECRET, y=200), bar(70, 300, "white")],
        [lines(SECRET, y=200, size=0.3)],
        [lines(SECRET, y=830), lambda canvas: canvas.setCropBox((0, 100, 595, 842))],
    ],
    ids="off-page white clear clipped invisible behind-text whited-out speck cropped".split(),
)
def test_text_that_nobody_sees_is_left_out(read, steps):
    document = read(lines(SEEN), *steps)
    assert (document.text, document.notes) == (SEEN, ("Hidden text on page 1 was left out.",))


@pytest.mark.parametrize("order", [1, -1], ids=["bar-on-top", "text-on-top"])
def test_a_black_bar_stays_a_bar(read, order):
    steps = [
        lines("It was sold to Acme Limited in May.", y=200),
        bar(at("It was sold to") + 1, at("It was sold to Acme Limited") + 1),
    ]
    assert read(*steps[::order]).text == "It was sold to ████ ███████ in May."


def test_a_correction_on_a_white_patch_replaces_what_it_covers(read):
    old, left = lines("The fee is 300 pounds.", y=200), at("The fee is ")
    document = read(old, bar(left - 1, at("The fee is 300") + 1, "white"), lines("450", x=left, y=200))
    assert document.text == "The fee is 450 pounds."


def test_large_light_and_highlighted_text_is_seen(read):
    def highlight(canvas):
        canvas.setFillColor("yellow", alpha=0.3)
        canvas.rect(70, Y - 3, 230, 14, 0, 1)

    on_dark = [bar(70, 300), secret_with(lambda canvas: canvas.setFillColor("white"))]
    assert read(*on_dark).text == read(lines(SECRET, y=200), highlight).text == SECRET
    assert read(lines("It will fill - all.", size=60, x=20)).text == "It will fill - all."


def test_a_scan_keeps_its_text_layer(read, tmp_path):
    rows = wrap(f"{SEEN} {SECRET} " * 9)
    picture = scan_of(make_pdf(tmp_path / "b.pdf", [lines(rows, size=12)]))
    document = read(picture, *(invisible(row, 151 + 15 * at) for at, row in enumerate(rows)))
    assert (document.text, document.notes) == (" ".join(rows), ())


@pytest.mark.parametrize(
    ("lift", "text"), [(3.5, "It is due in 45 days."), (-1.5, "It is due in 30 45 days.")]
)
def test_a_line_through_text_strikes_it_and_one_under_it_does_not(read, lift, text):
    def line(canvas):
        canvas.line(at("It is due in "), Y + lift, at("It is due in 30"), Y + lift)

    assert read(lines("It is due in 30 45 days.", y=200), line).text == text


def test_a_form(read):
    def fields(canvas):
        form = canvas.acroForm
        form.textfield("2,150", x=at("The repair costs "), y=Y - 4, width=50, height=15, name="cost")
        for place, is_ticked in enumerate([False, True]):
            form.checkbox(is_ticked, x=72, y=Y - 62 - 20 * place, size=12, name=f"box{place}")
        form.choice(
            "s", options=[("South", "s"), ("North", "n")], x=at("Branch: "), y=Y - 124, height=15, name="at"
        )

    labels = [lines("The claim is paid.", x=90, y=260), lines("The claim is refused.", x=90, y=280)]
    document = read(
        lines("The repair costs _________ pounds.", y=200), *labels, lines("Branch:", y=320), fields
    )
    assert sentences(document) == ["The repair costs 2,150 pounds.", "The claim is refused.", "Branch: South"]
    assert "☐ The claim is paid." in document.text


def test_drawn_boxes(read):
    def boxes(canvas):
        for y in (Y, Y - 20):
            canvas.rect(72, y - 1, 10, 10)
        canvas.lines([(72, Y - 21, 82, Y - 11), (72, Y - 11, 82, Y - 21)])

    document = read(
        lines("The claim is paid.", x=90, y=200), lines("The claim is refused.", x=90, y=220), boxes
    )
    assert sentences(document) == ["The claim is refused."]


def test_drawn_bullets_make_a_list(read):
    def dots(canvas):
        for y in (Y, Y - 13.75):
            canvas.circle(80, y + 3.5, 2, 0, 1)

    document = read(
        lines("Guests must never:", y=185), lines(["Light any fires.", "Feed deer."], x=90, y=200), dots
    )
    assert with_lead_ins(document)[-1] == "Guests must never: Feed deer."


@pytest.mark.parametrize(
    "rules",
    [
        [("GRID", (0, 0), (-1, -1))],
        [("LINEBEFORE", (1, 0), (-1, -1)), ("LINEABOVE", (0, 0), (-1, 1)), ("LINEBELOW", (0, -1), (-1, -1))],
        [],
    ],
    ids=["grid", "open", "none"],
)
def test_rows_of_a_table_have_their_headers(read, rules):
    rows = [
        ["Action", "Hours", "Cost"],
        ["Test the sensor", "40", "$3,400"],
        ["Rewire", "79", "$6,715"],
        ["Paint", "2", "$170"],
    ]
    table = Table(rows, [140, 70, 70], style=[(*rule, 0.5, "black") for rule in rules])
    document = read(
        lines(SEEN), lambda canvas: (table.wrapOn(canvas, 400, 400), table.drawOn(canvas, 72, Y - 80))
    )
    assert sentences(document)[1:3] == [
        "Action: Test the sensor; Hours: 40; Cost: $3,400",
        "Action: Rewire; Hours: 79; Cost: $6,715",
    ]


def test_every_fifth_line_s_number_is_dropped(read):
    text = "the swifts came back to the old town in the first week of May and " * 30 + "left."
    numbers = [lines(str(number), x=45, y=150 + 13.75 * (number - 1)) for number in (5, 10, 15, 20)]
    assert read(lines(wrap(text)), *numbers).text == text


def test_a_periodical_s_name_is_not_the_title(read):
    banner = [lines("Harbour Gazette", y=80, size=30), lines("Vol. 12, Spring", y=105, size=9)]
    article = [lines("Channel to be dredged", y=150, size=16), lines(wrap(f"{SEEN} " * 12), y=180)]
    assert read(*banner, *article).title == "Channel to be dredged"


def test_a_broken_text_layer_is_told_from_a_sound_one():
    arabic = "وافق مجلس المدينة أمس على ميزانية لبناء مكتبة جديدة في وسط المدينة وتبدأ الأعمال في شهر مارس"
    hindi = "नगर परिषद ने निर्माण के लिए बजट स्वीकृत किया"
    assert [needed_pack(text) for text in (arabic, arabic[::-1], hindi)] == ["", "ara", ""]
    assert needed_pack("नगर पिरषद ने िनमार्ण के िलए बजट स्वीकृत िकया") == "hin"


def test_a_broken_text_layer_without_its_ocr_pack_is_refused(read, monkeypatch):
    monkeypatch.setattr("workers.readers.pdf.pages.needed_pack", lambda text: "ara")
    monkeypatch.setattr(scanning.tesseract, "installed_languages", lambda: {"eng", "osd"})
    with pytest.raises(InputError, match="language pack ara"):
        read(lines(SEEN))


def test_the_rules_hold_on_a_turned_page(read):
    def turned(canvas):
        canvas.translate(HEIGHT, 0)
        canvas.rotate(90)
        canvas.line(at("It is due in "), Y + 3.5, at("It is due in 30"), Y + 3.5)
        lines("It is due in 3045 days.", y=200)(canvas)

    assert read(turned).text == "It is due in 45 days."


def test_boxes_at_the_far_end_of_their_lines(read):
    def fields(canvas):
        for place, is_ticked in enumerate([False, True]):
            canvas.acroForm.checkbox(is_ticked, x=480, y=Y - 2 - 20 * place, size=12, name=f"box{place}")

    document = read(lines("The claim is paid.", y=200), lines("The claim is refused.", y=220), fields)
    assert sentences(document) == ["The claim is refused. ☒"]


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        (["Revenue rose 14% to 3.2 million", "Online orders doubled"], 2),
        (["Nobody ever claimed", "Acme broke the law."], 1),
    ],
)
def test_a_slide_s_points_stay_apart_and_its_prose_does_not(read, rows, count):
    document = read(lambda canvas: canvas.setPageSize((1400, HEIGHT)), lines(rows, size=24))
    assert len(document.sentences) == count
