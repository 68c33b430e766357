import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.presentation.difference import copied_and_new, difference

TEXTS = st.lists(st.sampled_from(["a", "B", "河", "。", " ", "\n", ",", "😀"]), max_size=14).map("".join)


def changed(runs):
    return [(run.kind, run.text) for run in runs if run.kind != "same"]


@pytest.mark.parametrize(
    ("source", "rewrite", "changes"),
    [
        ("However, the river rose.", "The river fell", ["However,", "rose.", "fell"]),
        ("It was -5 or .5 or 5%.", "It was 5 or .5 or 5.", ["-5", "5", "5%.", "5."]),
        ("The plan—drawn up in May—failed.", "The plan failed.", ["drawn up in May—"]),
        ("The plan--a poor one--failed…", "The plan – a poor one – failed.", []),
        ("It was –5 for 3–4 days.", "It was 5 for 3 days.", ["–5", "5", "3–4", "3"]),
        ("河水上涨了。", "河水下降了。", ["上涨", "下降"]),
    ],
)
def test_only_changed_words_differ(source, rewrite, changes):
    assert [text for _, text in changed(difference(source, rewrite))] == changes


def test_a_moved_phrase_is_not_new_wording():
    runs = copied_and_new("In May the old wall fell.", "The old wall collapsed in May.")
    assert changed(runs) == [("new", "collapsed")]


@settings(derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_the_rewrite_is_shown_exactly(source, rewrite):
    for runs in (copied_and_new(source, rewrite), difference(source, rewrite)):
        assert "".join(run.text + run.gap for run in runs if run.kind != "dropped") == rewrite
