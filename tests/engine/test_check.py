"""The check and its commands, on the real entailment model."""

import json
from dataclasses import replace

import pytest
import torch
from django.core.management import call_command

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models
from workers.engine.backends.support_head import SHIPPED
from workers.engine.checking.claims import Claim
from workers.engine.checking.support import REFUSED, check_claims

STORM = "The storm, which struck on Monday, closed the harbour for a week."
MAYOR = ("Ana Ruiz is the mayor.", "She opened the new library on Friday after a long delay.")

CHANGED = [
    ("He didn't resign.", "He resigned."),
    ("He resigned.", "He did not resign."),
    ("He denied that he took it.", "He took it."),
    ("The pier should open.", "The pier will open."),
    ("He allegedly took it.", "He took it."),
    ("He took it, police allege.", "He took it."),
    ("If it rains, the fair will close.", "The fair will close."),
    ("The tenant may sublet only if the landlord agrees in writing.", "The tenant may sublet."),
    ("John Brown met Mary Smith.", "John Smith met her."),
    ("Smith scored 12 points and Jones scored 15 points.", "Smith scored 15 points."),
    ("Profits rose 5% while costs fell 3%.", "Profits fell 3%."),
    ("Finding a safe method is hard.", "There is a safe method."),
]
PARAPHRASED = [
    ("Ana Ruiz: I'll get the budget over to you by Friday.", "Ana Ruiz will send the budget by Friday."),
    ("The tenant shall not keep animals on the premises.", "The tenant may not have animals there."),
    ("Turnover went up by 12% on the year before.", "Turnover rose 12% year on year."),
]


@pytest.fixture
def run(small_models, monkeypatch, tmp_path, capsys):
    def run(command, *options, rows, models=small_models):
        monkeypatch.setattr(f"workers.management.commands.{command}.Models", lambda config: models)
        path = tmp_path / "claims.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        call_command(command, *options, str(path))
        return capsys.readouterr().out

    return run


@pytest.fixture(scope="module")
def default_models(small_models):
    """The support head suits only the checker that it was fitted with."""
    return Models(replace(small_models.config, checker=ModelConfig.checker))


@pytest.mark.parametrize(("source", "claim"), CHANGED)
def test_a_changed_meaning_fails(default_models, source, claim):
    assert not check_claims([Claim(claim, (source,))], default_models)[0].passed


@pytest.mark.parametrize(("source", "claim"), PARAPHRASED)
def test_a_paraphrase_is_not_refused(default_models, source, claim):
    assert check_claims([Claim(claim, (source,))], default_models)[0].score >= REFUSED


def test_the_words_in_doubt_are_the_wrong_ones(default_models):
    claim = Claim(
        "After a long delay, Tom Berg opened the new library on Friday.", (*MAYOR, "Tom Berg came too.")
    )
    [verdict] = check_claims([claim], default_models)
    [doubted] = (claim.text[start:end] for start, end in verdict.doubted)
    assert "Berg" in doubted and "library" not in doubted


def test_a_claim_scores_the_same_in_a_padded_batch(default_models, monkeypatch):
    pairs = [(STORM, "The harbour closed."), (" ".join(MAYOR), "Ruiz opened a library on Friday.")]
    alone = [one.support for one in default_models.entailment.infer(pairs)]
    monkeypatch.setattr(default_models.entailment.batcher, "size", 2)
    assert [one.support for one in default_models.entailment.infer(pairs)] == pytest.approx(alone, abs=0.2)


def test_deletions_and_names_for_pronouns_pass_and_a_changed_meaning_fails(default_models):
    claims = [
        Claim("The storm closed the harbour for a week.", (STORM,)),
        Claim("Ana Ruiz opened the new library on Friday.", MAYOR),
        Claim("Ana Ruiz closed the new library on Friday.", MAYOR),
    ]
    assert [verdict.passed for verdict in check_claims(claims, default_models)] == [True, True, False]


def test_evidence_past_the_window_is_refused_rather_than_cut(small_models):
    [verdict] = check_claims([Claim("The storm closed the harbour.", (STORM * 90,))], small_models)
    assert verdict.reasons == ("The sentence and its source are too long to check.",)


def test_the_batch_is_halved_when_memory_runs_out(small_models, monkeypatch):
    entailment = small_models.entailment
    classify = entailment._classify

    def one_at_most(inputs):
        if len(inputs) > 1:
            raise torch.OutOfMemoryError
        return classify(inputs)

    monkeypatch.setattr(entailment.batcher, "run", one_at_most)
    monkeypatch.setattr(entailment.batcher, "size", 4)
    found = entailment.infer([(STORM, "The harbour closed."), ("It rained.", "It was dry.")])
    assert [one.entailment > one.contradiction for one in found] == [True, False]


def test_verify_gives_the_worst_sentence_and_goes_on_after_a_bad_line(run):
    document = " ".join([STORM, *MAYOR])
    rows = [
        {"id": 1, "document": document},
        {"id": 2, "document": document, "claim": "The storm closed the harbour."},
        {"id": 3, "document": document, "claim": f"{MAYOR[0]} The storm closed the harbour for 15 days."},
    ]
    bad, good, mixed = map(json.loads, run("verify", "--batch", rows=rows).splitlines())
    assert bad == {"id": 1, "error": 'Line 1: "claim" must be a text.'}
    assert good["supported"] and good["sentences"][0]["evidence"] == [STORM]
    assert not mixed["supported"] and mixed["score"] < good["score"]
    assert mixed["reasons"] == ["The figure 15 days is not in the source."]


def test_fit_check_learns_a_head_that_the_checker_can_load(run, default_models, tmp_path):
    rows = [
        {"document": f"The {thing} opened today.", "claim": claim, "supported": supported, "group": thing}
        for thing in ("shop", "pier", "school", "road", "park")
        for claim, supported in ((f"The {thing} opened.", True), (f"The {thing} burned.", False))
    ]
    result = json.loads(run("fit_check", "--out", tmp_path / "head.json", rows=rows, models=default_models))
    assert result["fitted_on"] == ["claims.jsonl"]
    assert result["cross_validated"]["claims"]["auc"] == 1
    fitted, shipped = (json.loads(path.read_bytes()) for path in (tmp_path / "head.json", SHIPPED))
    assert (fitted["fingerprint"], len(fitted["weights"])) == (
        shipped["fingerprint"],
        len(shipped["weights"]),
    )
