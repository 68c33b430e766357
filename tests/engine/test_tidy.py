import pytest

from workers.engine.text.tidy import tidy, without_connective


@pytest.mark.parametrize(
    "dateline", ["(CNN)", "London (CNN) ", "HAVANA, Cuba (AP) _ ", "PARIS (Reuters) - ", "(AFP) -- "]
)
def test_a_dateline_is_removed(dateline):
    assert tidy(f"{dateline}The river rose.") == "The river rose."


@pytest.mark.parametrize(
    "text",
    [
        "A convolutional neural network (CNN) reads each image.",
        "Our neural network (CNN)-based model wins.",
        "Alpha-fetoprotein (AFP), a marker, rose.",
        "Few take Advanced Placement (AP) Biology.",
        "Second, third and fourth graders stay home.",
    ],
)
def test_what_only_looks_like_an_opening_to_drop_stays(text):
    assert without_connective(tidy(text)) == text


@pytest.mark.parametrize(
    ("spoken", "tidied"),
    [
        ("Okay, so we uh ship it.", "We ship it."),
        ("Well, so far we have two.", "So far we have two."),
        ("Well over half agreed.", "Well over half agreed."),
        ("So-called experts agreed.", "So-called experts agreed."),
    ],
)
def test_speech_loses_only_its_fillers(spoken, tidied):
    assert tidy(spoken, "Ann") == f"Ann: {tidied}"
