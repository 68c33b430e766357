import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.errors import AmbiguousColumnError, InputError
from tests.reading.views import texts
from workers.readers import read_file
from workers.readers.isolated import read_isolated

FIRST, SECOND = "It boils fast, and looks good.", "Table 4: the lid broke in a week."


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("table") / "a.csv"

    def save(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return path, path.name

    return save


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (f'id,review\n1,"{FIRST}"\n2,{SECOND}\n', [2, 3]),
        (f"sep=;\r\nid;review\r\n1;{FIRST}\r\n2;{SECOND}\r\n", [2, 3]),
        (f"Kettle reviews;\n;\nid;opinion\n1;{FIRST}\n;\n2;{SECOND}\n", [4, 6]),
        (f"1\t{FIRST}\n2\t{SECOND}\n", [1, 2]),
        (f"id,review,stars\n1,{FIRST},5\n2,{SECOND}\n", [2, 3]),
        (f'id,review\n1,"It boils fast,\nand looks good."\n2,\n3,{SECOND}\n', [2, 4]),
        (f"comment\n{FIRST}\n{SECOND}\n", [2, 3]),
        (f"{FIRST}\n{SECOND}\n", [1, 2]),
    ],
)
def test_saved_forms_give_the_same_rows(save, text, rows, encoding):
    document = read_file(*save(text, encoding))
    assert texts(document, "paragraph") == [FIRST, SECOND]
    assert [document.place_at(block.start) for block in document.blocks] == [f"row {row}" for row in rows]
    assert document.page_at(0) is None


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text('ab ,;"\n\t', max_size=20), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_cell_that_a_spreadsheet_writes_is_read_whole(save, middles, delimiter):
    cells = [f"It was {middle} very good." for middle in middles]
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([("id", "review"), *enumerate(cells)])
    assert texts(read_file(*save(out.getvalue())), "paragraph") == [" ".join(cell.split()) for cell in cells]


def test_notes_name_the_column_and_the_empty_rows(save):
    document = read_file(*save(f"id,review\n1,{'It works well. ' * 10_000}\n2,\n"))
    assert len(document.sentences) == 10_000
    assert document.notes == (
        "Column “review” was read: 1 of 2 rows have text there.",
        "Rows with no text there: 3.",
        "The other columns are not summarized: “id”.",
    )


def test_two_text_columns_need_a_choice(save):
    file = save(f"id;pros;cons\n1;{FIRST};{SECOND}\n")
    with pytest.raises(AmbiguousColumnError) as raised:
        read_isolated(*file)
    assert set(raised.value.columns) == {"pros", "cons"}
    assert read_isolated(*file, column="Cons").text == SECOND


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('id,review\n1,"It is open\n2,It is good\n', "Row 2 has a quotation mark"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(save, text, cause):
    with pytest.raises(InputError, match=cause):
        read_file(*save(text))


def test_an_answer_is_not_taken_for_the_header(save):
    document = read_file(*save(f"5;{FIRST}\nn/a;No comment\n4;Great content\n1;{SECOND}\n"))
    assert texts(document, "paragraph") == [FIRST, "No comment", "Great content", SECOND]


def test_chinese_names_are_not_taken_for_text(save):
    assert read_file(*save("姓名,意见\n欧阳小明,水壶烧水很快而且好看。\n")).text == "水壶烧水很快而且好看。"


def test_group_labels_above_the_header_are_not_text(save):
    assert read_file(*save(f"Order,,Opinion\nid,stars,review\n1,2,{SECOND}\n")).text == SECOND


@pytest.mark.parametrize("labels", [("liked", "disliked"), ("What you liked", "What went wrong")])
def test_a_header_above_two_columns_of_prose(save, labels):
    file = save(",".join(labels) + f'\n"{FIRST}",{SECOND}\nIt is quiet at night.,The cord is too short.\n')
    assert texts(read_file(*file, column=labels[1]), "paragraph") == [SECOND, "The cord is too short."]


@pytest.mark.parametrize("zone", ["GMT+1", "EST", "UTC"])
def test_a_form_export_with_time_zones_has_a_header(save, zone):
    rows = f"Timestamp,How was it?,Your town\n2024/01/02 3:04:05 PM {zone},It was a very long wait,Oslo\n"
    assert read_file(*save(rows)).text == "It was a very long wait"


@pytest.mark.parametrize("name", ["Agent reply", "Sent"])
def test_the_complaint_is_chosen_over_a_stock_reply(save, name):
    complaints = ["My parcel never came.", "I was charged twice."] * 3
    reply = "Thank you for writing about case {}. We are very sorry and will write again with a full answer."
    lines = [f"{at},{text},{reply.format(at)}" for at, text in enumerate(complaints)]
    file = save("\n".join([f"id,Problem,{name}", *lines]))
    document = read_file(*file)
    assert texts(document, "paragraph") == complaints
    assert (document.column, document.columns) == ("Problem", ("Problem", name))
    whole = read_file(*file, column="*")
    assert "Problem: My parcel never came." in whole.text
    assert reply.format(5) in whole.text
