"""The loop with a chat model, which is scripted here, and the context that sentences keep."""

import pytest

from summaries.core.request import Options
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, assert_sound
from workers.engine.backends.interfaces import Beam
from workers.engine.pipeline import summarize
from workers.engine.readers import read_text
from workers.engine.writing.pool import is_first_person

LEAD = "A new ferry terminal won the harbour authority's approval on Tuesday."
COST, WRONG_COST = (f"The terminal's cost is {figure} million euros." for figure in ("48.5", "84.5"))
THREAD = """From: Ana Ruiz <ana@example.org>

We have booked the Riverside Hall for the spring conference on 14 May. Parking is behind the station.

From: Tom Berg <tom@example.org>

The speakers want a projector and two microphones. Lunch will be sandwiches from the bakery.

From: Ana Ruiz <ana@example.org>

We have cancelled the Riverside Hall booking for the spring conference. Badges arrive next week."""


class ScriptedChat:
    name, is_slow = "scripted", False

    def __init__(self, draft, restated="", context_tokens=4000):
        self.draft, self.restated, self.context_tokens, self.prompts = draft, restated, context_tokens, []

    def count_tokens(self, texts):
        return [len(text.split()) for text in texts]

    def complete(self, prompts, words, beams, tick=None):
        self.prompts += prompts
        return [[Beam(self.restated if one.startswith("Restate") else self.draft, -0.5)] for one in prompts]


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
