"""What a released version stored must open, whole, in this one.

Each folder here is named after the commit that wrote it, and is never edited.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Release:
    commit: str
    search: str  # a word of one document
    found: str  # that document's title
    not_found: str  # from the title of another
    opening: str  # from the start of the first document

    @property
    def folder(self):
        return Path(__file__).parent / self.commit

    @property
    def answers(self):
        return json.loads((self.folder / "answers.json").read_text(encoding="utf-8"))

    def answers_of(self, kind):
        return [answer for path, answer in self.answers.items() if path.startswith(f"/api/v1/{kind}/")]

    def ids_of(self, kind):
        return [answer["id"] for answer in self.answers_of(kind)]


FORMAT_1 = Release("b42d3ce", "shortbread", "Salt and Silver", "Osterholm", "Hope everyone has thawed out.")
FORMAT_2 = Release("bf6e553", "catamaran", "Ferry news, Friday", "Zennick", "The Quillmere Parish Board")
MIGRATIONS = {
    "0001": "a4665cc377c48acb68e68bab8194c3b2234c48e791204b95f0d05a09b6e16896",
    "0002": "a7edd83c590323cce27bc8d9f0e0694ee9dacd213a8a18514dc354bc73f3ba0f",
    "0003": "211b6be206b78fa0504e5952cd3574b12f4992e24344ccfbbbf33c33c22754d5",
    "0004": "9ce4035d111f9e553bee7ffc26cce24b4f44b6db5a5c77c207f73cd9b6db99b5",
    "0005": "a2aabab2af589f5c65eb181872db6c0dec864e0d409c61d5d280ee727303242e",
    "0006": "fda9c94aec69dea666facf1bef958e9ab42d3db553208596e9dde0036157c754",
    "0007": "74ffabe4e09075dfd9f11a63f12326990d787d956a1c27628e8c4adf597bf90f",
    "0008": "eac44fd6fe144fed17c0d3eba17616132ed94e4f71899246e1e86d798d0f487f",
    "0009": "84e9c836c940f422ed960c8518eda6b72311c77d9b8dd4823150ccae37c6af5a",
}


@pytest.fixture(scope="module", params=[FORMAT_1, FORMAT_2], ids=lambda release: release.commit)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def site(release, tmp_path_factory):
    site = LiveSite(tmp_path_factory.mktemp("released"), writes=False, DATABASE_URL="")
    shutil.copytree(release.folder / "data", site.data_dir)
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


def stored_part(path, answer):
    """The site's styles and the reader's version are code, which may change."""
    if path == "/api/v1/styles":
        return [style for style in answer if style["id"]]
    return {name: value for name, value in answer.items() if name != "is_outdated"}


def session_key():
    from django.contrib.auth.models import User
    from django.test import Client

    (client := Client()).force_login(User.objects.get(username="reader"))
    return {name: cookie.value for name, cookie in client.cookies.items()}


def test_the_api_gives_the_same_answers(api, release):
    for path, answer in release.answers.items():
        now, then = stored_part(path, api.get(path).json()), stored_part(path, answer)
        assert without_new_fields(now, then) == then, path


def test_pages_search_and_originals_open(site, release):
    with httpx2.Client(base_url=site.url, cookies=site.call(session_key), trust_env=False) as browser:
        for kind in ("documents", "summaries", "collections"):
            assert {browser.get(f"/{kind}/{pk}/").status_code for pk in release.ids_of(kind)} == {200}
        for pk in release.ids_of("questions"):
            assert browser.get(f"/summaries/{pk}/").status_code == 200
        for export in release.answers_of("versions"):
            page = browser.get(f"/summaries/{export['id']}/", params={"show": f"v.{export['version']['id']}"})
            assert export["version"]["name"] in page.text
        assert browser.get("/history/").status_code == 200
        for pk in release.ids_of("documents"):
            stored = release.folder / "data" / "uploads" / pk.replace("-", "")
            assert browser.get(f"/documents/{pk}/original/").content == stored.read_bytes()
        found = browser.get("/documents/", params={"query": release.search}).text
        assert release.found in found
        assert release.not_found not in found


def test_it_is_all_still_private_and_its_versions_have_an_author(site, api, release):
    command = [sys.executable, MANAGE, "token", "newcomer", "--create"]
    token = subprocess.check_output(command, env=site.environment, text=True).strip()
    for path in (path for path in release.answers if "-" in path):  # those with an id
        assert api.get(path, headers={"Authorization": f"Bearer {token}"}).status_code == 404, path
    summaries = [api.get(f"/api/v1/summaries/{pk}").json() for pk in release.ids_of("summaries")]
    assert {version["author"] for summary in summaries for version in summary.get("versions", ())} == {
        "reader"
    }


def test_a_stored_document_can_be_summarized_again(api, release):
    request = {"documents": release.ids_of("documents")[:1], "method": "lead", "words": 30}
    path = f"/api/v1/summaries/{api.post('/api/v1/summaries', json=request).json()['id']}"
    wait_for(lambda: api.get(path).json()["status"] not in ("queued", "running"), seconds=180)
    assert release.opening in api.get(path).json()["text"]


def test_what_a_stored_digest_read_is_not_new_to_the_next(api, release):
    [collection] = release.answers_of("collections")
    request = {"collection": collection["id"], "method": "lead"}
    options = api.post("/api/v1/summaries", json=request).json()["options"]
    assert options["earlier"] == list(range(len(collection["documents"])))


@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_trained_folder_gives_the_same_summaries(subject):
    then = json.loads((FORMAT_1.folder / "trained.json").read_text(encoding="utf-8"))
    weights = read_folder(FORMAT_1.folder / "trained" / subject)
    variant, options = Variant(method_for(weights), trained=weights), Options(then["words"])
    now = [variant.summarize([read_text(text)], options, FakeModels()).text for text in then["texts"]]
    assert now == then["summaries"][subject]


@pytest.mark.parametrize("number", MIGRATIONS)
def test_a_released_migration_is_frozen(number):
    [path] = (MANAGE.parent / "summaries" / "migrations").glob(f"{number}_*.py")
    assert hashlib.sha256(path.read_bytes()).hexdigest() == MIGRATIONS[number]


def test_the_migrations_describe_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
