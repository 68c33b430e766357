"""A model that is added while the site runs, on a worker that shares only the database and the broker."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import httpx2
import pytest

from summaries.core.request import Options
from summaries.core.trained import version_of
from tests.engine.fakes import FakeModels
from tests.jobs import servers
from tests.jobs.rows import ARTICLE
from tests.live_site import MANAGE, wait_for
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.readers import read_text
from workers.training.data import Example, TrainingData
from workers.training.folder import pack, write_folder
from workers.training.trainers.word_vectors import train


def write_vectors(folder, size):
    """Returns their version."""
    example = Example(Task(Corpus([read_text(ARTICLE)]), Options(), FakeModels(), lambda progress: None), [])
    weights = pack(
        "word-vectors", train(TrainingData([example], [example], settings={"size": size, "epochs": 2}))
    )
    write_folder(folder, weights.files)
    return version_of(weights)


def run(environment, *arguments):
    done = subprocess.run(
        [sys.executable, MANAGE, *arguments], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@contextmanager
def running(environment, *arguments):
    with subprocess.Popen([sys.executable, MANAGE, *arguments], env=environment) as process:
        try:
            yield
        finally:
            process.terminate()


def answers(api):
    with suppress(httpx2.TransportError):
        return api.get("/methods").is_success


@pytest.mark.skipif(not (servers.REDIS and servers.POSTGRES), reason="needs redis-server and PostgreSQL")
def test_a_worker_with_an_empty_data_folder_runs_the_version_that_was_queued(tmp_path):
    with ExitStack() as stack:
        redis, postgres = map(stack.enter_context, (servers.redis_server(), servers.postgres_server()))
        shared = os.environ | {"REDIS_URL": redis.url, "DATABASE_URL": postgres.url}
        site, remote = (shared | {"SUMMARIZER_DATA_DIR": str(tmp_path / name)} for name in ("site", "remote"))
        port, token = servers.free_port(), run(site, "token", "script", "--create").strip()
        stack.enter_context(running(site, "start", "--port", port, "--workers", "read"))
        api = httpx2.Client(base_url=f"http://127.0.0.1:{port}/api/v1", trust_env=False, timeout=60)
        stack.enter_context(api).headers["Authorization"] = f"Bearer {token}"
        wait_for(lambda: answers(api))
        document = api.post("/documents", json={"text": ARTICLE}).json()["id"]
        asked = {"documents": [document], "method": "mmr", "vectors": "harbour", "words": 25}
        assert api.post("/summaries", json=asked).status_code == 422

        queued = {}
        for size in (8, 12):
            name = f"harbour (version {write_vectors(tmp_path / 'harbour', size)})"
            run(site, "models", "--add", tmp_path / "harbour")
            queued[name] = f"/summaries/{api.post('/summaries', json=asked).json()['id']}"
        stack.enter_context(running(remote, "worker", "--queues", "extract"))
        wait_for(
            lambda: not {api.get(p).json()["status"] for p in queued.values()} & {"queued", "running"}, 180
        )
        results = [api.get(path).json() for path in queued.values()]
        assert [result["error"] for result in results] == ["", ""]
        assert [result["models"]["word-vectors"] for result in results] == list(queued)

        (file := tmp_path / "article.txt").write_text(ARTICLE)
        local = run(site, "summarize", file, "--method=mmr", "--vectors=harbour", "--words=25", "--json")
        assert json.loads(local)["models"] == results[1]["models"]
        assert json.loads(local)["text"] == results[1]["text"]


def test_without_a_site_lstm_is_refused_and_no_data_folder_appears(tmp_path):
    environment = os.environ | {"SUMMARIZER_DATA_DIR": str(tmp_path / "none")}
    methods = json.loads(run(environment, "methods", "--json"))
    assert [method["name"] for method in methods if not method["available"]] == ["lstm"]
    with pytest.raises(AssertionError, match="Train it with: summarizer train lstm"):
        run(environment, "summarize", "any.txt", "--method", "lstm")
    assert not (tmp_path / "none").exists()
