import shutil
from dataclasses import replace
from types import SimpleNamespace

import httpx2
import huggingface_hub
import pytest
from filelock import FileLock
from huggingface_hub import constants, errors

from summaries.core.errors import ModelError
from summaries.core.request import Options
from tests.engine.texts import HARBOUR
from workers.engine.backends import hub, store
from workers.engine.backends.config import PINNED, ModelConfig
from workers.engine.pipeline import summarize
from workers.readers import read_text


def folder_with(path, weights, file="model.safetensors"):
    path.mkdir(parents=True)
    (path / file).write_bytes(weights)
    return str(path)


@pytest.fixture
def fake_hub(tmp_path, monkeypatch):
    state = SimpleNamespace(asked=[], errors={})

    def snapshot_download(name, revision, **_):
        state.asked.append(revision)
        if kind := state.errors.get(revision):
            raise kind("401 Client Error.", response=httpx2.Response(401, request=httpx2.Request("GET", "/")))
        return folder_with(hub.repository(name) / "snapshots" / (revision or "newest"), b"weights")

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "here" / "hub"))
    monkeypatch.setattr(huggingface_hub, "snapshot_download", snapshot_download)
    return state


@pytest.mark.parametrize("file", ["model.safetensors", "pytorch_model.bin"])
def test_a_local_folder_is_known_by_its_content(tmp_path, file):
    one, other = (folder_with(tmp_path / name / "model", name.encode(), file) for name in ("a", "b"))
    copy = str(shutil.copytree(one, tmp_path / "copy"))
    first, second, copied = (store.revision(name, tmp_path) for name in (one, other, copy))
    assert first == copied != second
    (tmp_path / "copy" / file).write_bytes(b"retrained")
    assert store.revision(copy, tmp_path) != first


def test_a_copied_cache_needs_no_download_or_conversion(fake_hub, tmp_path, monkeypatch):
    name = ModelConfig.embedder
    (tmp_path / "here" / "cache" / "int8" / store.revision(name, tmp_path / "here" / "cache")).mkdir(
        parents=True
    )
    (tmp_path / "here").rename(tmp_path / "there")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "there" / "hub"))
    assert store.is_converted(name, tmp_path / "there" / "cache")
    assert fake_hub.asked == [PINNED[name]]


def test_a_mirror_without_the_pinned_commit_gives_its_newest(fake_hub, tmp_path):
    fake_hub.errors[PINNED[ModelConfig.embedder]] = errors.RevisionNotFoundError
    assert store.revision(ModelConfig.embedder, tmp_path) == "newest"


def test_every_default_model_is_pinned():
    assert {*ModelConfig().local_models, ModelConfig.transcriber} <= PINNED.keys()


@pytest.mark.parametrize(
    ("kind", "advice"),
    [(errors.GatedRepoError, "Accept its terms"), (errors.RepositoryNotFoundError, "no such model")],
)
def test_a_refused_download_says_what_to_do(fake_hub, tmp_path, kind, advice):
    fake_hub.errors[None] = kind
    with pytest.raises(ModelError, match=f"{advice}.*HF_TOKEN"):
        store.model_folder("some/model", tmp_path)


def test_parts_of_a_killed_download_are_removed_and_a_running_one_is_left(fake_hub, tmp_path):
    (blobs := hub.repository("some/model") / "blobs").mkdir(parents=True)
    for name in ("dead.1.incomplete", "live.2.incomplete"):
        (blobs / name).touch()
    with FileLock(tmp_path / "here/hub/.locks/models--some--model/live.lock"):
        store.model_folder("some/model", tmp_path)
    assert [path.name for path in blobs.iterdir()] == ["live.2.incomplete"]
    with (blobs / "live.2.incomplete").open("wb"):
        hub._remove_own_parts()
    assert not any(blobs.iterdir())


def test_a_result_records_its_models_revisions(small_models):
    summary = summarize([read_text(HARBOUR)], "extract", Options(30), small_models)
    assert summary.revisions == {ModelConfig.embedder: PINNED[ModelConfig.embedder]}


def test_transformers_may_fetch_no_kernels():
    from transformers.integrations import hub_kernels

    assert not hub_kernels._kernels_enabled()


def test_a_wrong_number_of_jobs_is_named():
    with pytest.raises(ModelError, match="SUMMARIZER_MODEL_JOBS"):
        replace(ModelConfig(), model_jobs="0")
