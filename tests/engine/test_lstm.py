"""The title writer, trained on reviews whose title names the thing after "bought"."""

import random
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.errors import InputError
from summaries.core.request import Options
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR_ZH, assert_sound, routine
from workers.engine.backends.interfaces import Inference
from workers.engine.methods.learned.networks.lstm.tokens import as_title, title_words
from workers.engine.pipeline import summarize
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.readers import read_text
from workers.training.data import Example, TrainingData
from workers.training.folder import pack
from workers.training.trainers.lstm import train

SMALL = {"width": 24, "read": 32, "batch": 16, "rate": 0.01, "epochs": 8, "dropout": 0.0}
VERDICTS = {"loved": "Great {}", "hated": "Awful {}", "rated": "Five stars"}


def review(thing, verb, place=1, sender="Kim"):
    sentences = [f"It came from {sender} that day.", "The box was plain."]
    sentences.insert(place, f"We bought {thing} and {verb} it.")
    return " ".join(sentences)


def example(text, title):
    return Example(Task(Corpus([read_text(text)]), Options(5), FakeModels(), lambda progress: None), [title])


@cache
def examples():
    rng, made = random.Random(0), []
    for _ in range(220):
        thing, sender = ("".join(rng.choices("bdgklmnoaiu", k=7)) for _ in range(2))
        verb = rng.choice(list(VERDICTS))
        made.append(example(review(thing, verb, rng.randrange(3), sender), VERDICTS[verb].format(thing)))
    return made


@cache
def trained(encoder="lstm"):
    checkpoint = train(TrainingData(examples()[20:], examples()[:20], settings=SMALL | {"encoder": encoder}))
    return pack("lstm", checkpoint)


def run(text, words=5, encoder="lstm", models=None):
    documents = [read_text(text)]
    summary = summarize(documents, "lstm", Options(words), models or FakeModels(), trained=[trained(encoder)])
    assert_sound(summary, documents, words)
    return summary


@pytest.mark.parametrize("encoder", ["lstm", "transformer"])
@pytest.mark.parametrize("place", range(3))
def test_it_learns_to_write_the_verdict_and_copy_the_right_unseen_word(encoder, place):
    for thing, verb, expected in [("quinces", "loved", "Great quinces."), ("iPods", "hated", "Awful iPods.")]:
        (title,) = run(review(thing, verb, place), encoder=encoder).sentences
        assert (title.text, title.kind) == (expected, "rewritten")
        assert f"We bought {thing} and {verb} it." in [source.quote for source in title.sources]


def test_a_figure_is_written_only_if_the_source_has_it():
    assert "five" not in run(review("quinces", "rated")).text.lower()
    summary = run("We bought quinces and rated it. The box was plain. It came from five that day.")
    assert summary.text == "Five stars."
    assert "five" in summary.sentences[0].sources[-1].quote


def test_a_title_that_fails_the_check_says_so():
    models = FakeModels()
    models.entailment.infer = lambda pairs: [Inference(0.0, 0.99) for _ in pairs]
    summary = run(review("quinces", "loved"), models=models)
    assert summary.sentences[0].checks_passed is False
    assert any("“Great quinces.” failed the check." in note for note in summary.notes)


def test_it_says_how_much_it_read_and_how_little_it_writes():
    text = review("quinces", "loved")
    assert run(text).notes[0] == "The model read all 16 words."
    notes = run(f"{text} {'Then we all went home to bed. ' * 12}", words=50).notes
    assert notes[0] == "The model read only the first 28 of 100 words (28%)."
    assert "at most 12 words" in notes[-1]


def test_another_language_gets_its_opening_and_a_note():
    summary = run(HARBOUR_ZH, words=15)
    assert HARBOUR_ZH.startswith(summary.text)
    assert "trained on “en” text, not “zh”" in summary.notes[0]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(noise=st.text("ab 9.,!&\n港😀$-'", max_size=60), seed=st.integers(0, 9), words=st.integers(3, 14))
def test_any_text_gets_a_linked_title_within_budget_with_no_placeholder(noise, seed, words):
    assert "<" not in run(f"{noise} {routine(50, seed)}", words).text


@pytest.mark.parametrize("text", ["Don't pay -$1,200.50, or 15%.", "iPad & I.", "码头很好。", "अच्छी किताब."])
def test_tokens_keep_figures_and_contractions_whole(text):
    assert as_title(title_words(text), is_english=True).lower() == text.lower()


@pytest.mark.parametrize("setting", [{"encoder": "gru"}, {"width": 30}, {"read": 0}, {"dropout": 1.0}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        train(TrainingData(examples()[20:], examples()[:20], settings=setting))


def test_references_with_no_words_are_refused():
    wordless = [example(review("quinces", "loved"), "!!!")]
    with pytest.raises(InputError, match="reference with words"):
        train(TrainingData(wordless, wordless))


def test_without_weights_it_names_the_command_that_trains_it():
    with pytest.raises(InputError, match="train lstm"):
        summarize([read_text(review("quinces", "loved"))], "lstm", Options(5), FakeModels())
