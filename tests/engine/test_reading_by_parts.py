"""How much of a long text the writer reads, and the notes that it takes."""

from dataclasses import replace

import pytest

from summaries.core.errors import ModelError
from summaries.core.request import Options, question_options
from tests.engine.fakes import FakeModels, ScriptedChat
from tests.engine.texts import routine
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.pipeline import ask, summarize
from workers.engine.writing.prompts import NOTE_TAKING
from workers.readers import read_text

BURIED = "The bakery's lease was cancelled on 9 May after the flood."
TRUE, FALSE = (f"After the flood, the bakery's lease was cancelled on {day} May." for day in (9, 19))
LONG = read_text(f"{routine(1500)}\n\n{BURIED}\n\n{routine(1500, seed=1)}")


def writing(context_tokens, read_words=10_000, is_large=False):
    models = FakeModels()
    models.read_words = read_words
    models.rewriter = ScriptedChat(
        lambda text: TRUE if "bakery" in text else "Not stated.",
        lambda text: f"{TRUE}\n{FALSE}" if BURIED in text else "Not stated.",
        context_tokens,
        is_large,
    )
    return models


def unread_by(models):
    prompts = " ".join(models.rewriter.prompts)
    return [one for one in LONG.sentences if LONG.text[one.start : one.end] not in prompts]


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("context_tokens", [1000, 8000])
def test_every_sentence_is_read_and_the_summary_cites_the_source(context_tokens, is_large):
    models = writing(context_tokens, is_large=is_large)
    summary = summarize([LONG], "pseudo-title", Options(40), models)
    assert [(one.text, [source.quote for source in one.sources]) for one in summary.sentences] == [
        (TRUE, [BURIED])
    ]
    assert (unread_by(models), summary.reading.is_partial, summary.notes) == ([], False, ())
    assert any(one.startswith(NOTE_TAKING) for one in models.rewriter.prompts) == (context_tokens == 1000)
    assert FALSE not in " ".join(models.rewriter.prompts)


def test_past_the_limit_a_note_says_how_much_was_read_unless_it_is_lifted():
    summary = summarize([LONG], "pseudo-title", Options(40), writing(8000, read_words=500))
    assert 400 < summary.reading.read <= summary.reading.limit == 500
    assert (
        f"The writer read {summary.reading.read} of the {summary.reading.total:,} words" in summary.notes[0]
    )
    models = writing(8000, read_words=500)
    lifted = summarize([LONG], "pseudo-title", Options(40, read_all=True), models)
    assert (lifted.reading.is_partial, lifted.reading.limit, unread_by(models)) == (False, None, [])


@pytest.mark.parametrize(
    ("context_tokens", "read_all", "is_partial"),
    [(8000, False, False), (1500, False, True), (1500, True, False)],
)
def test_an_answer_reads_it_all_or_says_that_it_may_be_partial(context_tokens, read_all, is_partial):
    options = replace(question_options("When was the bakery's lease cancelled?"), read_all=read_all)
    models = writing(context_tokens)
    answer = ask([LONG], options, models)
    assert (answer.text, bool(unread_by(models))) == (TRUE, is_partial)
    assert any("may be partial" in note for note in answer.notes) == is_partial


def test_the_limit_is_a_setting(monkeypatch):
    assert Models(ModelConfig()).read_words == 10_000
    monkeypatch.setenv("SUMMARIZER_READ_WORDS", "all")
    assert Models(ModelConfig.from_environment()).read_words is None
    with pytest.raises(ModelError, match="SUMMARIZER_READ_WORDS"):
        ModelConfig(read_words="lots")
