"""The path that every trainer shares, and the scorer's own trainer."""

import hashlib
import json
import random
from dataclasses import replace
from io import StringIO
from pathlib import Path

import numpy as np
import pytest
import torch
from django.core.management import CommandError, call_command

from summaries.core.errors import InputError
from summaries.core.request import Options
from tests.engine.fakes import FakeModels, HashingEmbedder
from tests.engine.texts import HARBOUR, HARBOUR_ZH, routine
from workers.engine.backends.checkpoints import Checkpoint, read_folder
from workers.engine.preparing.corpus import Corpus
from workers.evaluation.variants import Variant, variants_of
from workers.readers import read_text
from workers.training.data import TrainingData
from workers.training.datasets import read_dataset
from workers.training.folder import pack, write_folder
from workers.training.loading import load_data
from workers.training.loop import fit
from workers.training.oracle import oracle_labels
from workers.training.run import TrainingRun


def planted(seed):
    """These people always pick the sentence with a figure in it, wherever it stands."""
    rng = random.Random(seed)
    sentences = routine(150, seed).replace("\n\n", " ").replace(". ", ".|").split("|")
    wanted = sentences.pop().replace(" the ", f" {rng.randint(11, 99)} ", 1)
    sentences.insert(rng.randrange(3, len(sentences)), wanted)
    return {"documents": [" ".join(sentences)], "references": [wanted]}


def write(path, rows):
    path.write_text("".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows))
    return path


@pytest.fixture
def pairs(tmp_path):
    return write(tmp_path / "pairs.jsonl", map(planted, range(20)))


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    path = write(tmp_path_factory.mktemp("pairs") / "pairs.jsonl", map(planted, range(60)))
    return TrainingRun("extract", "figures").run([read_dataset(path)], FakeModels())


def test_the_oracle_takes_what_adds_to_the_match_and_skips_a_repeat():
    text = "Rain fell all week. The dam broke on Friday. The dam broke, they said. Forty homes were lost."
    corpus = Corpus([read_text(text)])
    assert oracle_labels(corpus, ["The dam broke on Friday and forty homes were lost."]).tolist() == [
        0,
        1,
        0,
        1,
    ]
    assert not oracle_labels(corpus, ["Nothing alike."]).any()


def test_the_scorer_learns_a_planted_signal_that_the_shipped_one_lacks(outcome):
    def found(variant):
        summaries = [
            (variant.summarize([read_text(row["documents"][0])], Options(10), FakeModels()), row)
            for row in map(planted, range(100, 120))
        ]
        assert summaries[0][0].models.get("extract") == (variant.trained and "figures")
        return sum(summary.text == row["references"][0] for summary, row in summaries)

    assert found(Variant("extract", trained=outcome.weights)) >= 18
    assert found(Variant("extract")) <= 6


def test_a_model_is_refused_under_another_embedder_but_not_in_another_language(outcome):
    variant, models = Variant("extract", trained=outcome.weights), FakeModels()
    assert variant.summarize([read_text(HARBOUR_ZH)], Options(30), models).text
    models.embedder = HashingEmbedder("other")
    with pytest.raises(InputError, match=r"fitted with the embedder .* but other is in use"):
        variant.summarize([read_text(HARBOUR)], Options(30), models)


def test_the_hold_out_is_seeded_and_keeps_groups_and_copies_together(tmp_path):
    rows = [planted(n) | {"group": n // 2} for n in range(20)] + [planted(n) for n in range(20, 30)] * 2
    sources = [read_dataset(write(tmp_path / "pairs.jsonl", rows))]
    lessons = [load_data(sources, FakeModels(), seed=seed) for seed in (0, 0, 1)]
    first, again, other = ({example.group for example in data.held_out} for data in lessons)
    assert first == again != other
    assert (len(lessons[0].training), len(lessons[0].held_out)) == (36, 4)
    assert not first & {example.group for example in lessons[0].training}


def test_what_is_left_out_is_said(tmp_path):
    rows = [planted(n) | {"documents": [routine(50, n)] * 11} for n in range(30)]
    data = load_data([read_dataset(write(tmp_path / "pairs.jsonl", rows))], FakeModels(), deadline=0)
    assert "left out 20 of 30 rows" in data.notes[0]
    assert "only the first 10 documents were used: 10" in data.notes[1]


def test_a_head_is_fitted_on_one_embedders_rows(tmp_path):
    rows = [*map(planted, range(12)), {"documents": [HARBOUR_ZH], "references": ["港务局批准码头。"]}]
    run = TrainingRun("graph-net", "mixed", settings={"epochs": 1})
    manifest = run.run([read_dataset(write(tmp_path / "p.jsonl", rows))], FakeModels()).weights.manifest
    assert manifest["data"][0]["rows"] == 12
    assert "needs another embedder" in manifest["notes"][0]


def pulled(data, items=1, goal=1.0):
    """Training pulls a weight from 0 towards 5, while the held-out item wants it at `goal`."""
    weights = torch.nn.ParameterDict({"w": torch.zeros(())})
    arguments = {"batch_size": 1, "learning_rate": 0.25, "patience": 2}
    fit(weights, lambda batch: (weights["w"] - batch[0]) ** 2, [5.0] * items, [goal], data, **arguments)
    return weights["w"].item()


def test_the_loop_stops_early_and_keeps_its_best_epoch():
    assert pulled(data := TrainingData([], [])) == pytest.approx(1, abs=0.05)
    assert (len(data.history), data.notes) == (6, [])


def test_the_loop_says_when_time_ran_out_and_refuses_a_loss_that_is_not_a_number():
    assert pulled(data := TrainingData([], [], deadline=0), items=100) > 1
    assert len(data.history) == 1
    assert "time limit" in data.notes[0]
    with pytest.raises(InputError, match="never a finite number"):
        pulled(TrainingData([], []), goal=float("nan"))


def model(value, **record):
    return pack(
        "extract", Checkpoint({"value": value}, {"a": np.arange(6.0).reshape(2, 3).T}), **record
    ).files


@pytest.mark.parametrize("failing", [1, 2])
def test_an_interrupted_write_leaves_the_last_model(tmp_path, monkeypatch, failing):
    write_folder(folder := tmp_path / "model", model(1))
    rename, calls = Path.rename, []

    def interrupted(self, target):
        calls.append(target)
        if len(calls) == failing:
            assert Checkpoint.of(read_folder(folder)).settings == {"value": 1}  # as a kill would leave it
            raise KeyboardInterrupt
        return rename(self, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_folder(folder, model(2))
    assert list(tmp_path.iterdir()) == [folder]
    assert Checkpoint.of(read_folder(folder)).settings == {"value": 1}
    write_folder(folder, model(3))
    checkpoint = Checkpoint.of(read_folder(folder))
    assert (checkpoint.settings, checkpoint.arrays["a"].tolist()) == ({"value": 3}, [[0, 3], [1, 4], [2, 5]])
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (model(1, format=2), "has format 2"),
        ({"model.json": b"[]"}, "not a trained model"),
        ({"model.json": model(1)["model.json"]}, "lacks weights.safetensors"),
        (model(1) | {"weights.safetensors": b"torn"}, "damaged"),
    ],
)
def test_an_unusable_folder_is_refused(tmp_path, files, message):
    write_folder(tmp_path / "model", files)
    with pytest.raises(InputError, match=message):
        read_folder(tmp_path / "model")


def test_the_command_writes_a_folder_that_describes_itself_and_that_evaluate_runs(pairs, tmp_path):
    out, folder, cache = StringIO(), tmp_path / "ours", ("--cache", tmp_path / "cache")
    call_command("train", "extract", pairs, "--out", folder, "--set", "epochs=2", *cache, stdout=out)
    assert "Scored on 2 of the 2 held-out rows" in out.getvalue()
    assert (folder / "loss.png").read_bytes().startswith(b"\x89PNG")
    manifest = read_folder(folder).manifest
    digest = hashlib.sha256(pairs.read_bytes()).hexdigest()
    assert manifest["data"] == [{"name": "pairs.jsonl", "sha256": digest, "rows": 20}]
    assert list(manifest["results"]["scores"]) == ["lead", "extract", "extract with my-extract"]
    assert (manifest["settings"]["epochs"], "MiniLM" in manifest["embedder"]) == (2, True)
    assert not any(str(tmp_path).encode() in path.read_bytes() for path in folder.iterdir())

    rows = write(tmp_path / "set.jsonl", [planted(0) | {"id": 1}])
    call_command("evaluate", rows, "--model", folder, "--out", tmp_path / "scores", *cache, stdout=out)
    output = json.loads((tmp_path / "scores/extract-with-ours.jsonl").read_text())
    assert output["models"]["extract"] == "ours"


def test_bad_rows_are_named_by_line_and_too_few_are_refused(tmp_path):
    bad = ["{", {"documents": ["Rain."]}, planted(0) | {"documents": ["..."]}, planted(0) | {"group": []}]
    path = write(tmp_path / "pairs.jsonl", [planted(0), *bad])
    with pytest.raises(CommandError, match=r"Line 2: not.*Line 3: .refer.*Line 4: doc.*Line 5: .group"):
        call_command("train", "extract", path, "--out", tmp_path / "model")
    with pytest.raises(CommandError, match=r"at least 10 .* Only 9"):
        call_command("train", "extract", write(path, map(planted, range(9))), "--out", tmp_path / "model")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--set speed=2", "no setting 'speed'"),
        ("--set epochs=0", "whole number from 1"),
        ("--without graph", "no part 'graph'"),
        ("--rows 5 5", "one for each file"),
        ("--minutes 0", "above 0"),
        ("--name ../up", "--name must"),
        ("--out {here}", "something other than a trained model"),
    ],
)
def test_bad_arguments_are_refused(pairs, tmp_path, arguments, message):
    with pytest.raises(CommandError, match=message):
        given = [argument.format(here=tmp_path) for argument in arguments.split()]
        call_command("train", "extract", pairs, "--out", tmp_path / "model", *given)
    assert list(tmp_path.iterdir()) == [pairs]


def test_word_vectors_take_plain_documents_and_rows_without_references(tmp_path):
    rows = write(tmp_path / "rows.jsonl", [{"documents": [routine(200, n)]} for n in range(10)])
    (plain := tmp_path / "harbour.txt").write_text(HARBOUR)
    call_command(
        "train", "word-vectors", rows, plain, "--out", tmp_path / "model", stdout=(out := StringIO())
    )
    assert "no scores" in out.getvalue()
    assert [data["rows"] for data in read_folder(tmp_path / "model").manifest["data"]] == [10, 1]


def test_evaluate_gives_each_model_to_the_methods_that_can_use_it():
    vectors, head = pack("word-vectors", Checkpoint({}), "words"), pack("graph-net", Checkpoint({}), "ours")
    assert [v.name for v in variants_of(["mmr", "graph-net"], [], [vectors, head], rewrite=True)] == [
        "mmr",
        "mmr with words",
        "graph-net",
        "graph-net rewritten",
        "graph-net with ours",
        "graph-net with ours rewritten",
    ]
    for methods, models, message in [
        (["lead"], [head], "Add --method graph-net"),
        (["lstm"], [], "ships without weights"),
        (["mmr"], [vectors, replace(head, name="words")], "same name"),
    ]:
        with pytest.raises(InputError, match=message):
            variants_of(methods, [], models)
