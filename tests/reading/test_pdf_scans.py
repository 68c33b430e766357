import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from summaries.core.errors import InputError
from tests.reading.pdf_maker import lines, make_pdf, scan_of, wrap
from workers.readers.pdf import read, tesseract
from workers.readers.pdf.garbled import is_garbled

ENGLISH = (
    "The harbour board met on Tuesday and agreed to dredge the northern channel before the winter storms "
    "arrive, because two ferries ran aground there last year and the owners have asked for deeper water."
)
GERMAN = (
    "Die Behörde hat beschlossen, dass die nördliche Fahrrinne noch vor dem Winter vertieft werden soll, "
    "weil dort im letzten Jahr zwei Fähren auf Grund gelaufen sind und sich die Versicherer sonst weigern "
    "würden, die Verträge für das nächste Jahr zu verlängern, wie sie es früher immer getan haben."
)
INSTALLED = tesseract.installed_languages()


def needs(*packs):
    return pytest.mark.skipif(not INSTALLED.issuperset(packs), reason=f"needs tesseract with {packs}")


@pytest.fixture
def scan(tmp_path):
    def picture(text, turn=0):
        return scan_of(make_pdf(tmp_path / "original.pdf", [lines(wrap(text, size=14), size=14)]), turn)

    return picture


@needs("eng", "osd")
@pytest.mark.parametrize("turn", [0, 90, 180])
def test_a_scan_under_a_page_number_is_read_whichever_way_up(tmp_path, scan, turn):
    pages = [lines("This page is typed.")], [scan(ENGLISH, turn), lines("2", 290, 820)]
    draft = read(make_pdf(tmp_path / "scan.pdf", *pages))
    assert [(block.page, block.text) for block in draft.blocks] == [(1, "This page is typed."), (2, ENGLISH)]
    assert draft.notes == [
        "Page 2 was read by OCR, which can misread words and figures, "
        "and can miss what is struck out or ticked."
    ]


@needs("eng", "deu")
def test_the_language_pack_is_chosen_by_the_text(tmp_path, scan):
    assert read(make_pdf(tmp_path / "scan.pdf", [scan(GERMAN)])).blocks[0].text == GERMAN


@needs("eng")
def test_a_missing_language_pack_is_named(tmp_path, scan, monkeypatch):
    monkeypatch.setattr(tesseract, "installed_languages", lambda: {"eng", "osd"})
    with pytest.raises(InputError, match="apt install tesseract-ocr-deu"):
        read(make_pdf(tmp_path / "scan.pdf", [scan(GERMAN)]))


def test_without_tesseract_the_user_is_told_how_to_install_it(tmp_path, scan, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="apt install tesseract-ocr"):
        read(make_pdf(tmp_path / "scan.pdf", [scan(ENGLISH), lines("Scanned by the clerk's office", y=820)]))
    notes = read(make_pdf(tmp_path / "mixed.pdf", [lines("This page is typed.")], [scan(ENGLISH)])).notes
    assert notes[0] == "1 of 2 pages read; page 2 has no readable text."
    assert "apt install tesseract-ocr" in notes[1]


def redline(canvas):
    text = (
        "The tenant shall pay within <strike>30</strike> 45 days. <strike>The tenant may not cancel this "
        "lease before its first year has ended.</strike> A <u>happy puppy</u> is <strike>not</strike> "
        "allowed."
    )
    paragraph = Paragraph(text, ParagraphStyle("", fontSize=12, leading=15))
    paragraph.wrapOn(canvas, 450, 100)
    paragraph.drawOn(canvas, 72, 650)


@pytest.mark.parametrize("has_text_layer", [pytest.param(False, marks=needs("eng")), True])
def test_struck_out_words_on_a_scan_are_left_out(tmp_path, has_text_layer):
    steps = [scan_of(make_pdf(tmp_path / "original.pdf", [redline]))]

    def text_layer(canvas):
        canvas.line = lambda *ends: None
        canvas.addLiteral("3 Tr")  # unpainted
        redline(canvas)

    draft = read(make_pdf(tmp_path / "scan.pdf", steps + [text_layer] * has_text_layer))
    text = " ".join(block.text for block in draft.blocks)
    assert text == "The tenant shall pay within 45 days. A happy puppy is allowed."
    assert "Struck-out text on page 1 was left out." in draft.notes


@needs("eng")
@pytest.mark.parametrize(
    ("stamp", "aside"),
    [
        (lines("RECEIVED 12 May 2024 Clerk No. 4471", 50, 300, angle=90), []),
        (lines(["RECEIVED", "12 MAY 2024"], 480, 164, 12), ["RECEIVED 12 MAY 2024"]),
    ],
    ids=["sideways", "upright"],
)
def test_a_stamp_in_the_margin_stays_out_of_the_sentences(tmp_path, stamp, aside):
    text = f"{ENGLISH} {ENGLISH}"
    original = make_pdf(tmp_path / "original.pdf", [lines(wrap(text, 380)), stamp])
    draft = read(make_pdf(tmp_path / "scan.pdf", [scan_of(original)]))
    assert [block.text for block in draft.blocks] == [text, *aside]


@needs("eng")
def test_a_picture_among_typed_text_is_read_in_its_place(tmp_path, monkeypatch):
    notice = "The water will be turned off on 12 May."
    picture = scan_of(make_pdf(tmp_path / "notice.pdf", [lines(notice, size=24)]))

    def pasted(canvas):
        canvas.transform(0.45, 0, 0, 0.45, 72, 250)
        picture(canvas)

    pdf = make_pdf(tmp_path / "a.pdf", [lines(wrap(ENGLISH)), pasted, lines("Nobody objected.", y=650)])
    draft = read(pdf)
    assert [block.text for block in draft.blocks] == [ENGLISH, notice, "Nobody objected."]
    assert [note[:47] for note in draft.notes] == ["Text in the pictures on page 1 was read by OCR,"]
    monkeypatch.setenv("PATH", str(tmp_path))
    assert read(pdf).notes == ["Any text inside the pictures on page 1 was not read."]


def test_glyph_numbers_are_told_from_words():
    assert is_garbled("".join(chr(ord(char) - 29) if char.isalpha() else char for char in ENGLISH))
    assert is_garbled("".join(chr(0xE000 + ord(char)) for char in ENGLISH))
    assert not is_garbled(ENGLISH)
    assert not is_garbled(GERMAN)


@needs("eng")
def test_a_garbled_text_layer_gives_way_to_ocr(tmp_path, scan):
    codes = "".join(chr(ord(char) - 29) if char.isalpha() else char for char in ENGLISH)
    path = make_pdf(tmp_path / "garbled.pdf", [lines(wrap(f"{codes} {codes}")), scan(ENGLISH)])
    assert [block.text for block in read(path).blocks] == [ENGLISH]
