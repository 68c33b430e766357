import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pptx import Presentation

from summaries.core import limits
from summaries.core.errors import InputError
from tests.reading.saved_files import archive, read
from tests.reading.views import blocks, sentences, texts
from workers.readers.rtf_runs import runs


def odt(body, **members):
    style = '<style name="up"><text-properties text-position="super 58%"/></style>'
    content = f'<document-content xmlns="urn:odf">{style}<body><text>{body}</text></body></document-content>'
    return archive({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content, **members})


def test_odt(tmp_path):
    body = (
        "<tracked-changes><deletion><p>rejected</p></deletion></tracked-changes>"
        '<h outline-level="1">Costs</h>'
        "<p>It cost<s/>$320<note><note-citation>1</note-citation><note-body><p>Before tax.</p></note-body>"
        "</note> in<annotation><p>Really?</p></annotation><frame><text-box><p>A box.</p></text-box></frame>"
        ' all, or $45<span style-name="up">2</span> &lt;net&gt;.</p>'
        "<list><list-item><p>Cranes</p></list-item></list><table><table-row>"
        "<table-cell><p>2020</p></table-cell><table-cell><p>4</p></table-cell></table-row></table>"
    )
    assert blocks(read(tmp_path, "a.odt", odt(body))) == [
        ("heading", "Costs"),
        ("paragraph", "It cost $320 in all, or $45[2] <net>."),
        ("paragraph", "A box."),
        ("list_item", "Cranes"),
        ("row", "2020: 4"),
        ("footnote", "Before tax."),
    ]


def test_rtf(tmp_path):
    content = (
        rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset134 SimSun;}}"
        rb"{\stylesheet{Normal;}{\s1 heading 1;}}{\header Draft\par}\pard\s1 Costs\par\pard "
        rb"The caf\'e9 {\deleted lost}paid $320{\super\chftn}{\footnote\pard\chftn Before tax.} to "
        rb"{\field{\*\fldinst HYPERLINK x}{\fldrslt Lee}} and $45{\super 2}{\*\annotation Why?}.\par "
        rb"{\f1\'d6\'d0\'ce\'c4} \u-10179?\u-8704?{\pict\bin2 }}}.\par"
        rb"\trowd\intbl 2020\cell 4\cell\row\pard\ls1{\listtext 1.\tab}Cranes.\par}"
    )
    assert blocks(read(tmp_path, "a.rtf", content)) == [
        ("heading", "Costs"),
        ("paragraph", "The café paid $320 to Lee and $45[2]."),
        ("paragraph", "中文 😀."),
        ("row", "2020: 4"),
        ("list_item", "1. Cranes."),
        ("footnote", "Before tax."),
    ]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(st.characters(max_codepoint=0xD7FF)))
def test_rtf_escapes_lose_no_character(text):
    escaped = "".join(rf"\u{ord(character)}\'3f" for character in text)
    assert "".join(part for _, part, _ in runs(rf"{{\rtf1 {escaped}}}".encode())) == text


def test_pptx(tmp_path):
    deck = Presentation()
    first, hidden, _, last = (deck.slides.add_slide(deck.slide_layouts[1]) for _ in range(4))
    first.shapes.title.text = "Costs"
    first.placeholders[1].text = "It cost $320"
    mark = first.placeholders[1].text_frame.paragraphs[0].add_run()
    mark.text = "1"
    mark.font._element.set("baseline", "30000")
    first.notes_slide.notes_text_frame.text = "Mention the tax."
    hidden.shapes.title.text = "Secret"
    hidden.element.set("show", "0")
    last.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Cranes are next."
    table = last.shapes.add_table(1, 2, 0, 99, 9, 9).table
    table.cell(0, 0).text, table.cell(0, 1).text = "2020", "4"
    deck.save(saved := io.BytesIO())
    document = read(tmp_path, "a.pptx", saved.getvalue())
    assert document.title == "Costs"
    assert sentences(document) == ["It cost $320[1]", "Mention the tax.", "Cranes are next.", "2020: 4"]
    assert [document.page_at(sentence.start) for sentence in document.sentences] == [1, 1, 4, 4]
    assert texts(document, "row") == ["2020: 4"]
    assert document.notes == ("Hidden slides were left out: 2.", "Slides with no readable text: 3.")


@pytest.mark.parametrize("ending", ["docx", "odt", "rtf", "pptx", "epub", "html", "mhtml"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"\xd0\xcf\x11\xe0" + "PowerPoint Document".encode("utf-16-le"), r"end in \.ppt"),
        (b"\x89PNG\r\n", r"end in \.png"),
        (b"%PDF-1.7", r"end in \.pdf"),
        (archive({"Index/Document.iwa": ""}), "Apple Pages"),
        (archive({"a": "a" * 2**21}, zipfile.ZIP_DEFLATED), "Unpacked.*1 MB"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
    ids=["password", "ppt", "image", "pdf", "pages", "unpacked", "damaged"],
)
def test_refusals_name_the_cause(tmp_path, monkeypatch, ending, content, cause):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match=cause):
        read(tmp_path, f"a.{ending}", content)


def test_locked_cut_and_blank_files(tmp_path):
    with pytest.raises(InputError, match="password"):
        read(tmp_path, "a.odt", odt("", **{"META-INF/manifest.xml": "<encryption-data/>"}))
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path, "a.rtf", rb"{\rtf1 It was cut sho")
    with pytest.raises(InputError, match="empty"):
        read(tmp_path, "a.odt", odt("<p/>"))
