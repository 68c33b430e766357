"""Search and deletion on a real SQLite file and a real PostgreSQL server."""

import os
import subprocess
import sys

import pytest

from tests.jobs import servers
from tests.live_site import MANAGE

FILL = """
from django.core.management import call_command
from tests.site.search_rows import edited, written
call_command("migrate", verbosity=0)
from django.contrib.auth.models import User
user = User.objects.create_user("reader")
written(user, "Otters by the 水库.")
edited(written(user, "Quokkas. " * 5000, title="Zeppelins", wording="Marsupials."), "Xylophones.")
"""
# In one process, because closing the last connection would clear the write-ahead log by itself.
DELETE = """
from django.conf import settings
from summaries import selectors
from summaries.services.deletion import delete_documents
def traces():
    stored = b"".join(path.read_bytes() for path in settings.DATA_DIR.rglob("*") if path.is_file())
    return sum(word in stored for word in (b"tters", b"uokkas", b"eppelins", b"arsupials", b"ylophones"))
before = traces()
delete_documents(user, [selectors.documents(user, "quokkas").get().id])
print(before, traces())
"""
LOAD = """
from django.core.management import call_command
from summaries import selectors
from django.contrib.auth.models import User
call_command("migrate", verbosity=0)
call_command("loaddata", "dump.json", verbosity=0)
print([selectors.history(User.objects.get(), query).count() for query in ("水库", "xylophones", "absent")])
"""
DUMP = 'call_command("dumpdata", "auth.user", "summaries", output="dump.json", verbosity=0)'


def shell(code, folder, **environment):
    environment |= {"SUMMARIZER_DATA_DIR": str(folder / "data")}
    command = [sys.executable, MANAGE, "shell", "--no-imports", "-c", code]
    return subprocess.check_output(command, cwd=folder, env=os.environ | environment, text=True).strip()


@pytest.fixture(scope="module")
def postgres():
    if not servers.POSTGRES:
        pytest.skip("needs PostgreSQL installed")
    with servers.postgres_server() as server:
        yield server


def test_sqlites_files_keep_no_trace_of_a_deleted_document(tmp_path):
    assert shell(FILL + DELETE, tmp_path) == "5 1"


def test_a_dump_of_sqlite_is_searchable_in_postgresql(postgres, tmp_path):
    shell(FILL + DUMP, tmp_path)
    assert shell(LOAD, tmp_path, DATABASE_URL=postgres.url) == "[1, 1, 0]"
