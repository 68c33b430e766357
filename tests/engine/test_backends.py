import socket
from dataclasses import replace

import numpy as np
import pytest
import torch

from summaries.core.errors import ModelError
from tests.engine.texts import HARBOUR
from workers.engine.backends import models
from workers.engine.backends.ctranslate2_embedder import CTranslate2Embedder
from workers.engine.backends.embedder import SentenceEmbedder
from workers.engine.backends.models import Models
from workers.engine.backends.store import model_folder
from workers.engine.backends.transformers_rewriter import TransformersRewriter

LIBRARY = "The library will close early on Friday for repairs. Readers may return books on Monday."


@pytest.fixture(scope="module")
def through_transformers(small_models):
    """The CUDA rewriter, on a GPU if there is one."""
    config = small_models.config
    device = "cuda" if torch.cuda.is_available() else "cpu"
    return TransformersRewriter(config.rewriter, model_folder(config.rewriter, config.cache_path), device)


@pytest.mark.parametrize("beams", [1, 3])
def test_both_rewriters_give_ranked_beams_for_each_text(small_models, through_transformers, beams):
    for rewriter in (small_models.rewriter, through_transformers):
        harbour, library = rewriter.rewrite([HARBOUR, LIBRARY], 8, beams)
        assert len(harbour) == len(library) == beams
        assert "terminal" in harbour[0].text
        assert "library" in library[0].text
        assert -3 < harbour[-1].log_probability <= harbour[0].log_probability < 0


@pytest.mark.parametrize("role", ["embedder", "multilingual_embedder"])
def test_the_int8_embedder_agrees_with_sentence_transformers(small_models, role):
    quick = getattr(small_models, role)
    plain = SentenceEmbedder(quick.name, model_folder(quick.name, small_models.config.cache_path), "cpu")
    texts = [LIBRARY, "Café 😀", HARBOUR * 3, "港务局批准了新的渡轮码头。", "Die Fähre fällt aus."]
    assert isinstance(quick, CTranslate2Embedder)
    assert (quick.embed(texts) * plain.embed(texts)).sum(1).min() > 0.98
    assert np.linalg.norm(quick.embed([""])) == pytest.approx(1, abs=1e-3)  # which has no meaning to agree on


@pytest.mark.parametrize("stage", ["counted", "loaded"])
def test_a_card_that_cannot_compute_is_left_for_the_cpu(small_models, monkeypatch, stage):
    """There is no such card, so whatever is sent to it fails."""
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 100)
    if stage == "loaded":
        monkeypatch.setattr(models, "try_device", lambda device: None)
    fallen = Models(replace(small_models.config, device="cuda:99"))
    assert fallen.embedder.embed([LIBRARY]).shape == (1, 384)
    assert (fallen.device, "CUDA" in fallen.gpu_fault) == ("cpu", True)


def test_a_quoted_special_token_stays_text(small_models):
    rewriter = small_models.rewriter
    [ids] = rewriter.input_ids(["The tag </s> ends a strike-through."])
    assert ids.count(rewriter.tokenizer.eos_token_id) == 1


def test_embeddings_have_unit_length_and_follow_meaning(small_models):
    boat, ship, tax = small_models.embedder.embed(["A boat sank.", "The ship went down.", "Taxes rose."])
    assert np.linalg.norm(boat) == pytest.approx(1, abs=0.01)
    assert boat @ ship > boat @ tax + 0.2


def test_fetched_models_load_without_the_network(small_models, monkeypatch):
    small_models.fetch()
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **more: attempts.append(args) or [])
    monkeypatch.setattr(socket.socket, "connect", lambda self, address: attempts.append(address))
    again = Models(small_models.config)
    again.fetch()
    again.warm_up()
    assert attempts == []


def test_a_missing_model_or_device_is_named(small_models, tmp_path):
    with pytest.raises(ModelError, match="is not a folder and could not be downloaded"):
        Models(replace(small_models.config, embedder=str(tmp_path / "missing"))).warm_up()
    with pytest.raises(ModelError, match="could not be loaded"):
        Models(replace(small_models.config, embedder=str(tmp_path))).warm_up()
    with pytest.raises(ModelError, match="'cuda:99' is not available"):
        Models(replace(small_models.config, device="cuda:99")).warm_up()
