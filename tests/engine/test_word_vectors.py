import random

import numpy as np
import pytest

from summaries.core.catalog import METHODS
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.core.weights import WORD_VECTORS
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, HARBOUR_ZH, assert_sound
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.methods.classic import textrank
from workers.engine.methods.learned.networks.word_vectors.pairs import tagged_in_context
from workers.engine.methods.learned.networks.word_vectors.table import WordVectors
from workers.engine.pipeline import summarize
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.readers import read_text
from workers.training.data import Example, TrainingData
from workers.training.folder import pack
from workers.training.trainers.word_vectors import train

TAKERS = [method.name for method in METHODS if method.takes_vectors]
# "book" and "讨论" each have two parts of speech, and each part keeps its own company.
READING = "The {old|long|dull} {book|novel|poem|essay} {pleased|bored|amused} {critics|pupils|poets}."
TRAVEL = (
    "We {book|reserve|cancel|confirm} {cheap|early|direct} {flights|hotels|cabins} {online|today|abroad}."
)
READING_ZH = "{教授|学者|专家}的{讨论|观点|著作}{影响|启发|吸引}{学生|读者|同行}。"
TRAVEL_ZH = "{警方|法院|政府}正在{讨论|审理|追查}{案件|事故|纠纷}{原因|经过|责任}。"


def written(patterns, sentences, seed=0):
    pick = random.Random(seed).choice
    pieces = (pick(patterns).replace("{", "}").split("}") for _ in range(sentences))
    return " ".join("".join(pick(piece.split("|")) for piece in sentence) for sentence in pieces)


def task_of(text):
    return Task(Corpus([read_text(text)]), Options(20), FakeModels(), lambda progress: None)


def lesson_of(patterns, sentences=100, **fields):
    examples = [Example(task_of(written(patterns, sentences, seed)), ()) for seed in range(10)]
    return TrainingData(examples[1:], examples[:1], **{"settings": {"size": 16, "epochs": 30}, **fields})


def nearest(table, key, among):
    vectors = table.sentence_vectors([[table.keys.index(other)] for other in (key, *among)])
    return {among[row] for row in np.argsort(-vectors[1:] @ vectors[0])[: len(among) // 2]}


@pytest.fixture(scope="module")
def weights():
    return pack(WORD_VECTORS, train(lesson_of([READING, TRAVEL])), "ours")


def run(texts, method, *trained):
    documents = [read_text(text) for text in texts]
    summary = summarize(documents, method, Options(20), FakeModels(), trained=trained)
    assert_sound(summary, documents, 20)
    return summary


@pytest.mark.parametrize(
    ("patterns", "word", "nouns", "verbs"),
    [
        ([READING, TRAVEL], "book", ["poem", "essai"], ["cancel", "confirm"]),
        ([READING_ZH, TRAVEL_ZH], "讨论", ["观点", "著作"], ["审理", "追查"]),
    ],
)
def test_one_spelling_gets_a_neighbourhood_for_each_part_of_speech(patterns, word, nouns, verbs):
    data = lesson_of(patterns)
    table = WordVectors(train(data))
    nouns, verbs = [f"{noun}/noun" for noun in nouns], [f"{verb}/verb" for verb in verbs]
    assert nearest(table, f"{word}/noun", nouns + verbs) == set(nouns)
    assert nearest(table, f"{word}/verb", nouns + verbs) == set(verbs)
    assert min(epoch.held_out_loss for epoch in data.history) < 0.8 * data.history[0].held_out_loss


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("They will book it", "verb"),
        ("Try to book the room", "verb"),
        ("From book to book", "noun"),
        ("In May, book sales rose", "noun"),
    ],
)
def test_neighbours_decide_a_tag(text, tag):
    assert {word.tag for word in tagged_in_context(text, "en") if word.text == "book"} == {tag}


def test_lookup_is_by_word_and_tag_and_plain_cbow_has_one_row_a_word(weights):
    noun, verb = (tagged_in_context(text, "en")[1] for text in ("The book", "We book"))
    table = WordVectors(Checkpoint.of(weights))
    assert [table.keys[table.row_of(word)] for word in (noun, verb)] == ["book/noun", "book/verb"]
    assert table.keys[table.row_of(tagged_in_context("We poem", "en")[1])] == "poem/noun"
    plain = WordVectors(train(lesson_of([READING, TRAVEL], 20, without=frozenset({"tags"}))))
    assert [plain.keys[plain.row_of(word)] for word in (noun, verb)] == ["book", "book"]


def test_the_seed_and_the_window_decide_the_vectors():
    first, again, reseeded, flat = (
        train(lesson_of([READING, TRAVEL], 20, **fields)).arrays["vectors"]
        for fields in ({}, {}, {"seed": 1}, {"without": frozenset({"position"})})
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, reseeded)
    assert not np.array_equal(first, flat)


def test_training_stops_when_the_held_out_loss_stops_falling_or_time_is_up():
    data = lesson_of([READING, TRAVEL])
    data.held_out = [
        Example(task_of(written(["Poets {cancel|confirm} {dull|old} {hotels|cabins}."], 200)), ())
    ]
    train(data)
    losses = [epoch.held_out_loss for epoch in data.history]
    assert len(losses) == np.argmin(losses) + 1 + 3 < 30
    late = lesson_of([READING, TRAVEL], 20, deadline=0)
    train(late)
    assert len(late.history) == 1
    assert "time limit" in late.notes[0]


def test_too_little_text_and_bad_settings_are_refused():
    with pytest.raises(InputError, match="too little text"):
        train(TrainingData([Example(task_of("Ferries sail daily."), ())], [Example(task_of(HARBOUR), ())]))
    with pytest.raises(InputError, match='"window" must be above 0'):
        train(lesson_of([READING], 5, settings={"window": 0}))


@pytest.mark.parametrize("method", TAKERS)
def test_the_vectors_replace_the_embedder_and_are_recorded(method, weights):
    summary = run([written([READING, TRAVEL], 30, seed=11)], method, weights)
    assert summary.models == {WORD_VECTORS: "ours"}
    assert not summary.notes


def test_textrank_links_sentences_that_share_no_word(weights):
    text = (
        "We book cheap flights online. The old novel pleased critics. "
        "The long poem bored pupils. The dull essay amused poets."
    )
    task = task_of(text)
    assert np.ptp(textrank.score(task)) == pytest.approx(0)
    summary = summarize(task.corpus.documents, "textrank", Options(5), FakeModels(), trained=[weights])
    assert summary.text.startswith("The")


def test_other_methods_do_not_use_the_vectors(weights):
    assert run([HARBOUR], "clusters", weights).sentences == run([HARBOUR], "clusters").sentences


@pytest.mark.parametrize("method", TAKERS)
@pytest.mark.parametrize("text", [HARBOUR, HARBOUR_ZH])
def test_vectors_that_know_too_few_words_are_refused(method, text, weights):
    with pytest.raises(InputError, match=r'"ours" know \d% of'):
        run([text], method, weights)


def test_unknown_words_and_a_document_of_them_are_noted(weights):
    notes = " ".join(run([written([READING, TRAVEL], 40, seed=11), HARBOUR], "mmr", weights).notes)
    assert "The others did not count" in notes
    assert "under half of the content words of 1 of the documents" in notes
