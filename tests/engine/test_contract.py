"""What every method promises."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.catalog import METHODS
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.core.summary import Summary
from summaries.core.words import count_words
from tests.engine.fakes import FakeModels, ScriptedChat, drop_articles
from tests.engine.test_lstm import trained as tiny_lstm
from tests.engine.texts import HARBOUR, HARBOUR_ZH, assert_sound, routine
from workers.engine import pipeline
from workers.readers import read_text

HARD_INPUTS = json.loads((Path(__file__).parents[1] / "reading/hard_inputs.json").read_text("utf-8"))
WITH_CHAT = "pseudo-title with a chat model"
pytestmark = pytest.mark.parametrize("method", [WITH_CHAT, *(method.name for method in METHODS)])


def summarize(documents, method, options, models):
    if method == WITH_CHAT:
        method, models = "pseudo-title", FakeModels()
        models.rewriter = ScriptedChat(*[lambda text: drop_articles(text)[0]] * 2, context_tokens=1500)
    trained = [tiny_lstm()] if method == "lstm" else []
    return pipeline.summarize(documents, method, options, models, trained=trained)


def skip_if_it_writes_titles(method):
    if method == "lstm":
        pytest.skip(
            "It writes a title in its trained vocabulary, where the others give the text's sentences."
        )


def run(method, texts, words, models=None):
    documents = [read_text(text) for text in texts]
    summary = summarize(documents, method, Options(words), models or FakeModels())
    assert_sound(summary, documents, words)
    return summary


@settings(derandomize=True, max_examples=12, deadline=None)
@given(
    texts=st.lists(
        st.sampled_from([HARBOUR, HARBOUR_ZH]) | st.builds(routine, st.integers(50, 1200), st.integers(0, 9)),
        min_size=1,
        max_size=3,
    ),
    words=st.integers(3, 200),
)
def test_any_input_gives_a_linked_summary_within_budget(method, texts, words):
    assert run(method, texts, words).method == method.split()[0]


@settings(derandomize=True, max_examples=20, deadline=None)
@given(noise=st.text("ab 9.,!?\n港。😀$-\"'", max_size=200), words=st.integers(3, 12))
def test_noise_never_breaks_a_method(method, noise, words):
    assert run(method, [f"It was so. {noise}"], words).text


def test_the_same_input_gives_the_same_summary_and_it_survives_json(method):
    first, second = (replace(run(method, [HARBOUR], 40), seconds=0) for _ in range(2))
    assert first == second == Summary.from_dict(json.loads(json.dumps(first.to_dict())))


def test_text_within_the_budget_comes_back_unchanged_and_says_so(method):
    text = f"Harbour news\n\n{HARBOUR}"
    summary = run(method, [text], 200)
    assert summary.text == text
    assert "unchanged" in summary.notes[0]


def test_a_clause_stands_in_when_no_sentence_fits(method):
    skip_if_it_writes_titles(method)
    text = "The council approved the new bridge, although the cost had doubled since the first estimate."
    summary = run(method, [text], 7)
    assert [(s.text, s.shortened) for s in summary.sentences] == [
        ("The council approved the new bridge", True)
    ]
    assert any("shortened" in note for note in summary.notes)


def test_input_with_no_sentences_is_refused(method):
    for documents in ([], [replace(read_text(HARBOUR), sentences=())]):
        with pytest.raises(InputError, match="no sentences"):
            summarize(documents, method, Options(40), FakeModels())


def test_one_sentence_is_its_own_summary(method):
    assert run(method, ["The river rose overnight."], 40).text == "The river rose overnight."


@pytest.mark.parametrize("copies", [1, 3])
def test_a_repeated_sentence_is_given_once(method, copies):
    skip_if_it_writes_titles(method)
    summary = run(method, ["The river rose two metres overnight. " * 20] * copies, 30)
    assert summary.text.count("river rose") == 1


def test_chinese_is_summarized_in_its_own_characters(method):
    text = run(method, [HARBOUR_ZH], 40).text
    assert count_words(text) >= 20
    assert set(text) <= set(HARBOUR_ZH + "，；")


def test_notes_on_reading_reach_the_summary(method):
    document = replace(read_text(HARBOUR), notes=("Page 2 has no readable text.",))
    assert "Page 2 has no readable text." in summarize([document], method, Options(40), FakeModels()).notes


@pytest.mark.parametrize("case", [c for c in HARD_INPUTS if "words" in c], ids=lambda case: case["name"])
def test_hard_input_on_real_models(method, case, small_models):
    source = case["text"]
    text = run(method, [source], case["words"], small_models).text
    assert count_words(text) <= case.get("max_words", case["words"])
    if case.get("summary_is_input"):
        assert text == source
    if "at_most_once" in case:
        assert text.count(case["at_most_once"]) <= 1
    if "never" in case:
        assert case["never"] not in text
    if case.get("numbers_from_source"):
        number = re.compile(r"\d+(?:[.,]\d+)*")
        assert set(number.findall(text)) <= set(number.findall(source))
    if case.get("words_from_source"):
        skip_if_it_writes_titles(method)
        assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", source))


@pytest.mark.parametrize("words", [30, 500])
def test_an_unticked_section_is_never_used(method, words):
    document = read_text(HARBOUR)
    first = document.blocks[0]
    summary = summarize(
        [document], method, Options(words, left_out=[(0, first.start, first.end)]), FakeModels()
    )
    assert min(source.start for sentence in summary.sentences for source in sentence.sources) > first.end
    assert "1 unticked section was left out." in summary.notes
