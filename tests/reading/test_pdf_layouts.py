"""Tables that are ruled only across, and justified lines that look like tables."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from summaries.core.document import BlockKind
from tests.reading.pdf_maker import lines, make_pdf
from workers.readers.pdf import read

ABOVE, BELOW = (
    "The workshop counted the faults of every bus in March.",
    "The worst buses will be sold in May.",
)
BOLD_HEADER = ("FONT", (0, 0), (-1, 0), "Helvetica-Bold")
RULES = {
    "below each row": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")],
    "above each row": [("LINEABOVE", (0, 0), (-1, -1), 0.5, "black")],
    "between rows": [("LINEBELOW", (0, 0), (-1, -2), 0.5, "black")],
    "none": [],
}


def read_story(tmp_path, *story):
    SimpleDocTemplate(str(path := tmp_path / "a.pdf")).build(list(story))
    return [block.text for block in read(path).blocks if block.kind is not BlockKind.HEADER]


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_long_table_keeps_its_header_and_leaves_the_sentences_around_it(tmp_path, rules):
    rows = [[f"B{100 + at}", ("Quarry", "Harbour", "Weir")[at % 3], str(200 + 13 * at)] for at in range(50)]
    table = Table(
        [["Bus", "Depot", "Miles"], *rows], [120, 160, 120], style=[BOLD_HEADER, *rules], hAlign="LEFT"
    )
    assert read_story(tmp_path, Paragraph(ABOVE), table, Paragraph(BELOW)) == [
        ABOVE,
        *("Bus: {}; Depot: {}; Miles: {}".format(*row) for row in rows),
        BELOW,
    ]


def test_rules_hold_a_wrapped_row_together_and_part_two_tables(tmp_path):
    style = [BOLD_HEADER, ("VALIGN", (0, 0), (-1, -1), "TOP"), *RULES["below each row"]]
    tasks = [
        ["Task", "Owner"],
        ["Paint the\nNorth Gate", "Ingrid\nOlsen"],
        ["Fit the mast", "Callum"],
        ["Sweep", "Bo"],
    ]
    costs = [["Item", "Hours", "Cost"], ["Rope", "2", "$40"], ["Tar", "3", "$15"]]
    assert read_story(
        tmp_path,
        Table(tasks, [200, 200], style=style, spaceAfter=12),
        Paragraph(ABOVE),
        Table(costs, [150, 150, 100], style=style, spaceBefore=12),
    ) == [
        "Task: Paint the North Gate; Owner: Ingrid Olsen",
        "Task: Fit the mast; Owner: Callum",
        "Task: Sweep; Owner: Bo",
        ABOVE,
        "Item: Rope; Hours: 2; Cost: $40",
        "Item: Tar; Hours: 3; Cost: $15",
    ]


def justified(text, y, width=400):
    words = text.split()
    widths = [stringWidth(word, "Helvetica", 11) for word in words]
    gap = (width - sum(widths)) / (len(words) - 1)
    return [lines(word, 72 + sum(widths[:at]) + gap * at, y) for at, word in enumerate(words)]


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (1, 0, 3, 2), (0, 3, 1, 2)])
def test_justified_lines_stay_in_their_sentence(tmp_path, order):
    full = [
        "this agreement is the whole of what the parties have agreed, and replaces all prior",
        "contemporaneous representations, discussions, Proposals,",
        "negotiations, conditions, communications, understandings,",
        "letters and promises between the parties or between any of their agents, and those",
    ]
    rows = [full[at] for at in order]
    steps = [step for at, row in enumerate(rows) for step in justified(row, 150 + 14 * at)]
    draft = read(make_pdf(tmp_path / "a.pdf", [*steps, lines("of their heirs.", y=206)]))
    assert [block.text for block in draft.blocks] == [" ".join([*rows, "of their heirs."])]
