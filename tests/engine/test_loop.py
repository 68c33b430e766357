import pytest

from summaries.core.request import Options
from summaries.core.summary import StopReason
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, assert_sound, routine
from workers.engine.pipeline import summarize
from workers.readers import read_text


def loop(text, words, models, title="", **more):
    document = read_text(text, title)
    summary = summarize([document], "pseudo-title", Options(words), models, **more)
    assert_sound(summary, [document], words)
    return summary


def test_a_short_document_is_read_whole_in_one_round():
    models = FakeModels()
    summary = loop(HARBOUR, 40, models, title="New ferry terminal")
    [only] = summary.rounds
    assert only.pseudo_title == "New ferry terminal"
    assert [texts for texts, _ in models.rewriter.calls] == [[" ".join(HARBOUR.split())]]
    assert len(only.extract) == 9
    assert len(only.candidates) == 2
    assert summary.stop_reason is StopReason.NOTHING_UNREAD
    assert summary.models["rewriter"] == "scripted"


def test_a_rewrite_guides_the_next_round_which_reads_only_what_is_new():
    summary = loop(routine(3000), 60, FakeModels(window_tokens=80))
    first, second, *_ = summary.rounds
    assert second.pseudo_title == first.summary
    assert not set(first.extract) & set(second.extract)


@pytest.mark.parametrize("seed", range(4))
def test_the_best_round_is_returned(seed):
    summary = loop(routine(3000, seed), 60, FakeModels(window_tokens=80))
    best = summary.rounds[summary.best_round]
    assert best.score == max(round.score for round in summary.rounds)
    assert best.summary == summary.text


def test_sentences_are_embedded_once(monkeypatch):
    monkeypatch.setattr("workers.engine.methods.pseudo_title.LEAST_UNREAD", 0)
    models = FakeModels(window_tokens=80)
    summary = loop(f"{HARBOUR}\n\n{routine(1000)}", 60, models)
    assert len(summary.rounds) > 1
    assert models.embedder.embedded.count("Construction tenders open next month.") == 1


def test_an_extractive_summary_is_reported_before_the_rewriter_runs():
    models, seen = FakeModels(), []
    loop(HARBOUR, 40, models, report=lambda p: seen.append((p, len(models.rewriter.calls))))
    progress, calls = next((progress, calls) for progress, calls in seen if progress.extractive)
    assert (progress.stage, progress.round, calls) == ("Rewriting", 1, 0)


@pytest.mark.parametrize(
    "written", ["", "The harbour authority approved a new", "Subscribe to our newsletter for weekly prizes."]
)
def test_broken_or_sourceless_output_never_reaches_the_summary(written):
    summary = loop(HARBOUR, 40, FakeModels(lambda text: [written]))
    assert {sentence.kind for sentence in summary.sentences} == {"copied"}


def test_the_rewriter_is_not_pushed_to_pad_a_short_input():
    models = FakeModels()
    loop(HARBOUR, 100, models)
    assert all(words < len(texts[0].split()) / 2 for texts, words in models.rewriter.calls)


def test_the_end_of_a_long_document_can_reach_the_summary(small_models):
    fact = "In conclusion, the board decided to close the northern depot in March and cut 140 jobs."
    text = f"{routine(5000)}\n\n{fact}\n\n{routine(100, seed=1)}"
    summary = loop(text, 50, small_models, title="The future of the northern depot")
    for side in (summary.sentences, summary.extractive):
        assert fact in [source.quote for sentence in side for source in sentence.sources]


def test_single_pass_says_how_little_it_read():
    summary = summarize([read_text(routine(2000))], "single-pass", Options(30), FakeModels(window_tokens=200))
    assert "read only the first" in summary.notes[0]
    assert max(source.end for sentence in summary.sentences for source in sentence.sources) < 1500


WRONG = "The harbour authority approved a ferry terminal on Tuesday after nine years of hearings."
RIGHT = "The harbour authority approved a new ferry terminal on Tuesday after public hearings."


@pytest.mark.parametrize(("beams", "kind"), [([WRONG], "copied"), ([WRONG, RIGHT], "rewritten")])
def test_a_failing_sentence_gives_way_to_another_beam_or_its_source(beams, kind):
    summary = loop(HARBOUR, 15, FakeModels(lambda text: beams))
    [sentence] = summary.sentences
    assert (sentence.kind, sentence.sources[0].start) == (kind, 0)
    assert sentence.checks_passed is (True if kind == "rewritten" else None)
    assert "nine" not in summary.text


def test_what_was_rejected_is_kept_with_its_reason():
    summary = loop(HARBOUR, 15, FakeModels(lambda text: [WRONG]))
    [rejection] = summary.rounds[0].rejected
    assert rejection.text == WRONG
    assert "nine" in rejection.reasons[0]
    assert summary.sentences[0].fell_back


def test_single_pass_marks_a_failing_sentence():
    summary = summarize([read_text(HARBOUR)], "single-pass", Options(15), FakeModels(lambda text: [WRONG]))
    assert [(sentence.text, sentence.checks_passed) for sentence in summary.sentences] == [(WRONG, False)]
    assert "failed the check" in summary.notes[1]
