"""Revising a summary on request, with a scripted writer."""

from dataclasses import replace

import pytest

from summaries.core.request import Options, revision_options
from summaries.core.summary import SentenceKind, SummarySentence
from tests.engine.fakes import CountingReranker, FakeModels, ScriptedChat
from tests.engine.texts import HARBOUR
from workers.engine.pipeline import revise, summarize
from workers.readers import read_text

LEAD = "A new ferry terminal won the harbour authority's approval on Tuesday."
FISHERMEN = "The plan was opposed by local fishermen."
REVIEW = "No lasting harm to the seagrass beds was found by an environmental review."
COST = "The terminal's cost is 48.5 million euros."
DOCUMENTS = [read_text(HARBOUR)]


class StrictReranker(CountingReranker):
    """As the real one does, it gives an unrelated sentence log odds of -11."""

    def score(self, question, passages):
        return [odds - 3 for odds in super().score(question, passages)]


def models_with(chat):
    models = FakeModels(languages=("en", "de"))
    models.rewriter, models.reranker = chat, StrictReranker()
    return models


@pytest.fixture(scope="module")
def old():
    models = models_with(ScriptedChat(f"{LEAD} {FISHERMEN} {REVIEW}"))
    return summarize(DOCUMENTS, "pseudo-title", Options(60), models)


def revised(old, commands, reply="", instruction="As scripted", **chat):
    writer = ScriptedChat(reply, cued={"Commands:": commands, "mainly about": "No"}, **chat)
    return revise(DOCUMENTS, revision_options(Options(60), instruction), old, models_with(writer))


def with_edit(old, place, text):
    sentences = list(old.sentences)
    sentences[place] = replace(sentences[place], text=text, kind=SentenceKind.EDITED, checks_passed=None)
    return replace(old, sentences=tuple(sentences))


def test_an_addition_is_cited_and_checked_and_the_rest_stays(old):
    *kept, added = revised(old, "ADD the cost", COST).sentences
    assert (tuple(kept), added.text, added.checks_passed) == (old.sentences, COST, True)
    assert "48.5 million" in added.sources[0].quote


@pytest.mark.parametrize(
    ("subject", "reply", "note"),
    [
        ("the terminal", "Not stated", "Nothing on “the terminal” was found"),
        ("the cost", COST.replace("48.5", "84.5"), "Nothing on “the cost” was found"),
        ("the fishermen", FISHERMEN, "already has"),
    ],
)
def test_what_cannot_be_added_changes_nothing_and_says_why(old, subject, reply, note):
    new = revised(old, f"ADD {subject}", reply)
    assert new.sentences == old.sentences
    assert note in new.notes[0]
    assert new.notes[0].endswith("Nothing was changed.")


def test_one_request_may_take_out_and_put_in(old):
    assert revised(old, "ADD the cost; REMOVE the fishermen", COST).text == f"{LEAD} {REVIEW} {COST}"
    assert "No sentence of the summary is about" in revised(old, "REMOVE the weather").notes[0]


def test_shortening_keeps_the_opening_and_a_person_s_own_sentence(old):
    edited = with_edit(old, 1, "Fishermen said no.")
    assert revised(edited, "SHORTEN to 2 sentences").text == f"{LEAD} Fishermen said no."
    assert revised(old, "SHORTEN to 10 sentences").sentences == old.sentences


def test_new_wording_leaves_edits_alone_and_what_fails_the_check_stays_as_it_was(old):
    simple = "The harbour authority approved the ferry terminal."
    wrong = "An environmental review found 120 seagrass beds."
    new = revised(with_edit(old, 1, "Fishermen said no."), "TONE", f"{simple} {wrong}")
    assert new.text == f"{simple} Fishermen said no. {REVIEW}"
    assert "did not pass the check" in new.notes[0]


def test_a_list_has_the_same_sentences(old):
    new = revised(old, "LIST")
    assert (new.is_list, new.notes) == (True, ())
    assert [one.text for one in new.sentences] == [one.text for one in old.sentences]


def test_a_large_writer_revises_at_once_and_untouched_sentences_keep_their_marks(old):
    edited = with_edit(old, 1, "Fishermen said no. They were 300.")
    reply = f"{LEAD} Fishermen said no. They were 300. {COST} [2]"
    new = revised(edited, "REMOVE the review; ADD the cost", reply, is_large=True)
    assert new.sentences[:2] == edited.sentences[:2]
    assert [one.text for one in new.sentences[2:]] == [COST]


@pytest.mark.parametrize("commands", ["ADD the cost", "Prose, and no command."])
@pytest.mark.parametrize("reply", [COST, ""])
def test_a_large_writer_that_does_not_repeat_the_summary_loses_none_of_it(old, commands, reply):
    typed = SummarySentence("Call Anna before Friday.", SentenceKind.EDITED, ())
    edited = replace(old, sentences=(*old.sentences, typed))
    assert revised(edited, commands, reply, is_large=True).text == f"{edited.text} {reply}".strip()


def test_new_wording_keeps_a_digest_s_marks(old):
    marked = replace(old, sentences=tuple(replace(one, is_new=True) for one in old.sentences))
    first = revised(marked, "TONE", "The harbour authority approved the ferry terminal.").sentences[0]
    assert (first.text != LEAD, first.is_new) == (True, True)


def test_a_request_for_another_language_translates_each_sentence(old):
    german = {
        LEAD: "Die Hafenbehörde hat am Dienstag ein neues Fährterminal genehmigt.",
        FISHERMEN: "Die Fischer waren gegen den Plan.",
        REVIEW: "Eine Prüfung fand keinen bleibenden Schaden am Seegras.",
    }
    new = revised(old, "", german.get, instruction="In German, please")
    assert (new.language, new.text) == ("de", " ".join(german.values()))
    assert [one.sources for one in new.sentences] == [one.sources for one in old.sentences]
    edited = revised(with_edit(old, 1, "They said no."), "", german.get, instruction="In German")
    assert (edited.sentences[1].text, edited.sentences[1].kind) == ("They said no.", "edited")
