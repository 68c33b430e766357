"""What a released version stored must open, whole, in this one.

Each folder here is named after the commit that wrote it, and is never edited.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest
from django.core.management import call_command

from summaries.core.request import Options
from summaries.core.trained import SUBJECTS
from tests.engine.fakes import FakeModels
from tests.live_site import MANAGE, LiveSite, wait_for
from workers.engine.backends.checkpoints import read_folder
from workers.evaluation.variants import Variant, method_for
from workers.readers import read_text

RELEASED = Path(__file__).parent / "b42d3ce"
ANSWERS = json.loads((RELEASED / "answers.json").read_text(encoding="utf-8"))
MIGRATIONS = {
    "0001_initial.py": "a4665cc377c48acb68e68bab8194c3b2234c48e791204b95f0d05a09b6e16896",
    "0002_search_index.py": "a7edd83c590323cce27bc8d9f0e0694ee9dacd213a8a18514dc354bc73f3ba0f",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("released"), writes=False, DATABASE_URL="")
    shutil.copytree(RELEASED / "data", site.data_dir)
    with site:
        yield site


@pytest.fixture(scope="module")
def api(site):
    token = subprocess.check_output(
        [sys.executable, MANAGE, "token", "reader"], env=site.environment, text=True
    )
    headers = {"Authorization": f"Bearer {token.split()[-1]}"}
    with httpx2.Client(base_url=site.url, headers=headers, trust_env=False, timeout=60) as client:
        yield client


def without_new_fields(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


def ids_of(kind):
    return [answer["id"] for path, answer in ANSWERS.items() if path.startswith(f"/api/v1/{kind}/")]


def session_key():
    from django.contrib.auth.models import User
    from django.test import Client

    (client := Client()).force_login(User.objects.get(username="reader"))
    return {name: cookie.value for name, cookie in client.cookies.items()}


@pytest.mark.parametrize("path", ANSWERS)
def test_the_api_gives_the_same_answer(api, path):
    assert without_new_fields(api.get(path).json(), ANSWERS[path]) == ANSWERS[path]


def test_pages_search_and_originals_open(site):
    with httpx2.Client(base_url=site.url, cookies=site.call(session_key), trust_env=False) as browser:
        for kind in ("documents", "summaries", "collections"):
            assert {browser.get(f"/{kind}/{pk}/").status_code for pk in ids_of(kind)} == {200}
        for pk in ids_of("documents"):
            stored = RELEASED / "data" / "uploads" / pk.replace("-", "")
            assert browser.get(f"/documents/{pk}/original/").content == stored.read_bytes()
        found = browser.get("/documents/", params={"query": "shortbread"}).text
        assert "Salt and Silver" in found
        assert "Osterholm" not in found


def test_a_stored_document_can_be_summarized_again(api):
    request = {"documents": ids_of("documents")[:1], "method": "lead", "words": 30}
    path = f"/api/v1/summaries/{api.post('/api/v1/summaries', json=request).json()['id']}"
    wait_for(lambda: api.get(path).json()["status"] not in ("queued", "running"), seconds=180)
    assert "Hope everyone has thawed out." in api.get(path).json()["text"]


def test_what_a_stored_digest_read_is_not_new_to_the_next(api):
    [collection] = (answer for path, answer in ANSWERS.items() if path.startswith("/api/v1/collections/"))
    request = {"collection": collection["id"], "method": "lead"}
    options = api.post("/api/v1/summaries", json=request).json()["options"]
    assert options["earlier"] == list(range(len(collection["documents"])))


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_trained_folder_gives_the_same_summaries(subject):
    then = json.loads((RELEASED / "trained.json").read_text(encoding="utf-8"))
    weights = read_folder(RELEASED / "trained" / subject)
    variant, options = Variant(method_for(weights), trained=weights), Options(then["words"])
    now = [variant.summarize([read_text(text)], options, FakeModels()).text for text in then["texts"]]
    assert now == then["summaries"][subject]


@pytest.mark.parametrize("name", MIGRATIONS)
def test_a_released_migration_is_frozen(name):
    content = (MANAGE.parent / "summaries" / "migrations" / name).read_bytes()
    assert hashlib.sha256(content).hexdigest() == MIGRATIONS[name]


def test_the_migrations_describe_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
