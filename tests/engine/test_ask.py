"""Ask, with the real embedder and reranker and a scripted writer."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from summaries.core.request import Options, question_options
from summaries.core.summary import SentenceKind
from summaries.core.words import count_words
from tests.engine.purposes import CONTRACT, THREAD
from tests.engine.test_styles import with_writer
from workers.engine.backends.interfaces import Beam, Inference
from workers.engine.pipeline import ask, summarize
from workers.readers import read_text

FEE = "How much is the monthly fee?"


def answer(models, question, *texts, **more):
    return ask(
        [read_text(text, f"Text {n}") for n, text in enumerate(texts, 1)],
        question_options(question),
        models,
        **more,
    )


def test_the_passages_come_before_the_answer_which_is_cited_and_checked(small_models):
    reports, models = [], with_writer(small_models, "The text states that the monthly fee is £2,400.")
    found = answer(
        models, FEE, CONTRACT, report=lambda one: reports.append((one, len(models.rewriter.prompts)))
    )
    [sentence] = found.sentences
    assert (sentence.text, sentence.checks_passed) == ("The monthly fee is £2,400.", True)
    assert "£2,400" in sentence.sources[0].quote
    assert next((one.extractive[0].sources, asked) for one, asked in reports if one.extractive) == (
        sentence.sources,
        0,
    )


@pytest.mark.parametrize(
    "reply",
    ["Not stated.", "The text does not mention a fee.", "The monthly fee is £3,100.", "Ask Ms Dalloway."],
)
def test_a_refusal_or_an_invention_gives_no_answer(small_models, reply):
    found = answer(with_writer(small_models, reply), FEE, CONTRACT).as_answer()
    assert (found["answered"], found["text"], found["sentences"]) == (False, "The documents do not say.", ())
    assert found["passages"]


def test_a_list_is_one_sentence_of_the_items_that_pass(small_models):
    reply = "The Customer must:\n- pay £2,400 a month\n- pay a £900 deposit\n- settle invoices within 30 days"
    found = answer(with_writer(small_models, reply), "What must the Customer do?", CONTRACT)
    assert found.text == "The Customer must: pay £2,400 a month; settle invoices within 30 days."
    assert found.notes == ("The answer may be partial: some of what was written failed the check.",)


def test_a_list_that_is_too_long_keeps_its_first_items(small_models):
    models = with_writer(
        small_models, "The Customer must:\n- pay £2,400 a month\n- settle invoices in 30 days"
    )
    found = ask([read_text(CONTRACT)], Options(8, "What must the Customer do?"), models)
    assert (found.text, "no room" in found.notes[0]) == ("The Customer must: pay £2,400 a month.", True)


def test_an_answer_may_refer_back_to_its_question(small_models):
    assert answer(with_writer(small_models, "It is £2,400 a month."), FEE, CONTRACT).sentences


def test_an_unsure_refusal_is_asked_again_and_a_doubted_answer_gives_way_to_its_source(small_models):
    def complete(prompts, *_):
        return [[Beam("Not stated." if "Not stated" in prompts[0] else "The fee is £2,400.", -0.3)]]

    models = with_writer(small_models, "")
    models.rewriter.complete = complete
    assert answer(models, FEE, CONTRACT).text == "The fee is £2,400."
    models.entailment.infer = lambda pairs: [Inference(0.1, 0) for _ in pairs]
    assert answer(models, FEE, CONTRACT).text.startswith("The Customer shall pay a fee of £2,400")


def test_both_halves_of_a_question_and_a_no_are_answered(small_models):
    reply = "No. The Agreement renews automatically. The fee is £2,400 a month."
    found = answer(with_writer(small_models, reply), "Does it just end, and what is the fee?", CONTRACT)
    assert [one.text[:8] for one in found.sentences] == ["No, the ", "The fee "]


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("Net sales were $12,285 million.", "Net sales were $12,285 million."),
        ("Net sales were $12,285.", "Net sales were $12,285 (in millions)."),
    ],
)
def test_a_table_s_figure_keeps_its_scale(small_models, reply, shown):
    table = "Results rose.\n\n(In millions)\n\n| Item | 2025 | 2024 |\n|---|---|---|\n"
    table += "| Net sales | $12,285 | $11,020 |\n| Net income | $940 | $815 |"
    assert answer(with_writer(small_models, reply), "What were net sales?", table).text == shown


def test_a_later_change_is_given_when_the_writer_misses_it(small_models):
    found = answer(
        with_writer(small_models, "The hall's deposit is £500."), "How much is the deposit?", THREAD
    )
    assert "£650" in found.text


@pytest.mark.parametrize(("other", "count"), [("£3,100", 2), ("£2,400", 1)])
def test_both_are_shown_only_where_documents_differ(small_models, other, count):
    def complete(prompts, *_):
        return [
            [Beam(f"The monthly fee is {'£2,400' if 'Text 1' in one else other}.", -0.1)] for one in prompts
        ]

    models = with_writer(small_models, "")
    models.rewriter.complete = complete
    found = answer(models, FEE, CONTRACT, CONTRACT.replace("£2,400", other))
    assert [one.sources[0].document for one in found.sentences] == list(range(count))
    assert bool(found.notes) == (count == 2)


@pytest.mark.parametrize(
    ("question", "follows"), [("When is it due?", True), ("Which law governs the deal?", False)]
)
def test_only_a_question_that_refers_back_is_read_with_the_last(small_models, question, follows):
    models = with_writer(small_models, "Not stated.")
    found = answer(models, question, CONTRACT, earlier=[FEE, "It is £2,400."])
    assert (FEE in models.rewriter.prompts[0], "£2,400" in found.extractive[0].text) == (follows, follows)


def test_with_no_writer_the_answer_is_a_quotation(small_models):
    [sentence] = answer(small_models, FEE, CONTRACT).sentences
    assert (sentence.kind, "£2,400" in sentence.text) == (SentenceKind.COPIED, True)
    assert not answer(small_models, "Who won the cup final?", CONTRACT).sentences
    chinese = "大桥将于五月通车。门票价格为每人三十元。河水昨夜上涨了。"
    assert answer(small_models, "门票多少钱？", chinese).text == "门票价格为每人三十元。"


@pytest.mark.parametrize(
    ("focus", "warns"),
    [("Does it renew automatically?", False), ("Which insurance must the Supplier carry?", True)],
)
def test_a_question_as_a_focus_is_not_padded_and_warns_only_without_an_answer(small_models, focus, warns):
    summary = summarize([read_text(CONTRACT)], "extract", Options(100, focus), small_models)
    assert any("does not seem to answer" in note for note in summary.notes) == warns
    assert warns or ("renews automatically" in summary.text and count_words(summary.text) < 50)


def test_the_command_answers_files_and_batches(tmp_path):
    (tmp_path / "deal.txt").write_text(CONTRACT, encoding="utf-8")
    call_command(
        "ask",
        tmp_path / "deal.txt",
        "--question",
        FEE,
        stdout=(out := StringIO()),
        stderr=(err := StringIO()),
    )
    assert ("£2,400" in out.getvalue(), "deal.txt: “The Customer" in err.getvalue()) == (True, True)
    lines = [{"id": 1, "documents": [CONTRACT], "question": FEE}, {"id": 2, "documents": [CONTRACT]}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    call_command("ask", "--batch", tmp_path / "in.jsonl", stdout=(out := StringIO()))
    first, second = map(json.loads, out.getvalue().splitlines())
    assert (first["id"], first["answered"], first["sentences"][0]["sources"][0]["last_page"]) == (
        1,
        True,
        None,
    )
    assert second == {"id": 2, "error": 'Line 2: "question" must be a text.'}
