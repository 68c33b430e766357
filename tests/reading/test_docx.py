import zipfile

import pytest

from summaries.core import limits
from summaries.core.errors import InputError
from tests.reading.views import blocks, texts
from workers.readers import read_file

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
STYLES = {"T": "Title", "H": "heading 1", "C": "caption", "O": "toc 1", "B": "Bibliography"}
PROSE = "The board met on Monday and approved the new quay after a long debate."


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, style=""):
    return "<w:p>" + (style and f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>') + "".join(runs) + "</w:p>"


def table(*cells):
    return (
        "<w:tbl><w:tr>"
        + "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in cells)
        + "</w:tr></w:tbl>"
    )


def read(tmp_path, *body):
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
        for key, name in STYLES.items()
    )
    note = f'<w:footnote w:id="1">{paragraph(run("Before tax."))}</w:footnote>'
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml", f"<w:document {NAMESPACE}><w:body>{''.join(body)}</w:body></w:document>"
        )
        archive.writestr("word/styles.xml", f"<w:styles {NAMESPACE}>{styles}</w:styles>")
        archive.writestr("word/footnotes.xml", f"<w:footnotes {NAMESPACE}>{note}</w:footnotes>")
    return read_file(tmp_path / "a.docx", "a.docx")


def test_structure(tmp_path):
    document = read(
        tmp_path,
        paragraph(run("Harbour report"), style="T"),
        paragraph(run("Costs 2"), style="O"),
        paragraph(run("Costs"), style="H"),
        paragraph(run("It cost $320"), '<w:r><w:footnoteReference w:id="1"/></w:r>', run(" in all.")),
        paragraph(run("It cost $45"), run("2", '<w:vertAlign w:val="superscript"/>'), run(" a day.")),
        table("2020", "4"),
        paragraph(run("Cost by year"), style="C"),
        table(PROSE),
        paragraph(run("Lee, A. Quays."), style="B"),
    )
    assert document.title == "Harbour report"
    assert blocks(document) == [
        ("heading", "Harbour report"),
        ("contents", "Costs 2"),
        ("heading", "Costs"),
        ("paragraph", "It cost $320 in all."),
        ("paragraph", "It cost $45[2] a day."),
        ("row", "2020: 4"),
        ("caption", "Cost by year"),
        ("paragraph", PROSE),
        ("reference", "Lee, A. Quays."),
        ("footnote", "Before tax."),
    ]


def test_tracked_changes_are_accepted(tmp_path):
    change = f"<w:del><w:r><w:delText>rejected</w:delText></w:r></w:del><w:ins>{run('approved')}</w:ins>"
    assert read(tmp_path, paragraph(run("It was "), change, run("."))).text == "It was approved."


def test_unstyled_headings(tmp_path):
    parts = [
        run("What it will cost", "<w:b/>"),
        run(PROSE),
        run("2 Risks"),
        run(PROSE),
        run("Act now.", "<w:b/>"),
    ]
    assert texts(read(tmp_path, *map(paragraph, parts)), "heading") == ["What it will cost", "2 Risks"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), r"end in \.doc"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"PK\x05\x06" + bytes(18), "not a Word document"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    (tmp_path / "a.docx").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_file(tmp_path / "a.docx", "a.docx")


def test_the_unpacked_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match=r"Unpacked.*1 MB"):
        read(tmp_path, paragraph(run("a" * 2**20)))


@pytest.mark.parametrize(
    ("part", "text", "notes"),
    [
        ("header1", "Draft, not agreed", ("Page headers and footers were left out.",)),
        ("footer2", "Page 1 of 3", ()),
        ("comments", "Is this right?", ("Comments were left out.",)),
    ],
)
def test_a_note_names_skipped_parts(tmp_path, part, text, notes):
    read(tmp_path, paragraph(run(PROSE)))
    with zipfile.ZipFile(tmp_path / "a.docx", "a") as archive:
        archive.writestr(f"word/{part}.xml", f"<w:part {NAMESPACE}>{paragraph(run(text))}</w:part>")
    assert read_file(tmp_path / "a.docx", "a.docx").notes == notes


def test_too_many_words_are_refused_before_conversion(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_WORDS", 3)
    assert read(tmp_path, paragraph(run("It sai"), run("led today."))).text == "It sailed today."
    monkeypatch.setattr("mammoth.convert_to_html", None)
    with pytest.raises(InputError, match="limit of 3 words"):
        read(tmp_path, paragraph(run("It sailed.")), paragraph(run("It sank.")))
