import json
from dataclasses import replace
from io import StringIO
from itertools import pairwise, permutations
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command

from summaries.core import limits
from summaries.core.changes import sequences
from summaries.core.changes.compare import compare
from summaries.core.document import BlockKind, PageStart
from summaries.core.errors import InputError
from tests.changes.planting import missed, paragraphs_of, plant, restyled, unplanted
from tests.site.rows import document_of
from workers.readers import read_text

CONTRACTS = sorted((Path(__file__).parents[2] / "workers/evaluation/suite").glob("contract-*.txt"))
RENT = "The Tenant shall pay the rent on the first day of each month."
REFUND = "The Tenant may have a refund of the deposit when the keys come back."
LAW = "This lease is governed by the law of England."
PETS = "Pets need the written consent of the Landlord."


def report_of(old, new):
    return compare(*(read_text(one if isinstance(one, str) else "\n\n".join(one)) for one in (old, new)))


def lines(old, new):
    return [line.text for line in report_of(old, new).summary]


def kinds(old, new):
    return [change.kind for change in report_of(old, new).changes]


def numbered(*clauses, first=1):
    return [f"{number}. {clause}" for number, clause in enumerate(clauses, first)]


@pytest.mark.parametrize("path", CONTRACTS, ids=lambda path: path.stem)
def test_every_planted_change_is_found_and_nothing_else(path):
    paragraphs = paragraphs_of(path.read_text(encoding="utf-8"))
    old = read_text("\n\n".join(paragraphs))
    for seed in range(6):
        edited, planted = plant(paragraphs, random := Random(seed))
        new = read_text(restyled(edited, random))
        changes = compare(old, new).changes
        assert missed(planted, changes) == [], seed
        assert [one for one in unplanted(planted, changes) if one.aspects != ("reference",)] == [], seed
        for source in (source for change in changes for source in change.sources):
            assert source.quote == (old, new)[source.document].text[source.start : source.end]


@pytest.mark.parametrize("path", CONTRACTS, ids=lambda path: path.stem)
def test_blocks_that_end_anywhere_are_no_change(path):
    paragraphs, random = paragraphs_of(path.read_text(encoding="utf-8")), Random(1)
    words = " ".join(paragraphs).split()
    cuts = [0, *sorted(random.sample(range(1, len(words)), 25)), len(words)]
    pieces = [" ".join(words[start:end]) for start, end in pairwise(cuts)]
    assert compare(document_of(*paragraphs), document_of(*pieces)).changes == ()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (RENT, RENT),
        ('The "Goods" are the Seller\'s.', "The “Goods” are the Seller’s."),
        (
            "Notice of termination is non-binding and final.",
            "Notice of termi-\nnation is non-\nbinding and ﬁnal.",
        ),
        (numbered(RENT, LAW), numbered(RENT, LAW, first=7)),
        (numbered(RENT, LAW), [f"(a) {RENT}", f"(b) {LAW}"]),
        (numbered(RENT, LAW), [RENT, LAW]),
        (numbered(RENT, LAW, PETS), [f"1. {RENT}", f"2. {LAW}", f"9. {PETS}"]),
        (
            ["3.1 to pay the rates;", "3.2 to mend the roof."],
            ["4.1 to pay the rates;", "4.2 to mend the roof."],
        ),
        ([f"Section 1. {RENT}", f"Section 2. {LAW}"], [f"Section 3. {RENT}", f"Section 4. {LAW}"]),
        ([RENT, LAW, PETS], [RENT, "Acme lease", "Page 1 of 2", LAW, PETS, "Acme lease", "Page 2 of 2"]),
        ([RENT, LAW], ["The Tenant shall pay the rent on", "- 2 -", "the first day of each month.", LAW]),
        (
            ["第一条 甲方应按时付款。", "第二条 乙方按第一条交货。"],
            ["第二条 甲方应按时付款。", "第三条 乙方按第二条交货。"],
        ),
        (
            ["§ 1 Die Miete ist fällig.", "§ 2 Es gilt § 1 auch hier."],
            ["§ 2 Die Miete ist fällig.", "§ 3 Es gilt § 2 auch hier."],
        ),
    ],
)
def test_layout_and_numbering_are_no_change(old, new):
    report = report_of(old, new)
    assert (report.changes, report.overview) == ((), "No changes.")


@pytest.mark.parametrize(
    ("frame", "old", "new", "aspect"),
    [
        ("The fee is {} a year.", "1,000", "1.000", "figure"),
        ("The fee is {} a year.", "1,000", "10.00", "figure"),
        ("The fee is {} a year.", "$100", "£100", "figure"),
        ("The margin is {} at most.", "5%", "5", "figure"),
        ("The margin is {} at most.", "5", "-5", "figure"),
        ("The margin is {} at most.", "5", ".5", "figure"),
        ("The balance is {} this year.", "500", "(500)", "figure"),
        ("Notice takes {} at least.", "thirty days", "sixty days", "figure"),
        ("It may be renewed ({}) times.", "2", "3", "figure"),
        ("1. It is a loan.\n\n{} Million is lent.\n\n2. It is due.", "1.1", "1.2", "figure"),
        ("1. Notice is needed.\n\n{} Business Days are allowed.", "2", "3", "figure"),
        ("1. Die Miete beginnt am\n\n{}. März und endet nie.", "2", "3", "figure"),
        (f"1. {RENT}\n\n2. {REFUND[:-1]}, in days at most\n\n{{}}. It is final.", "20", "40", "figure"),
        ("It ends on {} at noon.", "1 March 2025", "1 April 2025", "date"),
        ("The Seller {} deliver the goods.", "shall", "may", "obligation"),
        ("The Seller {} liable for delay.", "is", "is not", "negation"),
        ("The licence is {} and lasts a year.", "exclusive", "non-exclusive", "negation"),
        ("The {} for the goods.", "Buyer pays the Seller", "Seller pays the Buyer", "name"),
        ("The firm supplies the {} on time.", "Services", "services", "capitals"),
        ("The plant gives 5 {} at most.", "mW", "MW", "capitals"),
        ("It covers packing for {} or distribution.", "shipment", "shipment,", "punctuation"),
        ("甲方应在{}内付款。", "三十日", "六十日", "figure"),
        ("乙方每年进行{}次检查。", "四", "三", "figure"),
        ("乙方{}提前通知甲方。", "须", "可", "obligation"),
        ("Die Firma führt in jedem Jahr {} Inspektionen an den Aufzügen durch.", "vier", "drei", "figure"),
        ("Der Vertrag tritt mit dem ersten Tag im {} für die Parteien in Kraft.", "Juni", "Juli", "date"),
        ("The rates are on page {} of 10 in the tariff.", "4", "5", "figure"),
        ("Total due {} Page 1 of 1", "$100", "$200", "figure"),
        ("运费由{}方承担。", "甲", "乙", "name"),
        ("Der Mieter ist für die Schäden an der Wohnung {} verantwortlich.", "allein", "nicht", "negation"),
    ],
)
def test_the_smallest_change_is_found_and_named(frame, old, new, aspect):
    [change] = report_of(frame.format(old), frame.format(new)).changes
    assert change.kind == "changed"
    assert aspect in change.aspects
    assert old in change.old.quote and new in change.new.quote


def test_the_summary_quotes_both_values_and_keeps_room_for_a_lost_right():
    fees = [f"Fee {letter} for the {letter * 3} service is ${{}}." for letter in "bcdefghjk"]
    old = [
        "1. Governing law. " + LAW,
        "2. Refunds. " + REFUND,
        "3. Fees. " + PETS,
        *(fee.format(10) for fee in fees),
    ]
    new = [old[0].replace("England", "Delaware"), "2. Fees. " + PETS, *(fee.format(20) for fee in fees)]
    report = report_of(old, new)
    assert report.summary[0].text == "Governing law: ‘the law of England’ became ‘the law of Delaware’."
    assert [source.document for source in report.summary[0].sources] == [0, 1]
    assert report.summary[1].text == "Fees: ‘service is $10’ became ‘service is $20’."
    assert report.summary[-1].text == f"Refunds: removed ‘{old[1]}’"
    assert (report.overview, report.further) == ("11 changes: 1 removed, 10 changed.", 3)


def test_a_chinese_change_is_quoted_with_its_phrase():
    assert lines("如有损坏，维修不在范围内。", "如有损坏，维修在范围内。") == [
        "‘维修不在范围内’ became ‘维修在范围内’."
    ]


def test_a_figure_ranks_before_wording_that_stands_earlier():
    changes = report_of(
        [PETS, "The fee is $5."], [PETS.replace("written", "prior"), "The fee is $6."]
    ).changes
    assert [(change.position, change.aspects) for change in changes] == [(1, ("figure",)), (0, ())]


def test_a_clause_moves_with_or_without_an_edit():
    old = numbered(LAW, RENT, REFUND, PETS)
    [moved] = report_of(old, numbered(RENT, REFUND, PETS, LAW)).changes
    assert (moved.kind, moved.old.quote, moved.new.quote) == ("moved", f"1. {LAW}", f"4. {LAW}")
    assert lines(old, numbered(RENT, REFUND, PETS, LAW.replace("England", "Wales"))) == [
        "Clause 4: ‘the law of England’ became ‘the law of Wales’; the clause also moved."
    ]


def test_one_copy_of_repeated_boilerplate_is_told_from_the_others():
    old = [RENT, PETS, REFUND, PETS, LAW, PETS]
    [change] = report_of(old, [RENT, PETS, REFUND, LAW, PETS]).changes
    assert (change.kind, change.old.start) == ("removed", len("\n\n".join(old[:3])) + 2)


def test_a_reference_may_follow_its_clause_but_not_leave_it():
    def with_reference(number, *first, of=""):
        return numbered(*first, RENT, LAW, f"Interest runs on sums due under clause {number}{of} until paid.")

    assert kinds(with_reference(1), with_reference(2, PETS)) == ["added"]
    assert "Clause 4: ‘clause 1’ became ‘clause 3’." in lines(with_reference(1), with_reference(3, PETS))
    assert "Clause 4: ‘clause 1’ now points to another clause." in lines(
        with_reference(1), with_reference(1, PETS)
    )
    statute = " of the Rent Act"
    assert kinds(with_reference(1, of=statute), with_reference(2, PETS, of=statute)) == ["changed", "added"]


@pytest.mark.parametrize("kind", BlockKind)
def test_a_change_counts_in_every_kind_of_block(kind):
    old, new = (
        document_of(RENT, (f"Jewellery up to {sum}", kind), pages=[PageStart(0, 4)]) for sum in (50, 90)
    )
    [change] = compare(old, new).changes
    assert (change.old.quote, change.new.quote, change.new.page) == (
        "Jewellery up to 50",
        "Jewellery up to 90",
        4,
    )


def test_page_numbers_in_the_contents_are_no_change():
    old, new = (document_of((f"Rent ...... {page}", BlockKind.CONTENTS), RENT) for page in (2, 3))
    assert compare(old, new).changes == ()


def test_a_table_is_the_same_without_its_labels_but_not_with_a_value_in_another_column():
    def table(row, kind=BlockKind.ROW):
        return document_of(("Risk | Covered | Excluded", BlockKind.HEADER), (row, kind))

    assert compare(table("Risk: Flood; Covered: Yes"), table("Flood | Yes", BlockKind.TABLE)).changes == ()
    [change] = compare(table("Risk: Flood; Covered: Yes"), table("Risk: Flood; Excluded: Yes")).changes
    assert change.aspects == ("column",)


def test_unrelated_documents_lose_no_clause():
    old, new = (read_text(path.read_text(encoding="utf-8")) for path in CONTRACTS[:2])
    changes = compare(old, new).changes
    for document, side in ((old, "old"), (new, "new")):
        quoted = " ".join(source.quote for change in changes if (source := getattr(change, side)))
        assert {word for word in document.text.split() if word.isalpha()} <= set(quoted.split())


def test_any_edit_of_a_few_words_is_reported():
    words, random = f"{RENT} It is $1,200, under clause 2. {LAW}".split(), Random(0)
    for _ in range(300):
        edited, at = list(words), random.randrange(len(words))
        edited[at : at + random.randrange(4)] = ["never", *random.sample(words, random.randrange(3))]
        for report in (report_of(*pair) for pair in permutations([" ".join(words), " ".join(edited)])):
            assert any("never" in source.quote for change in report.changes for source in change.sources)
            assert not any("‘’" in line.text for line in report.summary)


def test_long_texts_are_aligned_in_parts_with_the_same_result(monkeypatch):
    paragraphs = paragraphs_of(CONTRACTS[0].read_text(encoding="utf-8"))
    edited, planted = plant(paragraphs, Random(0))
    monkeypatch.setattr(sequences, "_MOST_CELLS", 100)
    assert missed(planted, report_of(paragraphs, edited).changes) == []


def test_unread_parts_are_named_and_long_documents_refused(monkeypatch):
    scan = replace(document_of(RENT), notes=("Page 2 was not read.",))
    assert compare(document_of(RENT), scan).notes == ("New version: Page 2 was not read.",)
    monkeypatch.setattr(limits, "MAX_COMPARED_WORDS", 10)
    with pytest.raises(InputError, match="at most 10 words"):
        compare(scan, scan)


def test_the_command_compares_two_formats(tmp_path):
    (old := tmp_path / "old.txt").write_text(f"{RENT}\n\n{REFUND}")
    (new := tmp_path / "new.html").write_text(f"<p>{RENT}</p>")
    call_command("changes", old, new, "--json", stdout=(out := StringIO()))
    [change] = json.loads(out.getvalue())["changes"]
    assert (change["kind"], change["old"]["quote"], change["new"]) == ("removed", REFUND, None)
    call_command("changes", old, new, stdout=(out := StringIO()))
    assert f"[1] Removed · obligation\n  Old: {REFUND}" in out.getvalue()
