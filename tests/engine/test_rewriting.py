import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, routine
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.window import Window
from workers.engine.text.clauses import openings
from workers.engine.writing.seq2seq.generation import fill_windows
from workers.engine.writing.seq2seq.linking import link, tidied
from workers.readers import read_text

WINDOW = Window(tuple(Corpus([read_text(HARBOUR)]).sentences))


def test_a_fused_sentence_cites_both_of_its_sources():
    [passage] = link("The harbour authority approved a terminal that will cost 48.5 million euros .", WINDOW)
    [sentence] = passage.sentences
    assert sentence.kind == "rewritten"
    assert sentence.text.endswith("euros.")
    assert sentence.sources == (WINDOW.sentences[0].source, WINDOW.sentences[1].source)


def test_a_sentence_repeated_word_for_word_is_marked_as_copied():
    [passage] = link("construction tenders open next month.", WINDOW)
    assert passage.sentences == (WINDOW.sentences[-1].copied(),)


@pytest.mark.parametrize("end", ["(a ferry berth)", '"a ferry berth"'])
def test_a_stop_that_the_model_left_out_is_put_back(end):
    source = f"The port will soon build one more pier, {end}. Work on the pier starts in early May."
    window = Window(tuple(Corpus([read_text(source)]).sentences))
    passages = link(f"The port will build one more pier, {end} Work starts in May.", window)
    assert [passage.sentences[0].text for passage in passages] == [
        f"The port will build one more pier, {end}.",
        "Work starts in May.",
    ]


def test_a_sentence_that_runs_on_in_lower_case_is_split_off():
    source = "The port will soon build a pier (a berth). This pier is meant for the island ferries."
    window = Window(tuple(Corpus([read_text(source)]).sentences))
    passages = link("The port will build a pier (a berth) this pier is meant for ferries.", window)
    assert [passage.sentences[0].text for passage in passages] == [
        "The port will build a pier (a berth).",
        "This pier is meant for ferries.",
    ]


def test_no_stop_is_added_where_the_source_goes_on():
    source = "The Port Authority (PA) Board will soon build one more pier."
    window = Window(tuple(Corpus([read_text(source)]).sentences))
    assert len(link("The Port Authority (PA) Board will build one more pier.", window)) == 1


def test_a_remark_of_fillers_alone_is_not_tidied_to_nothing():
    sentences = Corpus([read_text("Ann: Okay.\n\nBob: Um, we ship in March.\n\n" * 3)]).sentences
    assert [tidied(sentence).text for sentence in sentences[:2]] == ["Ann: Okay.", "Bob: We ship in March."]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(capacity=st.integers(15, 300), count=st.integers(1, 6))
def test_windows_fit_and_hold_the_preferred_sentences_in_source_order(capacity, count):
    preferred = Corpus([read_text(routine(600))]).sentences[::-1]
    windows = fill_windows(preferred, FakeModels(window_tokens=capacity).rewriter, count)
    held = [sentence for window in windows for sentence in window.sentences]
    assert held
    assert held == preferred[: len(held)][::-1]
    assert max(window.words for window in windows) <= capacity


@pytest.mark.parametrize(
    ("text", "most", "opening"),
    [
        ("The firm hired 1,200 people, most of them in the north.", 6, "The firm hired 1,200 people"),
        ("The road stayed closed because the river had not yet fallen.", 6, "The road stayed closed"),
        ("The new terminal costs 48.5 million euros.", 6, "The new terminal costs"),
        ("工程将耗资很多，预计明年春季启用。", 9, "工程将耗资很多"),
    ],
)
def test_a_sentence_is_shortened_at_a_break_and_never_inside_a_figure(text, most, opening):
    assert [text[:end] for end in openings(text, most)] == [opening]
