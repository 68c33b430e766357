"""Charts, SmartArt and pictures inside Word, PowerPoint and OpenDocument files."""

import datetime
import io
import zipfile

import docx
import pptx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image, ImageDraw, ImageFont
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE

from summaries.core import limits
from tests.reading.saved_files import archive, read
from tests.reading.test_pdf_scans import needs
from tests.reading.views import sentences, texts, with_lead_ins

DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
XMLNS = nsdecls("w", "wp", "a", "r", "c", "dgm")
NOTICE = "The ferry will not sail on 14 March."
ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "draw", "style", "table", "chart", "fo", "xlink")
)


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def blank_slide():
    show = pptx.Presentation()
    slide = show.slides.add_slide(show.slide_layouts[5])
    slide.shapes.title.text = "Harbour"
    return show, slide


def with_chart(data, kind=XL_CHART_TYPE.COLUMN_CLUSTERED):
    show, slide = blank_slide()
    return show, slide.shapes.add_chart(kind, 0, 0, 10**6, 10**6, data).chart


def in_word(kind, reference, part):
    document = docx.Document()
    key = document.part.relate_to(
        Part(PackURI("/word/part.xml"), "text/xml", part, document.part.package), kind
    )
    paragraph = document.add_paragraph("The figures ")
    paragraph.add_run()._r.append(
        parse_xml(
            f'<w:drawing {XMLNS}><wp:inline><a:graphic><a:graphicData uri="{DRAWING}/{kind}">'
            f'<{reference}="{key}"/></a:graphicData></a:graphic></wp:inline></w:drawing>'
        )
    )
    paragraph.add_run("are below.")
    return saved(document)


def open_document(body, styles="", **members):
    body = f"<office:body><office:text>{body}</office:text></office:body>"
    content = f"<office:document-content {ODF}>{styles}{body}</office:document-content>"
    return archive({"content.xml": content, **members})


def test_a_chart_gives_rows_with_their_labels_and_units(tmp_path):
    data = CategoryChartData()
    data.categories = ["North <b>", "South"]
    data.add_series("Cost", [1200.5, None], '"£"#,##0.00')
    data.add_series("Share", [0.25, 0.755], "0.0%")
    show, chart = with_chart(data)
    chart.chart_title.text_frame.text = "Dredging"
    chart.category_axis.axis_title.text_frame.text = "Quay"
    chart.value_axis.axis_title.text_frame.text = "yearly"
    rows = [
        "Quay: North <b>; Cost (yearly): £1,200.50; Share (yearly): 25.0%",
        "Quay: South; Share (yearly): 75.5%",
    ]
    slides = read(tmp_path, "a.pptx", saved(show))
    assert (sentences(slides), texts(slides, "caption"), slides.notes) == (rows, ["Dredging"], ())
    word = read(tmp_path, "a.docx", in_word("chart", "c:chart r:id", chart.part.blob))
    assert (sentences(word), word.notes) == (["The figures are below.", *rows], ())


def test_categories_that_are_dates_groups_or_figures(tmp_path):
    dates, groups, points = CategoryChartData(), CategoryChartData(), XyChartData()
    dates.categories = [datetime.date(2027, 2, 1)]
    dates.add_series("Ships", [4])
    year = groups.add_category("Year 1")
    year.add_sub_category("Spring")
    year.add_sub_category("Autumn")
    groups.add_series("Total Ships", [4, 9])
    points.add_series("Depth").add_data_point(1.5, 7)
    shows = [with_chart(dates), with_chart(groups), with_chart(points, XL_CHART_TYPE.XY_SCATTER)]
    assert [sentences(read(tmp_path, "a.pptx", saved(show))) for show, _ in shows] == [
        ["1 February 2027; Ships: 4"],
        ["Year 1 Spring; Total Ships: 4", "Year 1 Autumn; Total Ships: 9"],
        ["1.5; Depth: 7"],
    ]


def test_a_damaged_chart_is_noted(tmp_path):
    document = read(tmp_path, "a.docx", in_word("chart", "c:chart r:id", b"<c"))
    assert document.notes == ("Some charts, diagrams or drawings were not read.",)


def test_smartart_is_read_in_its_own_order_and_nesting(tmp_path):
    steps = {"c": "Repair the crane.", "b": "dump silt", "a": "Crews must not:"}
    points = "".join(
        f'<dgm:pt modelId="{key}"><dgm:t><a:p><a:r><a:t>{text}</a:t></a:r></a:p></dgm:t></dgm:pt>'
        for key, text in steps.items()
    )
    links = "".join(
        f'<dgm:cxn srcId="{above}" destId="{below}" srcOrd="{place}"/>'
        for above, below, place in ["0c1", "0a0", "ab0", "ba0"]
    )
    part = (
        f'<dgm:dataModel {XMLNS}><dgm:ptLst>{points}<dgm:pt modelId="0" type="doc"/></dgm:ptLst>'
        f"<dgm:cxnLst>{links}</dgm:cxnLst></dgm:dataModel>"
    )
    document = read(tmp_path, "a.docx", in_word("diagram", "dgm:relIds r:dm", part.encode()))
    assert with_lead_ins(document)[1:] == [
        "Crews must not:",
        "Crews must not: dump silt",
        "Repair the crane.",
    ]
    assert document.notes == ()


def test_an_opendocument_chart(tmp_path):
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in [("", "Ships"), ("May", "4")]
    )
    chart = (
        f"<office:document-content {ODF}><office:body><office:chart><chart:chart><table:table>{rows}"
        "</table:table></chart:chart></office:chart></office:body></office:document-content>"
    )
    body = '<text:p>More came.<draw:frame><draw:object xlink:href="./One"/></draw:frame></text:p>'
    content = open_document(body, **{"One/content.xml": chart})
    assert sentences(read(tmp_path, "a.odt", content)) == ["More came.", "May; Ships: 4"]
    shares = chart.replace("<office:body>", "<style:percentage-style/><office:body>")
    assert read(tmp_path, "a.odt", open_document(body, **{"One/content.xml": shares})).text.endswith("⍰")


def notice():
    """Its lower half is what the documents cut off."""
    picture = Image.new("L", (600, 200), 255)
    for top, text in [(30, NOTICE), (130, "The old timetable still holds today.")]:
        ImageDraw.Draw(picture).text((20, top), text, 0, ImageFont.load_default(28))
    picture.save(content := io.BytesIO(), "PNG", dpi=(100, 100))
    return content


def word_with_pictures():
    document = docx.Document()
    document.add_paragraph("Read this notice.")
    for _ in range(2):
        fill = document.add_picture(notice())._inline.find(".//{*}blipFill")
        fill.append(parse_xml(f'<a:srcRect {XMLNS} b="50000"/>'))
    hidden = document.add_paragraph().add_run()
    hidden.add_picture(notice())
    hidden.font.hidden = True
    return saved(document)


def slides_with_pictures():
    show, slide = blank_slide()
    slide.shapes.add_textbox(0, 0, 10, 10).text = "Read this notice."
    slide.shapes.add_picture(notice(), 0, 10**6).crop_bottom = 0.5
    slide.shapes.add_picture(notice(), 10**8, 0)
    return saved(show)


def text_with_pictures():
    return open_document(
        '<text:p>Read this notice.<draw:frame draw:style-name="cut"><draw:image xlink:href="a.png"/>'
        "</draw:frame></text:p>",
        '<style:style style:name="cut">'
        '<style:graphic-properties fo:clip="rect(0cm, 0cm, 2.54cm, 0cm)"/></style:style>',
        **{"a.png": notice().getvalue()},
    )


WITH_PICTURES = {"a.docx": word_with_pictures, "a.pptx": slides_with_pictures, "a.odt": text_with_pictures}


@needs("eng", "osd")
@pytest.mark.parametrize("name", WITH_PICTURES)
def test_what_a_picture_shows_is_read_once(tmp_path, name):
    document = read(tmp_path, name, WITH_PICTURES[name]())
    assert sentences(document) == ["Read this notice.", NOTICE]
    (note,) = document.notes
    assert "read by OCR" in note


@pytest.mark.parametrize("name", WITH_PICTURES)
def test_pictures_past_the_time_limit_are_counted(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_PICTURES_SECONDS", 0)
    document = read(tmp_path, name, WITH_PICTURES[name]())
    assert sentences(document) == ["Read this notice."]
    assert "Pictures are read for at most 0 seconds. Those that were left: 1." in document.notes


def test_a_damaged_picture_is_counted(tmp_path):
    with zipfile.ZipFile(io.BytesIO(text_with_pictures())) as whole:
        content = archive({"content.xml": whole.read("content.xml"), "a.png": whole.read("a.png")[:200]})
    assert read(tmp_path, "a.odt", content).notes == ("Pictures in which no text was read: 1.",)
