"""The loop with a chat model, which is scripted here, and the context that sentences keep."""

import pytest

from summaries.core.request import Options
from tests.engine.fakes import FakeModels, ScriptedChat
from tests.engine.texts import HARBOUR, assert_sound
from workers.engine.backends.interfaces import Inference
from workers.engine.pipeline import summarize
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.engine.text.acronyms import definitions_in
from workers.engine.text.speakers import is_first_person
from workers.readers import read_text

LEAD = "A new ferry terminal won the harbour authority's approval on Tuesday."
COST, WRONG_COST = (f"The terminal's cost is {figure} million euros." for figure in ("48.5", "84.5"))
THREAD = """From: Ana Ruiz <ana@example.org>

We have booked the Riverside Hall for the spring conference on 14 May. Parking is behind the station.

From: Tom Berg <tom@example.org>

The speakers want a projector and two microphones. Lunch will be sandwiches from the bakery.

From: Ana Ruiz <ana@example.org>

We have cancelled the Riverside Hall booking for the spring conference. Badges arrive next week."""


def run(chat, text=HARBOUR, words=25, method="pseudo-title", **more):
    models, document = FakeModels(), read_text(text)
    models.rewriter = chat
    summary = summarize([document], method, Options(words), models, **more)
    assert_sound(summary, [document], words)
    return summary, models


def test_a_failed_sentence_is_restated_from_its_source():
    chat = ScriptedChat(f"{LEAD} {WRONG_COST}", COST)
    summary, _ = run(chat)
    assert [(one.text, one.checks_passed) for one in summary.sentences] == [(LEAD, True), (COST, True)]
    assert [rejection.text for rejection in summary.rounds[0].rejected] == [WRONG_COST]
    assert LEAD in summary.rounds[1].pseudo_title
    assert not any("84.5" in prompt for prompt in chat.prompts)


def test_the_draft_s_opening_stays_first():
    summary, _ = run(ScriptedChat(f"{COST} {LEAD}"))
    assert [one.text for one in summary.sentences] == [COST, LEAD]


def test_the_extract_is_reported_first_and_then_only_what_passed():
    reports = []
    run(ScriptedChat(f"{LEAD} {WRONG_COST}", COST), report=reports.append)
    first = next(report for report in reports if report.extractive or report.checked)
    assert not first.checked
    shown = [sentence.text for report in reports for sentence in report.checked]
    assert LEAD in shown and WRONG_COST not in shown


def test_a_useless_draft_gives_way_to_the_source():
    summary, _ = run(ScriptedChat("The document discusses a new ferry terminal. Pirates want your password."))
    assert summary.sentences
    assert all(sentence.text in HARBOUR for sentence in summary.sentences)


def test_a_model_with_a_larger_context_reads_more_and_a_note_says_how_much():
    small, large = (ScriptedChat(LEAD, context_tokens=tokens) for tokens in (400, 4000))
    notes = [" ".join(run(chat)[0].notes) for chat in (small, large)]
    assert len(small.prompts[0]) < len(large.prompts[0])
    assert ["The writer read" in note for note in notes] == [True, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We booked the hall.", True),
        ("On Monday, I booked it.", True),
        ("The Phase I trial in the US ended.", False),
        ("Ruiz said “we are ready”.", False),
    ],
)
def test_the_first_person_is_recognised_outside_quotations(text, expected):
    assert is_first_person(text) is expected


@pytest.mark.parametrize("words", [12, 20, 30, 45])
@pytest.mark.parametrize(
    ("text", "statement", "companion"),
    [
        (THREAD, "have booked", "have cancelled"),
        (
            f"Tenants may park cars in the harbour yard. However, vans need a permit.\n\n{HARBOUR}",
            "may park",
            "need a permit",
        ),
        (
            f"The lease forbids:\n\n- Building a ferry terminal in the harbour.\n- Dogs.\n\n{HARBOUR}",
            "Building a ferry",
            "forbids",
        ),
    ],
    ids=["taken back", "exception", "list item"],
)
def test_an_extracted_statement_comes_with_what_it_needs(text, statement, companion, words):
    focused = Options(words, focus=statement)
    summary = summarize([read_text(text)], "extract", focused, FakeModels())
    assert statement not in summary.text or companion in summary.text
    assert words < 45 or statement in summary.text


def test_a_digest_s_checked_sentences_cite_the_right_document_while_it_runs():
    documents, models, reports = [read_text(text) for text in (THREAD, THREAD, HARBOUR)], FakeModels(), []
    models.rewriter = ScriptedChat(f"{LEAD} {COST}")
    summarize(documents, "pseudo-title", Options(25), models, reports.append)
    sources = [source for report in reports for sentence in report.checked for source in sentence.sources]
    assert sources
    assert all(documents[one.document].text[one.start : one.end] == one.quote for one in sources)


def test_a_sentence_that_only_just_passes_gives_way_to_a_sure_one():
    doubted = "The terminal's whole cost is 48.5 million euros."
    models, document = FakeModels(), read_text(HARBOUR)
    models.rewriter = ScriptedChat(f"{LEAD} {doubted}", COST)
    models.entailment.infer = lambda pairs: [
        Inference(0.97 if doubted in pair else 0.999, 0) for pair in pairs
    ]
    summary = summarize([document], "pseudo-title", Options(20), models)
    assert doubted in summary.rounds[0].summary
    assert [one.text for one in summary.sentences] == [LEAD, COST]


@pytest.mark.parametrize(("name", "is_shown"), [("Tom Berg", True), ("Ana Ruiz", False)])
def test_words_in_a_thread_stay_their_sender_s(name, is_shown):
    claim = f"{name} says that the speakers want a projector and two microphones."
    summary, _ = run(ScriptedChat(claim), THREAD, 14)
    assert (claim in summary.text) is is_shown


def test_a_subject_line_does_not_make_its_sender_the_author():
    thread = THREAD.replace("org>", "org>\n\nSubject: Spring equipment order", 1)
    task = Task(Corpus([read_text(thread)]), Options(), FakeModels(), lambda progress: None)
    cited = [one for one in task.corpus.sentences if one.text.startswith(("Subject", "The speakers"))]
    claim = "{} placed the spring equipment order for a projector."
    assert len(cited) == 2
    assert Context(task).is_misattributed(claim.format("Ana Ruiz"), cited)
    assert not Context(task).is_misattributed(claim.format("Tom Berg"), cited)


def test_an_acronym_is_spelled_out_at_its_first_use_and_cites_where():
    text = f"{HARBOUR}\n\nThe plan needs a tidal impact survey (TIS). "
    text += "Engineers begin the TIS at the pier in June."
    summary, _ = run(ScriptedChat("Engineers start the TIS at the pier in June."), text, 12)
    [sentence] = summary.sentences
    assert sentence.text == "Engineers start the tidal impact survey (TIS) at the pier in June."
    assert [source.quote[:9] for source in sentence.sources] == ["The plan ", "Engineers"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is a notice of proposed rulemaking (NPRM).", [("NPRM", "notice of proposed rulemaking")]),
        ("Ask the Food and Drug Administration (the “FDA”).", [("FDA", "Food and Drug Administration")]),
        ("Basic income support (BIS) ends.", [("BIS", "basic income support")]),
        ("The Office of Management and Budget (OMB) agreed.", [("OMB", "Office of Management and Budget")]),
        ("Peter Morgan (PM) came.", []),
        ("It serves Chicago, or the old Naperville area (CNA).", []),
    ],
)
def test_definitions_of_acronyms_are_found(text, expected):
    assert list(definitions_in(text)) == expected


@pytest.mark.parametrize("words", [15, 25, 40])
def test_others_work_is_extracted_only_with_their_name(words):
    text = f"Lee et al. (2019) took another course. The dredger is tuned on pairs of tides.\n\n{HARBOUR}"
    summary = summarize([read_text(text)], "extract", Options(words, focus="dredger tides"), FakeModels())
    assert "dredger" not in summary.text or "Lee et al." in summary.text
    assert words < 40 or "dredger" in summary.text


def test_a_copy_by_the_writer_does_not_escape_its_exception():
    rule = "Tenants may park their cars in the harbour yard."
    summary, _ = run(ScriptedChat(f"{LEAD} {rule}"), f"{rule} However, vans need a permit.\n\n{HARBOUR}")
    assert rule not in summary.text


def test_each_i_of_a_thread_stands_under_its_sender():
    text = THREAD.replace("The speakers want", "I will order")
    summary = summarize([read_text(text)], "lead", Options(45), FakeModels())
    senders = {one.text.split()[0]: one.aspect for one in summary.sentences}
    assert (senders["We"], senders["I"]) == ("Ana Ruiz", "Tom Berg")


def test_a_request_may_be_stated_as_the_addressee_s_task():
    text = THREAD.replace("Badges arrive next week.", "Please send the signed contract to the venue.")
    claim = "Tom must send the signed contract to the venue."
    assert claim in run(ScriptedChat(claim), text, 10)[0].text


def test_a_lease_s_dates_are_no_sender():
    text = f"From: 1 March 2026\n\nTo: 28 February 2027\n\nWe charge rent monthly. {HARBOUR}"
    assert not any(
        one.aspect for one in summarize([read_text(text)], "lead", Options(30), FakeModels()).sentences
    )


def test_what_the_draft_contradicts_is_not_added():
    def restated(contradiction):
        models = FakeModels()
        models.rewriter = ScriptedChat(LEAD, COST)
        models.entailment.infer = lambda pairs: [
            Inference(0, contradiction) if LEAD in premise else Inference(0.999, 0) for premise, _ in pairs
        ]
        summarize([read_text(HARBOUR)], "pseudo-title", Options(16), models)
        return [prompt for prompt in models.rewriter.prompts if prompt.startswith("Restate")]

    assert len(restated(0.9)) < len(restated(0.1))
