"""Each method that needs no training, on an example small enough to work out on paper."""

import json
import random
import re
from dataclasses import replace
from io import StringIO
from math import log, sqrt
from pathlib import Path

import numpy as np
import pytest
from django.core.management import call_command

from summaries.core.catalog import get_method
from summaries.core.request import Options
from summaries.core.summary import join_sentences
from summaries.core.words import count_words
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, routine
from workers.engine.extracting.scoring.entities import Role, entities
from workers.engine.extracting.scoring.near_copies import components
from workers.engine.extracting.scoring.statistics import document_weights
from workers.engine.extracting.selection.greedy import select
from workers.engine.methods.classic import (
    clusters,
    frequency,
    graph_lda,
    keywords,
    lead,
    lead_last,
    mmr,
    textrank,
    tfidf,
    tsmmr,
)
from workers.engine.pipeline import summarize
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.engine.text.tagging import tagged
from workers.readers import read_file, read_text

PETS = "The cat and the dog. The cat and the cat and the fish. The bird."
FOUR = (
    "Heavy rain flooded three coastal towns. Storm water covered several seaside villages. "
    "Army engineers repaired two broken bridges. Local schools stayed closed until Monday."
)


def task_of(*texts, words=100, vectors=None, language="en"):
    documents = [replace(read_text(text), language=language) for text in texts]
    task = Task(Corpus(documents), Options(words), FakeModels(), lambda progress: None)
    if vectors:
        task.vectors = np.array(vectors, dtype=float)
    return task


def openings(summary):
    return [sentence.text.split()[0] for sentence in summary.sentences]


def test_lead_last_gives_the_end_in_reading_order():
    assert openings(lead_last.summarize(task_of(FOUR, words=12))) == ["Army", "Local"]


def test_documents_take_turns_at_either_end():
    task = task_of(
        FOUR, "Fuel prices rose sharply last week. Drivers queued outside every petrol station.", words=12
    )
    assert openings(lead.summarize(task)) == ["Heavy", "Fuel"]
    assert openings(lead_last.summarize(task)) == ["Local", "Drivers"]


def test_frequency_sums_the_counts_of_the_words():
    # cat 3, dog 1, fish 1, bird 1
    assert frequency.score(task_of(PETS)).tolist() == [3 + 1, 3 + 3 + 1, 1]


def test_frequency_counts_chinese_words_and_not_characters():
    # 大学 2, 学生 1, 生活 1: by characters, 学 and 生 would add to each.
    assert frequency.score(task_of("大学的学生。大学。生活。", language="zh")).tolist() == [3, 2, 1]


def test_tfidf_weighs_each_distinct_word_once():
    cat, rare = 3 * log(1 + 3 / 2), log(1 + 3 / 1)
    expected = [(cat + rare) / sqrt(5), (cat + rare) / sqrt(8), rare / sqrt(2)]
    assert tfidf.score(task_of(PETS)) == pytest.approx(expected)


def test_keywords_alone_rank_a_sentence(monkeypatch):
    monkeypatch.setattr(keywords, "keyword_scores", lambda corpus: {"cat": 0.5, "fish": 0.25})
    assert keywords.score(task_of(PETS)).tolist() == [0.5, 0.75, 0]


def test_textrank_on_a_chain_of_three_and_a_stranger():
    # end = 0.15 + 0.85 * middle / 2, and middle = 0.15 + 0.85 * 2 * end
    task = task_of("The cat and the dog. The dog and the fish. The fish and the bird. The horse.")
    assert textrank.score(task) == pytest.approx([57 / 74, 54 / 37, 57 / 74, 0.15], abs=1e-3)


def test_textrank_equals_pagerank_solved_on_the_whole_graph():
    task = task_of(routine(300))
    sets = [set(words) for words in task.corpus.content_words]
    edges = np.array([[(a is not b) * len(a & b) / sqrt(len(a) * len(b)) for b in sets] for a in sets])
    exact = np.linalg.solve(np.eye(len(sets)) - 0.85 * edges / edges.sum(axis=0), np.full(len(sets), 0.15))
    assert textrank.score(task) == pytest.approx(exact, abs=1e-3)


def test_mmr_passes_over_a_relevant_sentence_that_means_the_same():
    # The sum is (3.2, 1.6). After the first, its twin has 0.7 * 0.89 - 0.3 * 1 = 0.33,
    # and the third 0.7 * 0.89 - 0.3 * 0.6 = 0.45.
    task = task_of(FOUR, words=12, vectors=[[1, 0], [1, 0], [0.6, 0.8], [0.6, 0.8]])
    assert mmr.score(task) == pytest.approx([2 / sqrt(5)] * 4)
    first, second = openings(mmr.summarize(task))
    assert first in ("Heavy", "Storm")
    assert second in ("Army", "Local")


def test_tsmmr_joins_keywords_position_and_likeness(monkeypatch):
    monkeypatch.setattr(keywords, "keyword_scores", lambda corpus: {"cat": 0.5, "fish": 0.5})
    task = task_of(PETS, vectors=[[1, 0], [1, 0], [0, 1]])
    assert 3 * tsmmr.score(task) == pytest.approx([0.5 + 1 + 1, 1 + 1 / sqrt(2) + 1, 0 + 1 / sqrt(3) + 0.5])
    task.corpus.documents[0] = replace(task.corpus.documents[0], page_unit="row")
    assert 3 * tsmmr.score(task) == pytest.approx([1.5, 2, 0.5])


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        (
            "In winter, the dog ate the fish in the garden.",
            "en",
            {"winter": 1, "dog": 3, "fish": 2, "garden": 1},
        ),
        ("政府在北京批准了工程。", "zh", {"政府": Role.SUBJECT, "北京": Role.OTHER, "工程": Role.OBJECT}),
    ],
)
def test_roles_come_from_word_order(text, language, expected):
    assert entities(tagged(text, language)) == expected


def test_graph_lda_joins_coherence_centrality_and_topics(monkeypatch):
    monkeypatch.setattr(graph_lda, "sentence_topics", lambda corpus: np.array([[1.0, 0], [1, 0], [0, 1]]))
    task = task_of("The dog ate the fish. The dog ate the bread. The cat ate the fish.")
    # dog: subject and subject, 3 * 3 / 1. fish: object and object, two apart, 2 * 2 / 2.
    coherence = np.array([9 + 2, 9, 2])
    # Degrees: ate 4, dog 3, fish 3, bread 2, cat 2.
    centrality = np.array([10, 9, 9])
    agreement = np.array([2, 2, 1])
    assert 3 * graph_lda.score(task) == pytest.approx(coherence / 11 + centrality / 10 + agreement / 2)


@pytest.mark.parametrize(("text_words", "words"), [(10, 3), (850, 85), (100_000, 2_000)])
def test_graph_lda_has_its_own_length_within_the_limits(text_words, words):
    assert get_method("graph-lda").default_words(text_words) == words
    assert get_method("textrank").default_words(text_words) == 100


@pytest.mark.parametrize(("given", "words"), [([], 30), (["--words", "100"], 100)])
def test_the_command_uses_that_length_only_where_none_is_given(tmp_path, given, words):
    batch, out = tmp_path / "in.jsonl", StringIO()
    batch.write_text(json.dumps({"id": 1, "documents": [routine(300)]}))
    call_command("summarize", "--batch", str(batch), "--method", "graph-lda", *given, stdout=out)
    assert count_words(json.loads(out.getvalue())["text"]) == pytest.approx(words, rel=0.15)


def test_clusters_give_the_middle_sentence_of_the_largest_first():
    reports = (
        "Trucks carried clean water north. Floods killed farmers near Lima yesterday.",
        "Tourists photographed ancient ruins. Floods killed farmers near Cusco yesterday.",
        "Trucks carried clean water south. Floods killed miners near Cusco yesterday.",
    )
    assert clusters.cluster_sizes(task_of(*reports).corpus).tolist() == [2, 0, 0, 3, 0, 0]
    assert (
        clusters.summarize(task_of(*reports, words=6)).text == "Floods killed farmers near Cusco yesterday."
    )


def test_clusters_say_when_there_are_none():
    task = task_of(FOUR, words=12)
    assert len(clusters.summarize(task).sentences) == 2
    assert "No sentences were alike enough" in task.notes[0]


def test_near_copies_are_found_however_far_apart():
    chance = random.Random(0)
    originals = [[str(chance.randrange(5_000)) for _ in range(12)] for _ in range(500)]
    copies = [[*words[:5], "changed", *words[6:]] for words in originals]
    assert components(originals + copies) == [[row, row + 500] for row in range(500)]


def test_a_far_longer_document_counts_as_two_and_a_half_usual_ones():
    corpus = task_of(routine(1000), FOUR, FOUR).corpus
    words = [sentence.words for sentence in corpus.sentences]
    assert document_weights(corpus) @ words == pytest.approx((2.5 + 1 + 1) * 24)


def test_choosing_skips_a_repeat_and_keeps_reading_order():
    task = task_of(f"{FOUR} Army engineers repaired two damaged bridges.", words=12)
    assert openings(select(task, np.array([1, 7, 9, 2, 8.0]))) == ["Storm", "Army"]


def test_choosing_takes_what_is_not_kept_only_to_fill_the_budget():
    scores, kept = np.array([9, 8, 1, 2.0]), np.array([False, False, True, False])
    assert openings(select(task_of(FOUR, words=6), scores, kept)) == ["Army"]
    assert openings(select(task_of(FOUR, words=12), scores, kept)) == ["Heavy", "Army"]


@pytest.mark.parametrize("words", range(30, 100, 10))
def test_choosing_fills_the_budget_whatever_the_scores(words):
    task = task_of(HARBOUR, words=words)
    scores = np.random.default_rng(words).random(len(task.corpus.sentences))
    assert count_words(select(task, scores).text) == pytest.approx(words, rel=0.15)


@pytest.mark.parametrize(
    "method", ["lead", "lead-last", "frequency", "textrank", "mmr", "extract", "pseudo-title"]
)
@pytest.mark.parametrize("words", [8, 14, 25])
def test_an_item_is_never_given_without_its_lead_in(method, words):
    path = Path(__file__).parents[1] / "reading" / "misreads" / "list-lead-in-a.md"
    summary = summarize([read_file(path, path.name)], method, Options(words), FakeModels())
    for side in map(join_sentences, (summary.sentences, summary.extractive)):
        assert "never:" in side or not re.search("Open the|Store paper|Switch off", side)


def test_quoted_speech_stands_under_its_speaker():
    turns = [
        "I will move the shelving in June.",
        "I will hire a second van for that week.",
        "I will tell the staff.",
    ]
    text = "".join(f"{'Ana Bo Ana'.split()[at]}  0:{at}5\n{said}\n" for at, said in enumerate(turns))
    summary = summarize([read_text(text)], "lead", Options(16), FakeModels())
    assert [(one.aspect, one.text) for one in summary.sentences] == [("Ana", turns[0]), ("Bo", turns[1])]
