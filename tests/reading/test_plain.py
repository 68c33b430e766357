import textwrap

import pytest

from tests.reading.views import blocks, sentences, texts
from workers.readers import read_file, read_text

PARAGRAPHS = [
    "The harbour board met on Monday and approved the café’s new quay. Work starts in June, and Captain "
    "Lee expects it to cost £4.5 million in all, which is more than the town had planned for.",
    "Fishermen opposed the plan because the works will close the eastern berth for eighteen months. They "
    "were promised a long-term fund and temporary moorings near the old lighthouse.",
]
CLEAN = "\n\n".join(["Harbour news", *PARAGRAPHS])
CHINESE = "港务局周二批准了新码头。工程将耗资4.85亿元，明年春天开工，渔民担心东边的泊位会关闭很长的时间。"


def saved(tmp_path, content):
    (tmp_path / "upload").write_bytes(content)
    return read_file(tmp_path / "upload", "Notes.TXT")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_editor_gives_what_pasting_gives(tmp_path, encoding, line_end):
    assert saved(tmp_path, CLEAN.replace("\n", line_end).encode(encoding)) == read_text(CLEAN)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("It’s a café.", "cp1252"),
        ("Die Fähre kostet 5 €. Grüße!", "cp1252"),
        ("Привет, как дела сегодня?", "cp1251"),
        (CHINESE, "gbk"),
        (CHINESE, "utf-16"),
    ],
)
def test_short_files(tmp_path, text, encoding):
    assert saved(tmp_path, text.encode(encoding)).text == text


@pytest.mark.parametrize("width", [40, 60, 72, 100, 1000])
@pytest.mark.parametrize(("gap", "indent"), [("\n\n", ""), ("\n", "    ")])
def test_any_layout_gives_the_same_document(width, gap, indent):
    wrapped = [textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in PARAGRAPHS]
    document = read_text(gap.join(["Harbour news", *wrapped]))
    assert document == read_text(CLEAN)
    assert (document.title, texts(document, "paragraph")) == ("Harbour news", PARAGRAPHS)


def test_wrapped_capitals_and_chinese():
    assert read_text(textwrap.fill(PARAGRAPHS[0].upper(), 50)).text == PARAGRAPHS[0].upper()
    assert read_text(textwrap.fill(CHINESE * 3, 23)).text == CHINESE * 3


@pytest.mark.parametrize(
    "lines",
    [
        ["The library closes on Friday"],
        ["Revenue grew in Asia", "Costs fell in Europe", "The board approved a dividend of ten cents."],
        ["The pump failed.", "The crew came.", "They fixed it."],
        ["Marketing: Okay", "Project Manager: We should open the meeting now .", "Marketing: Yes"],
        ["Great battery life", "The screen is too dim", "Would buy again", "Arrived late"],
        ["great battery life", "the screen is too dim outdoors", "would buy again", "arrived late"],
        ["The case cracked.", "I love it", "The screen is far too dim to read in the garden at noon."],
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_lines_of_prose_stay_sentences(lines, gap):
    assert sentences(read_text(gap.join(lines))) == lines


@pytest.mark.parametrize(
    ("typed", "heading"),
    [
        ("2.1 Costs and risks", "2.1 Costs and risks"),
        ("2. Costs", "2. Costs"),
        ("COSTS AND RISKS", "COSTS AND RISKS"),
        ("What will it cost?\n------", "What will it cost?"),
        ("Costs and risks", "Costs and risks"),
        ("## Costs", "Costs"),
    ],
)
def test_headings(typed, heading):
    assert texts(read_text(f"\n\n{typed}\n\n".join(PARAGRAPHS)), "heading") == [heading]


def test_lists():
    document = read_text(
        "We must:\n- Replace the pump\n  before Christmas\n• Train staff\n\n1) Report\n2) Rest"
    )
    assert sentences(document) == [
        "We must:",
        "Replace the pump before Christmas",
        "Train staff",
        "Report",
        "Rest",
    ]
    assert texts(document, "list_item")[-1] == "2) Rest"


def test_a_wrapped_number_or_dash_is_no_list():
    text = "The plan has three parts and needs\n5. That is cheap for such a quay\n- or so they say in town."
    assert blocks(read_text(text)) == [("paragraph", text.replace("\n", " "))]


def test_aligned_columns_are_a_table():
    table = "Year    Boats    Cost\n2020    12       4.5"
    assert blocks(read_text(f"{PARAGRAPHS[0]}\n\n{table}"))[1:] == [
        ("header", "Year | Boats | Cost"),
        ("row", "Year: 2020; Boats: 12; Cost: 4.5"),
    ]


def test_form_feeds_turn_pages_inside_a_sentence():
    document = read_text("The board met and\n\fapproved the quay. Work starts in June.\n\f")
    assert sentences(document) == ["The board met and approved the quay.", "Work starts in June."]
    assert [document.page_at(sentence.start) for sentence in document.sentences] == [1, 2]


def test_a_given_title_wins():
    assert read_text(CLEAN, "Minutes").title == "Minutes"


def test_a_sign_off_is_not_a_heading():
    document = read_text(
        "Dear Bo,\n\nThe pier is shut until May.\n\nKind Regards\n\nAna Lind\n\n"
        "P.S. The ferry will run as usual all through the winter."
    )
    assert texts(document, "heading") == []


def test_a_dotted_name_is_not_two_sentences():
    document = read_text(
        "Call Console.Write to print. Sales rose in March.Costs fell in Oslo.They rose again."
    )
    assert sentences(document) == [
        "Call Console.Write to print.",
        "Sales rose in March.",
        "Costs fell in Oslo.",
        "They rose again.",
    ]
