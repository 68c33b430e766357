import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption

from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from summaries.core.limits import MAX_PAGES
from tests.reading.pdf_maker import CHINESE, lines, make_pdf, wrap
from workers.readers.pdf import read

HARBOUR = (
    "The harbour board met on Tuesday and agreed to dredge the northern channel before the winter storms "
    "arrive, because two ferries ran aground there last year and the insurers have said that they will not "
    "renew their cover unless the work is finished and inspected by an independent surveyor."
)
LIBRARY = (
    "The library will open on Sundays from March, after a survey found that most of the people who work in "
    "the town cannot reach it during the week, and volunteers have offered to staff the desk."
)
BOLD = "Helvetica-Bold"


@pytest.fixture
def draft_of(tmp_path):
    return lambda *pages, **options: read(make_pdf(tmp_path / "test.pdf", *pages, **options))


def prose(draft):
    return [block.text for block in draft.blocks if block.kind.is_prose]


def test_columns_drawn_across_the_page_are_read_down_it(draft_of):
    rows = wrap(HARBOUR, 210)
    steps = [lines("Town Notes for the Autumn and the Winter", y=100, size=20, font=BOLD)]
    for index in range(4):
        steps += [
            lines(rows[index], y=150 + 14 * index),
            lines(rows[4 + index : 5 + index], 310, 150 + 14 * index),
        ]
    draft = draft_of([*steps, lines(wrap(LIBRARY, 210), 310, 230)])
    assert draft.title == "Town Notes for the Autumn and the Winter"
    assert prose(draft) == [HARBOUR, LIBRARY]


def test_a_paragraph_runs_on_past_a_footnote_and_the_page_furniture(draft_of):
    rows = wrap(HARBOUR.replace("Tuesday", "Tuesday^1^"))

    def furniture(number):
        return [lines("Harbour Board Minutes", y=40, size=9), lines(f"Page {number} of 2", 280, 810, 9)]

    stamp = lines("Received 3 May by the clerk", 25, 500, angle=90)
    watermark = lines("DRAFT", 200, 500, 60, angle=45)
    draft = draft_of(
        [
            *furniture(1),
            stamp,
            watermark,
            lines(rows[:2], y=700),
            lines("^1^ In the town hall.", y=760, size=8),
        ],
        [*furniture(2), lines(rows[2:], y=90)],
    )
    paragraph, note = draft.blocks
    assert (paragraph.text, paragraph.page) == (HARBOUR, 1)
    assert paragraph.page_turns == [(HARBOUR.index(rows[2]), 2)]
    assert (note.kind, note.text) == (BlockKind.FOOTNOTE, "1 In the town hall.")
    assert draft.notes == []


def test_body_text_and_headings_that_recur_at_the_top_of_pages_stay(draft_of):
    texts = [f"The count on day {day} was taken at noon." for day in range(1, 5)]
    draft = draft_of(
        *([lines(f"Day {day}", y=70, size=18), lines(text, y=110)] for day, text in enumerate(texts, 1))
    )
    assert prose(draft) == texts
    assert len(draft.blocks) == 8


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        ("The fee rose to $320^1^ in May.", "The fee rose to $320 in May."),
        ("It was sold for $5m^2^ in May.", "It was sold for $5m in May."),
        ("The staff grew to 45^1^ in 2019.^2,3^", "The staff grew to 45 in 2019."),
        ("The plot covers 40 m^2^ of land.", "The plot covers 40 m² of land."),
        ("We counted 3 × 10^6^ cells and 2^32^ keys.", "We counted 3 × 10^6 cells and 2^32 keys."),
        ("The error fell to 10^-3^ as x^2^ grew.", "The error fell to 10^-3 as x^2 grew."),
        ("They met on the 21^st^ of May.", "They met on the 21st of May."),
    ],
)
def test_note_marks_go_and_exponents_stay(draft_of, drawn, expected):
    assert prose(draft_of([lines(drawn), lines("^1^ Before tax.", y=760, size=8)])) == [expected]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("inter-", "national", "international"),
        ("long-", "term", "long-term"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("Anglo-", "Danish", "Anglo-Danish"),
        ("COVID-", "19", "COVID-19"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("co-", "operative", "co-operative"),
        ("high-", "est", "highest"),
    ],
)
def test_hyphens_at_line_ends(draft_of, end, start, joined):
    opening = "The co-operative has published a report on its"
    draft = draft_of([lines([f"{opening} {end}", f"{start} work."])])
    assert prose(draft) == [f"{opening} {joined} work."]


def test_chinese_lines_join_without_spaces(draft_of):
    rows = ["港务局星期二开会，决定在冬季风暴到来之前疏浚北部", "航道，并请独立验船师检查。"]
    assert prose(draft_of([lines(rows, font=CHINESE)])) == ["".join(rows)]


def test_kinds_of_block(draft_of):
    cells = [["Port", "Ships", "Tonnes"], ["North", "12", "3,400"], ["South", "7", "1,950"]]
    draft = draft_of(
        [
            lines("Annual Report", y=100, size=20, font=BOLD),
            lines(wrap(HARBOUR)),
            lines("No ship may enter after dark.", y=230, font=BOLD),
            lines("2.1 Plans", y=270, font=BOLD),
            lines(["• Dredge the channel", "• Repair the pier"], y=300),
            *(lines(column, 72 + 150 * index, 360) for index, column in enumerate(zip(*cells, strict=True))),
            lines(["for ship in port:", "    count(ship)"], y=450, font="Courier"),
        ]
    )
    assert [block.kind for block in draft.blocks] == [
        *(
            "heading",
            "paragraph",
            "paragraph",
            "heading",
            "list_item",
            "list_item",
            "header",
            "row",
            "row",
            "code",
        )
    ]
    assert draft.blocks[4].text == "Dredge the channel"
    assert draft.blocks[7].text == "; ".join(map(": ".join, zip(*cells[:2], strict=True)))


def test_a_page_set_sideways_is_read(draft_of):
    assert prose(draft_of([lines(wrap(LIBRARY), 150, 700, angle=90)])) == [LIBRARY]


def test_a_copy_protected_file_is_read(draft_of):
    protection = StandardEncryption("", ownerPassword="owner", canCopy=0)
    assert prose(draft_of([lines(wrap(LIBRARY))], encrypt=protection)) == [LIBRARY]


def test_pages_without_text_are_reported(draft_of):
    draft = draft_of([lines(wrap(HARBOUR))], [], [], [lines(wrap(LIBRARY))])
    assert draft.notes == ["2 of 4 pages read; pages 2-3 have no readable text."]


def test_pages_beyond_a_thousand_are_read(draft_of):
    assert draft_of(*[[]] * 1_100, [lines(wrap(LIBRARY))]).blocks[0].page == 1_101


def test_refusals_name_their_cause(draft_of, tmp_path):
    with pytest.raises(InputError, match="password-protected"):
        draft_of([lines("Secret.")], encrypt="password")
    with pytest.raises(InputError, match="2,001 pages; the limit is 2,000"):
        draft_of(*[[]] * (MAX_PAGES + 1))
    with pytest.raises(InputError, match="no readable text"):
        draft_of([])
    path = make_pdf(tmp_path / "cut.pdf", [lines(wrap(HARBOUR))])
    for content, cause in [(path.read_bytes()[:300], "damaged"), (b"", "empty")]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            read(path)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True), st.integers(1, 3), st.integers(4, 12))
def test_every_word_is_kept_in_order_on_its_page(tmp_path_factory, random, columns, depth):
    words = random.choices(HARBOUR.split() + LIBRARY.split(), k=250)
    width = 480 / columns
    rows = wrap(" ".join(words), width - 20)
    flows = [rows[start : start + depth] for start in range(0, len(rows), depth)]
    pages = [flows[start : start + columns] for start in range(0, len(flows), columns)]
    steps = [[lines(flow, 60 + width * index, 80) for index, flow in enumerate(page)] for page in pages]
    found = []
    for block in read(make_pdf(tmp_path_factory.mktemp("pdf") / "flow.pdf", *steps)).blocks:
        turns = [(0, block.page), *block.page_turns, (None, None)]
        for index, (start, page) in enumerate(turns[:-1]):
            found += [(word, page) for word in block.text[start : turns[index + 1][0]].split()]
    assert found == [
        (word, number)
        for number, page in enumerate(pages, 1)
        for flow in page
        for word in " ".join(flow).split()
    ]


@pytest.mark.parametrize("text", ["Item {} shipped on time.", "Every page says this."])
def test_a_lone_sentence_high_on_each_page_is_no_header(draft_of, text):
    draft = draft_of(*([lines(text.format(page), y=50), lines(str(page), 290, 800)] for page in range(1, 5)))
    assert [block.text for block in draft.blocks] == [text.format(page) for page in range(1, 5)]


def test_short_lines_under_balanced_columns_come_after_both(draft_of):
    rows = wrap(HARBOUR, 210)
    draft = draft_of([lines(rows[:4]), lines(rows[4:], 310), lines("Signed by the clerk.", y=230)])
    assert prose(draft) == [HARBOUR, "Signed by the clerk."]
