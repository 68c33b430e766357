"""The kernel refuses the writes, through a limit on file size: a small disk to fill would need root."""

import resource
import tempfile
from contextlib import contextmanager

import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse
from django.utils.html import escape

from summaries.core.disk_full import MESSAGE
from summaries.models import Collection, Document, SearchEntry, Summary, Upload
from summaries.services import indexing, tokens
from tests.faults.rigged_site import rigged_site

ROOM = 2**20
TEXT = "The pier is shut. " * 100_000  # more than there is room for, yet Django would keep it in memory
FORM = {"method": "lead", "words": 30}


@contextmanager
def little_room():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def send(transactional_db, client, django_user_model, settings, tmp_path, monkeypatch):
    """Sends a document in one of the ways that there are. All files go under tmp_path."""
    settings.MEDIA_ROOT = tmp_path / "uploads"
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    client.force_login(user := django_user_model.objects.create_user("ada"))
    bearer = {"Authorization": f"Bearer {tokens.create_token(user, 'test')}"}
    collection = Collection.objects.create(owner=user, name="Ferries")

    def send(way):
        file = SimpleUploadedFile("ferry.txt", TEXT.encode() * (2 if way == "large API file" else 1))
        match way:
            case "file":
                return client.post(reverse("upload"), FORM | {"file": file})
            case "pasted text":
                return client.post(reverse("upload"), FORM | {"text": TEXT})
            case "collection":
                return client.post(reverse("upload_to_collection", args=[collection.pk]), {"file": file})
        return client.post("/api/v1/documents", {"file": file}, headers=bearer)

    return send


def assert_refused_cleanly(response, folder):
    assert response.status_code == 507
    assert MESSAGE in response.text or escape(MESSAGE) in response.text
    assert [path for path in folder.rglob("*") if path.name != "uploads"] == []
    assert not any(model.objects.exists() for model in (Document, Summary, Upload, SearchEntry))


@pytest.mark.parametrize("way", ["file", "pasted text", "collection", "API file", "large API file"])
def test_no_room_for_the_file(send, way, tmp_path):
    with little_room():
        response = send(way)
    assert_refused_cleanly(response, tmp_path)
    assert send(way).status_code in (201, 302)
    document = Document.objects.get()
    assert document.file.size == document.size


def test_no_room_in_the_database_once_the_file_is_stored(send, tmp_path, monkeypatch):
    def fill(document):
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
            cursor.execute("PRAGMA max_page_count = 1")  # which SQLite raises to the present size
            try:
                Document.objects.update(text=TEXT * 10)
            finally:
                connection.connection.execute(f"PRAGMA max_page_count = {2**30}")

    monkeypatch.setattr(indexing, "index_title", fill)
    assert_refused_cleanly(send("file"), tmp_path)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="cannot limit another process here")
def test_no_room_for_the_web_servers_copy_of_the_request(tmp_path):
    with rigged_site(tmp_path, on_servers=False) as site:
        server = psutil.Process(site.process.pid)
        before = server.rlimit(resource.RLIMIT_FSIZE)
        server.rlimit(resource.RLIMIT_FSIZE, (4 * ROOM, before[1]))
        files = {"file": ("ferry.txt", TEXT.encode() * 5)}
        refused = site.api.post("/documents", files=files)
        assert (refused.status_code, refused.json()) == (507, {"detail": MESSAGE})
        page = site.api.post(f"{site.url}/", files=files)
        assert (page.status_code, escape(MESSAGE) in page.text) == (507, True)
        assert not list(site.data_dir.glob("uploads/*"))

        server.rlimit(resource.RLIMIT_FSIZE, before)
        accepted = site.api.post("/documents", json={"text": "The pier is shut."})
        site.assert_one_result(accepted.json()["id"], attempts=1)
