"""Reading a chat model's reply, and finding what its sentences rest on."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.request import Options
from summaries.core.words import ends_sentence
from tests.engine.fakes import ScriptedChat
from tests.engine.purposes import CONTRACT
from tests.engine.test_styles import with_writer
from workers.engine.backends.interfaces import Beam
from workers.engine.pipeline import summarize
from workers.engine.writing.replies import statements_in
from workers.readers import read_text

HEADINGS = ["Fees", "Exit"]


def read(reply, cut_off=False):
    return [
        (one.heading, one.text, one.numbers) for one in statements_in(Beam(reply, 0, cut_off), "en", HEADINGS)
    ]


@pytest.mark.parametrize(
    "reply",
    [
        "## Fees\n- It costs £5 [2].\n- It is due in May. [3, 4]",
        "**Fees:**\n1. It costs £5.[2]\n2. It is due in May [3][4]",
        "Here is the summary:\n\nFEES: It costs £5 [2]. It is due in May [3-4].",
    ],
)
def test_headings_and_citations_are_read_in_any_common_form(reply):
    assert read(reply) == [("Fees", "It costs £5.", (2,)), ("Fees", "It is due in May.", (3, 4))]


@pytest.mark.parametrize("end", ["It is due in", "It is due on 3."])
def test_only_the_last_sentence_of_a_cut_off_reply_is_lost(end):
    assert read(f"It costs £5. {end}", cut_off=True) == [("", "It costs £5.", ())]


@pytest.mark.parametrize(
    ("reply", "declines"),
    [
        ("Not stated.", True),
        ("The text does not mention a fee.", True),
        ("The fee is not specified in the text.", True),
        ("No. The motion was lost.", False),
        ("The contract does not renew.", False),
        ("The tender documents do not include VAT.", False),
        ("The company gave no information to regulators.", False),
    ],
)
def test_a_no_is_told_from_a_refusal(reply, declines):
    assert [one.declines for one in statements_in(Beam(reply, 0), "en")] == [declines]


def test_a_list_keeps_its_lead_in_and_the_sentence_before_that():
    found = statements_in(Beam("It sold well. It set two terms:\n- a fee;\n- a date\nThat was all.", 0), "en")
    assert [(one.lead_in, one.text) for one in found] == [
        ("", "It sold well."),
        ("It set two terms:", "a fee."),
        ("It set two terms:", "a date."),
        ("", "That was all."),
    ]


@pytest.mark.parametrize("name", ["Due by 17:00", "C#"])
def test_a_heading_of_one_s_own_may_hold_any_character(name):
    assert [one.heading for one in statements_in(Beam(f"## 2. {name}\nIt is so.", 0), "en", [name])] == [name]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*"\n#-*:.[] 港", "Fees", "[3]", "No.", "It is so", "1. "]), max_size=25))
def test_any_reply_gives_whole_sentences_under_known_headings(pieces):
    assert all(
        heading in ("", *HEADINGS) and ends_sentence(text) for heading, text, _ in read("".join(pieces))
    )


@pytest.mark.parametrize(
    ("written", "sources"),
    [
        ("Fenwick Dairies pays Larch Systems £2,400 monthly.", ["£2,400"]),
        ("The deal lasts two years from 1 March 2026, and English law governs it.", ["24 months", "England"]),
        ("Ninety days' notice ends the agreement.", ["90 days"]),
    ],
)
def test_a_sentence_cites_what_each_clause_rests_on_and_nothing_idle(small_models, written, sources):
    summary = summarize(
        [read_text(CONTRACT)], "pseudo-title", Options(20), with_writer(small_models, written)
    )
    [sentence] = [one for one in (*summary.sentences, *summary.rounds[0].rejected) if one.text == written]
    assert len(sentence.sources) == len(sources)
    assert all(words in source.quote for words, source in zip(sources, sentence.sources, strict=True))


@pytest.mark.parametrize("numbers", ["", " [1]", " [0, 999]"])
def test_a_wrong_citation_gives_way_to_the_right_one(small_models, numbers):
    models = with_writer(small_models, "")
    models.rewriter = ScriptedChat(f"Invoices must be paid in 30 days{numbers}.", is_large=True)
    [sentence] = summarize([read_text(CONTRACT)], "pseudo-title", Options(20), models).sentences
    assert ["30 days" in source.quote for source in sentence.sources] == [True]
