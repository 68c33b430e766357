import pytest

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
        "and does not see what is struck out or ticked."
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
