import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.engine.chat_server import completion, serving
from workers.doctor.advice import advice_on
from workers.doctor.trial import CLAIMS, REFERENCE


@pytest.fixture
def doctor(small_models, monkeypatch):
    """With the models that other tests have loaded, and a server as the writer."""
    from workers.engine.backends.models import Models

    for role in ("embedder", "multilingual_embedder", "reranker", "entailment"):
        monkeypatch.setattr(Models, role, getattr(small_models, role))

    def run(out, answer, *options):
        with serving(lambda request: answer) as server:
            monkeypatch.setenv("SUMMARIZER_REWRITER", "served")
            monkeypatch.setenv("SUMMARIZER_REWRITER_URL", server.url)
            call_command("doctor", *options, stdout=out)

    return run


def test_it_scores_a_document_beside_the_reference_and_advises(doctor):
    reply = "This Agreement shall remain in force for 30 months with effect from 1st February 2025."
    doctor(out := StringIO(), completion(reply), "--json", "--documents=1")
    report = json.loads(out.getvalue())
    checks = {one["name"]: one for one in report["checks"]}
    assert report["ok"] and {"device", "checker", "OCR", "LibreOffice"} <= checks.keys()
    assert checks["writer"]["detail"] == "served (server), with a context of 4,096 tokens"
    [document] = report["documents"]
    assert 0 < document["key_facts"] < document["reference"]["key_facts"]
    assert any("stronger writer" in line for line in report["advice"])


def test_it_goes_on_past_a_fault_and_names_it_first(doctor, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CommandError, match="These do not work: writer"):
        doctor(out := StringIO(), (401, {}, {}))
    assert "1. Repair the writer. The writer's server answered 401" in out.getvalue()
    assert "Tesseract is not installed" in out.getvalue() and "Key facts" not in out.getvalue()


def test_our_own_figures_call_for_a_stronger_writer_and_then_for_speed():
    assert CLAIMS.keys() == REFERENCE.keys()
    first, second = advice_on([], REFERENCE, is_on_cpu=True)
    assert ("stronger writer" in first, "For speed" in second) == (True, True)
