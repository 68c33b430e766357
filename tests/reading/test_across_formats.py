"""One document reads the same in every format that LibreOffice can save it in."""

import pytest

from summaries.core.errors import InputError
from tests.reading.office_files import make_contract, make_slides, make_workbook, needs_libreoffice, saved_as
from tests.reading.saved_files import read
from tests.reading.views import sentences, with_lead_ins
from workers.readers import read_file


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")
    for make, name in [(make_contract, "a.docx"), (make_slides, "b.pptx"), (make_workbook, "c.xlsx")]:
        make(folder / name)
    return folder


def formats(own, *others):
    return pytest.mark.parametrize(
        "ending", [own, *(pytest.param(one, marks=needs_libreoffice) for one in others)]
    )


def read_as(path, ending):
    if not (copy := path.with_suffix(f".{ending}")).exists():
        saved_as(path, ending)
    return read_file(copy, copy.name)


@formats("docx", "odt", "rtf", "pdf", "doc")
def test_a_contract(folder, ending):
    document = read_as(folder / "a.docx", ending)
    assert [text.replace("[2]", "") for text in with_lead_ins(document)] == [
        "Rent is due within 45 days of each invoice.",
        "The club may keep twelve boats there.",
        "The deposit is $150 in all.",
        "The water may hold 50 μg of lead a litre.",
        "The lease runs for two years.",
        "It was signed on 3 May by both.",
        "Use of the boathouse",
        "1.1 The club must not:",
        "1.1 The club must not: store fuel in the loft;",
        "1.1 The club must not: sublet any berth.",
        "1.2 The owner repairs the roof.",
        "The owner has chosen as follows.",
        "The lease ends on its last day.",
        "The charges are these.",
        "Item: Berth; Monthly: £40; Yearly: £400",
        "Item: Locker; Monthly: £5; Yearly: £50",
        "The survey found the following.",
        "Four of the twelve rafters above the slipway have rotted through.",
        "They will be replaced in May.",
        "The doors on the river side no longer close at high water.",
        "New hinges have been ordered.",
        "Both parties keep a copy.",
    ]
    assert "☐ The lease renews each year." in document.text
    assert "(b) sublet any berth." in document.text
    assert any(note.startswith("Struck-out text") for note in document.notes)


@formats("pptx", "ppsx", "odp", "pdf")
def test_slides(folder, ending):
    document = read_as(folder / "b.pptx", ending)
    assert with_lead_ins(document) == [
        "What we will not do",
        "What we will not do Close the northern branch",
        "What we will not do Raise the fee above 45 pounds",
        "Branch: North; 2025: 120; 2026: 90",
        "Branch: South; 2025: 80; 2026: 140",
    ]
    assert document.page_at(document.sentences[-1].start) == 2


@needs_libreoffice
def test_old_slides(folder):
    assert "Branch: South; 2025: 80; 2026: 140" in sentences(read_as(folder / "b.pptx", "ppt"))


@formats("xlsx", "ods", "xls")
def test_a_workbook(folder, ending):
    document = read_as(folder / "c.xlsx", ending)
    assert sentences(document) == [
        "Harbour budget",
        "Item: Dredging; Cost: £48,500.50; Share: 15.5%; Due: 1 February 2027",
        "Item: Fenders; Cost: (£1,200.00); Share: 2.0%; Due: 1 April 2027",
        "The board approved this budget in January.",
    ]
    assert document.place_at(document.sentences[2].start) == "row 6"
    assert set(document.notes) == {
        "Hidden sheets, rows or columns were left out.",
        "Struck-out text was left out.",
    }


def test_without_libreoffice_an_old_format_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    with pytest.raises(InputError, match=r"needs LibreOffice.*Save the file as \.pptx"):
        read(tmp_path, "a.ppt", b"\xd0\xcf\x11\xe0")
