"""Lists, boxes and tables, which every format hands over in the same blocks."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.words import count_words
from tests.reading.saved_files import read
from tests.reading.views import sentences, texts, with_lead_ins
from workers.readers import read_text


def page(tmp_path, markup):
    return read(tmp_path, "a.html", f"<meta charset=utf-8>{markup}".encode())


def table(*rows):
    return f"<table>{''.join('<tr><td>' + '<td>'.join(row) for row in rows)}</table>"


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Guests must never:\n\n- Light fires.\n- Feed the deer.", "Guests must never: Feed the deer."),
        (
            "Guests of the park must never:\nLight fires.\nFeed the deer.",
            "Guests of the park must never: Feed the deer.",
        ),
        ("Guests must never:\n\nlight fires\n\nfeed the deer", "Guests must never: feed the deer"),
        ("We do not cover the following.\n\n1. Theft.\n2. Floods.", "We do not cover the following. Floods."),
        ("# Exclusions\n\n- Theft\n- Floods", "Exclusions Floods"),
        ("# Cover\n\n- Theft\n- Floods", "Floods"),
        ("Rules:\n\n- Do not:\n  - run;\n  - dive.", "Rules: Do not: dive."),
        ("Rules:\n\n- Do not:\n  - run;\n- Shower first.", "Rules: Shower first."),
        ("1. It must not:\n(a) sublet;\n(b) smoke.\n2. It pays rent.", "It pays rent."),
        ("Never:\n\n- Light fires.\n\nThe park shuts at six.", "The park shuts at six."),
        ("Never:\n\n" + "".join(f"- Do thing {n}.\n" for n in range(50)), "Never: Do thing 49."),
        ("Never:\n\nLight fires.\n\nFeed the deer.", "Never: Feed the deer."),
        ("Never:\n\nLight fires.\n\nThe park shuts at six.", "The park shuts at six."),
        ("- Never:\n- Light fires.\n- Feed the deer.", "Never: Feed the deer."),
        ("# Exclusions\n\n## Property\n\nThese apply to all.\n\n- Floods", "Exclusions Floods"),
        ("# Exclusions\n\n- Floods\n\n# Cover\n\n- Fire", "Fire"),
        ("The following are banned. Ask if in doubt.\n\n- Dogs", "The following are banned. Dogs"),
        ("# Can I bring a dog?\n\nNo, never.", "Can I bring a dog? No, never."),
        (
            "The council met.\n\nThese plans were approved by the council:\n\nExtension to a shed\n\n"
            "Change of use for a barn\n\nLetters\n\n(a) None came from the county.\n\n(b) The mayor wrote.",
            "The mayor wrote.",
        ),
        ("It is open.\n\nNever:\n\nOn deck\n\n(a) Run.\n\n(b) Smoke.", "Never: Smoke."),
        ("严禁下列行为：\n\n- 吸烟。\n- 点火。", "严禁下列行为： 点火。"),
    ],
)
def test_an_item_has_its_lead_in(text, last):
    assert with_lead_ins(read_text(text))[-1] == last


def test_bare_items_above_a_paragraph_are_not_taken_for_its_headings():
    text = "Welcome.\n\nGuests must never:\n\nLight fires\n\nFeed the deer\n\nThe park shuts at six tonight."
    assert with_lead_ins(read_text(text))[2:] == [
        "Guests must never: Light fires",
        "Guests must never: Feed the deer",
        "The park shuts at six tonight.",
    ]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("[ ] The claim is paid.\n[x] The claim is refused.", ["The claim is refused."]),
        ("The claim is ☐ paid ☒ refused.", ["The claim is", "The claim is ☒ refused."]),
        ("( ) The claim is paid.\n(x) The claim is refused.", ["The claim is refused."]),
        ("☐\n\nThe claim is paid.\n\n☒\n\nThe claim is refused.", ["The claim is refused."]),
        ("Smoker: Yes ☐ No ☒", ["Smoker:", "Smoker: No ☒"]),
        (
            "Insured? ☒ Yes ☐ No. The policy ends in May.",
            ["Insured?", "Insured? ☒ Yes", "The policy ends in May."],
        ),
        ("Insured? ( ) Yes (x) No", ["Insured?", "Insured? (x) No"]),
        ("是否调整：□ 是 √ 否", ["是否调整：", "是否调整： √ 否"]),
        ("- ☐ Pay the claim.\n  - Send 400 pounds.\n- ☒ Close the file now.", ["Close the file now."]),
        ("□ Sales rose in May.", ["□ Sales rose in May."]),
        ("The buyer pays [ ] pounds on signing.", ["The buyer pays [ ] pounds on signing."]),
    ],
)
def test_only_ticked_options_are_sentences(text, kept):
    document = read_text(text)
    assert with_lead_ins(document) == kept
    assert document.text.count("☐") >= text.count("☐")


def test_the_controls_of_a_web_form(tmp_path):
    document = page(
        tmp_path,
        "<form><p>Outcome:</p><label><input type=radio> Paid</label><br>"
        "<label><input type=radio checked> Refused"
        "</label><p>The amount was <input value=400> pounds.</p></form>",
    )
    assert with_lead_ins(document) == ["Outcome:", "Outcome: ☒ Refused", "The amount was 400 pounds."]


@pytest.mark.parametrize(
    ("markup", "kept"),
    [
        (table(["Rent", "£500"], ["Term", "Two years"]), ["Rent: £500", "Term: Two years"]),
        (table(["Was anyone hurt?", "No"], ["Name", "A tenant"]), ["Was anyone hurt? No", "Name: A tenant"]),
        (
            "<table><tr><th rowspan=2>Port<th colspan=2>Boats<tr><th>In<th>Out"
            "<tr><td>North<td>4<td>9</table>",
            ["Port: North; Boats In: 4; Boats Out: 9"],
        ),
        (
            "<table><tr><th>Port<th>Year<th>Boats<tr><td rowspan=2>North<td>2025<td>4"
            "<tr><td>2026<td></table>",
            ["Port: North; Year: 2025; Boats: 4", "Port: North; Year: 2026"],
        ),
        (
            table(["", "May", "June"], ["Sales", "4", "5"], ["", "Start", "End"], ["Stock", "7", "6"]),
            ["Sales; May: 4; June: 5", "Stock; Start: 7; End: 6"],
        ),
        (
            table(["Motion", "Mover", "Result"], ["The hall should be sold this year.", "Chair", "Lost"]),
            ["Motion: The hall should be sold this year.; Mover: Chair; Result: Lost"],
        ),
        (
            table(
                ["Covered", "Not covered"], ["We pay for damage by fire.", "Damage by wear over the years."]
            ),
            [
                "Covered:",
                "Covered: We pay for damage by fire.",
                "Not covered:",
                "Not covered: Damage by wear over the years.",
            ],
        ),
        (
            table(["Check", "Yes", "No"], ["Exits are clear", "☐", "☒"]),
            ["Exits are clear:", "Exits are clear: ☒ No"],
        ),
        (
            table(["Ana", "Paris", "Clerk"], ["Bo", "Rome", "Cook"]),
            ["Ana | Paris | Clerk", "Bo | Rome | Cook"],
        ),
        (table(["Name", "Ana Silva"], ["Age", "42"]), ["Name: Ana Silva", "Age: 42"]),
        (
            "<p>We do not cover:</p>" + table(["Item", "Limit"], ["Floods", "£500"]),
            ["We do not cover:", "We do not cover: Item: Floods; Limit: £500"],
        ),
        (
            table(["The hall will close in May. Staff will move.", "Defeated"]),
            ["Defeated:", "Defeated: The hall will close in May.", "Defeated: Staff will move."],
        ),
        ("<p>Never:<br>• Light fires.<br>• Dive.", ["Never:", "Never: Light fires.", "Never: Dive."]),
        (table(["☐", "The claim is paid."], ["☒", "The claim is refused."]), ["The claim is refused."]),
    ],
)
def test_a_row_is_cited_with_what_gives_it_meaning(tmp_path, markup, kept):
    assert with_lead_ins(page(tmp_path, markup)) == kept


def test_figures_with_no_header_are_shown_and_noted(tmp_path):
    document = page(
        tmp_path, "<p>The counts of the three ports follow.</p>" + table(["4", "5", "6"], ["7", "8", "9"])
    )
    assert (sentences(document), texts(document, "table")) == (
        ["The counts of the three ports follow."],
        ["4 | 5 | 6\n7 | 8 | 9"],
    )
    assert "not summarized" in document.notes[0]


def test_a_csv_of_figures_is_read_by_rows(tmp_path):
    document = read(tmp_path, "a.csv", b"Port,Boats,Fees\nNorth,4,900\nSouth,7,1200\n")
    assert sentences(document) == ["Port: North; Boats: 4; Fees: 900", "Port: South; Boats: 7; Fees: 1200"]


def test_an_unbroken_run_is_no_sentence():
    document = read_text(f"The key follows. {'aB3/' * 50_000} Keep it safe.")
    assert sentences(document) == ["The key follows.", "Keep it safe."]
    assert "without a space" in document.notes[0]


def test_thai_is_counted_by_its_words():
    assert count_words("การก่อสร้างจะเริ่มในเดือนมีนาคม 2027") == 8


def test_numbers_of_a_pleading_s_lines_are_dropped():
    lines = [
        "The tenant says that the roof",
        "leaked for two years and that",
        "the owner did nothing at all",
        "about it.",
    ]
    document = read_text("\n".join(f"{number:>2}   {line}" for number, line in enumerate(lines, 1)))
    assert sentences(document) == [" ".join(lines)]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*"☐☒□⍰|:.?\n\n\t", "[x]", "( )", " ", " ", "- ", "(a) ", "Not", "word", "0:04", "7", "ไทย"]
        ),
        max_size=40,
    )
)
def test_sentences_are_always_trimmed_slices_in_order(pieces):
    document = read_text("Opening words.\n\n" + "".join(pieces))
    bounds = [offset for sentence in document.sentences for offset in sentence[:2]]
    assert bounds == sorted(bounds)
    assert all(text and text == text.strip() and "⍰" not in text for text in sentences(document))
    assert len(with_lead_ins(document)) == len(document.sentences)
