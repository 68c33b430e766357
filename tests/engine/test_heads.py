"""rbm-svm, graph-net and topic-bert: each learns what its examples pick, and runs as shipped."""

import random
from functools import cache

import numpy as np
import pytest
import torch
from sklearn.svm import SVC

from summaries.core.errors import InputError
from summaries.core.request import Options
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, HARBOUR_ZH, assert_sound, routine
from workers.engine.backends.checkpoints import shipped_weights
from workers.engine.methods.learned.networks.graph_net.graph import sentence_graph
from workers.engine.methods.learned.networks.heads.running import MUTED
from workers.engine.methods.learned.networks.rbm_svm.model import margins
from workers.engine.methods.learned.networks.topic_bert.model import NeuralTopicModel
from workers.engine.pipeline import summarize
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.engine.writing.seq2seq.generation import NO_WRITER
from workers.readers import read_text
from workers.training.data import Example, TrainingData
from workers.training.folder import pack
from workers.training.rbm import Rbm
from workers.training.subjects import trainer_of

NETWORKS = ["graph-net", "topic-bert"]
HEADS = ["rbm-svm", *NETWORKS]
# Features tell the first pair apart. Only the sentence vectors tell the second.
MARKS = {
    "rbm-svm": ("for 12 minutes", "as the foreman said"),
    **dict.fromkeys(NETWORKS, ("near lions", "near tigers")),
}


def planted(method, seed):
    """A text, and its two marked sentences, which stand anywhere."""
    sentences = routine(100, seed).replace("\n\n", " ").removesuffix(".").split(". ")
    places = random.Random(seed).sample(range(len(sentences)), 2)
    for place, mark in zip(places, MARKS[method], strict=True):
        sentences[place] += f" {mark}"
    return ". ".join(sentences) + ".", [sentences[place] + "." for place in places]


def example(text, reference):
    return Example(
        Task(Corpus([read_text(text)]), Options(13), FakeModels(), lambda progress: None), [reference]
    )


@cache
def trained(method, wanted, without=frozenset()):
    examples = [
        example(text, marked[wanted]) for text, marked in (planted(method, seed) for seed in range(70))
    ]
    rate = 0.005 if method == "topic-bert" else 0.02  # at a higher one, rounding decides whether it learns
    settings = {"learning_rate": rate} | ({"epochs": 8} if method in NETWORKS else {})
    data = TrainingData(examples[:60], examples[60:], without=without, settings=settings)
    return pack(method, trainer_of(method).train(data))


def hits(method, wanted, weights):
    return sum(
        summarize([read_text(text)], method, Options(14), FakeModels(), trained=[weights]).text
        == marked[wanted]
        for text, marked in (planted(method, seed) for seed in range(100, 120))
    )


@pytest.mark.parametrize("wanted", [0, 1])
@pytest.mark.parametrize("method", HEADS)
def test_it_learns_whichever_signal_is_planted(method, wanted):
    assert hits(method, wanted, trained(method, wanted)) >= 17  # of 20, where chance gives 2


@pytest.mark.parametrize("method", HEADS)
def test_a_model_without_a_part_is_another_model_that_still_learns(method):
    weights = trained(method, 0, frozenset(trainer_of(method).PARTS))
    assert weights.files["weights.safetensors"] != trained(method, 0).files["weights.safetensors"]
    assert hits(method, 0, weights) >= 17


@pytest.mark.parametrize("method", HEADS)
def test_summaries_that_share_nothing_with_their_texts_are_refused(method):
    examples = [example(routine(100, seed), "Quite unrelated.") for seed in range(3)]
    with pytest.raises(InputError, match="nothing to learn"):
        trainer_of(method).train(TrainingData(examples[:2], examples[2:]))


@pytest.mark.parametrize("method", NETWORKS)
@pytest.mark.parametrize(("text", "is_muted"), [(HARBOUR, False), (HARBOUR_ZH, True)], ids=["en", "zh"])
def test_vectors_of_another_language_are_muted_with_a_note(method, text, is_muted):
    summary = summarize([read_text(text)], method, Options(40), FakeModels(), trained=[trained(method, 0)])
    assert (MUTED in summary.notes) is is_muted


def rewritten(method, text, models, words=40):
    documents = [read_text(text)]
    summary = summarize(documents, method, Options(words, rewrite=True), models, trained=[trained(method, 0)])
    assert_sound(summary, documents, words)
    return summary


@pytest.mark.parametrize("method", NETWORKS)
def test_the_rewriter_reads_the_salient_sentences_only(method):
    text, marked = planted(method, 100)
    rewritten(method, text, models := FakeModels(), words=13)
    [([read], _)] = models.rewriter.calls
    assert marked[0] in read
    assert len(read) < 0.7 * len(text)


@pytest.mark.parametrize("method", NETWORKS)
def test_rewrites_are_checked(method):
    written = [s for s in rewritten(method, HARBOUR, FakeModels()).sentences if s.kind == "rewritten"]
    assert written
    assert all(sentence.checks_passed for sentence in written)
    lying = FakeModels(lambda text: [text.replace("48.5", "99.5").replace("2029", "2035")])
    assert "99.5" not in rewritten(method, HARBOUR, lying, words=90).text


def test_a_language_with_no_rewriter_keeps_its_sentences_and_says_so():
    summary = rewritten("graph-net", HARBOUR, FakeModels(languages=()))
    assert NO_WRITER in summary.notes
    assert {sentence.kind for sentence in summary.sentences} == {"copied"}


@pytest.mark.parametrize("method", HEADS)
def test_shipped_weights_are_small_and_hold_no_text(method):
    files = shipped_weights(method).files
    assert sum(map(len, files.values())) < 1_000_000
    assert b" " not in files.get("vocabulary.json", b"").replace(b", ", b"")


@pytest.mark.parametrize("size", [1, 2, 4100])
def test_the_graph_is_sparse_and_symmetric_with_self_loops(size):
    vectors = np.random.default_rng(0).normal(size=(size, 16)) / 4
    graph = sentence_graph(vectors, 6).tocsr()
    assert graph.nnz <= 13 * size
    assert (graph.diagonal() > 0).all()
    assert abs(graph - graph.T).max() < 1e-9


def test_margins_are_those_of_the_library():
    codes = np.random.default_rng(0).normal(size=(1100, 4))
    svm = SVC(gamma=0.3).fit(codes[:80], codes[:80, 0] > 0)
    parts = {
        "support": svm.support_vectors_,
        "weights": svm.dual_coef_[0],
        "bias": svm.intercept_,
        "gamma": 0.3,
    }
    found = margins(codes, {f"svm.{name}": part for name, part in parts.items()})
    assert found == pytest.approx(svm.decision_function(codes))


def descend(module, loss):
    optimizer = torch.optim.Adam(module.parameters(), lr=0.05)
    for _ in range(120):
        optimizer.zero_grad()
        loss().backward()
        optimizer.step()
    module.eval()


@pytest.mark.parametrize("is_gaussian", [True, False])
def test_an_rbm_learns_to_rebuild_its_patterns(is_gaussian):
    torch.manual_seed(0)
    patterns = torch.eye(2).repeat_interleave(6, dim=1).repeat(20, 1) * (3 if is_gaussian else 1)
    rbm = Rbm(12, 4, is_gaussian)
    descend(rbm, lambda: rbm.loss(patterns))
    assert rbm.loss(patterns) < patterns.var() / 5


def test_the_topic_model_tells_two_subjects_apart():
    torch.manual_seed(0)
    bags, model = 20 * torch.eye(2).repeat_interleave(6, dim=1), NeuralTopicModel(12, 4, 8)
    descend(model, lambda: sum(model(bag)[1] for bag in bags))
    (first, loss), (second, _) = map(model, bags)
    assert first.argmax() != second.argmax()
    assert loss < np.log(12) - 0.4  # which is the best without topics
