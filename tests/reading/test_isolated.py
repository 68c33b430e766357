import json
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from summaries.core import limits
from summaries.core.errors import InputError
from workers.readers import read_file
from workers.readers.isolated import read_isolated

ROOT = Path(__file__).parents[2]


@pytest.fixture
def slow_file(tmp_path):
    path = tmp_path / "long.md"
    path.write_text("- *Go.*\n" * 400_000)
    return path


def readers(parent=None):
    children = psutil.Process(parent).children()
    return [one for one in children if is_alive(one) and "workers.readers.child" in one.cmdline()]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


def command(*arguments):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", "read", *arguments], capture_output=True, text=True
    )


def test_the_child_reads_the_same_document(tmp_path):
    (tmp_path / "upload").write_text("# 码头\n\nThe 🚢 sailed. It sank.", "utf-8")
    assert read_isolated(tmp_path / "upload", "-a.md") == read_file(tmp_path / "upload", "-a.md")


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_READ_SECONDS", "longer"), ("MAX_READ_MEMORY_BYTES", "memory")]
)
def test_caps(slow_file, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(InputError, match=cause):
        read_isolated(slow_file, "long.md")
    assert not readers()


def test_tick_can_abandon_the_reading(slow_file):
    def cancel():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        read_isolated(slow_file, "long.md", cancel)
    assert not readers()


def test_a_crash_is_explained(slow_file):
    with pytest.raises(InputError, match="crashed"):
        read_isolated(slow_file, "long.md", lambda: [one.send_signal(signal.SIGTERM) for one in readers()])


def test_a_full_temporary_folder_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("The ship sailed. " * 200)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    refused = subprocess.run(
        [sys.executable, ROOT / "manage.py", "read", tmp_path / "a.txt"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert "temporary folder is full" in refused.stderr


def test_the_child_ends_with_its_parent(slow_file, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(slow_file.parent))
    with subprocess.Popen([sys.executable, ROOT / "manage.py", "read", slow_file]) as parent:
        [child] = wait_for(lambda: readers(parent.pid))
        wait_for(lambda: child.cpu_times().user > 0.5)
        child.suspend()  # so that it cannot end by finishing
        parent.kill()
    assert wait_for(lambda: not is_alive(child))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.xyz", b"Text.", r"'\.xyz'.*Supported kinds.*\.docx"),
        ("a.doc", b"Text.", "not of the kind .doc"),
    ],
)
def test_refusals_name_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_isolated(tmp_path / name, name)


def test_the_size_limit(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="100 MB"):
        read_isolated(tmp_path / "a.txt", "a.txt")


def test_the_command(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    (tmp_path / "a.md").write_text("# Café\n\nIt opened.", "utf-8")
    assert json.loads(command(tmp_path / "a.md", "--json").stdout) == {
        "title": "Café",
        "language": "en",
        "text": "Café\n\nIt opened.",
        "sentences": [{"start": 6, "end": 16, "page": None}],
        "notes": [],
    }
    refused = command(tmp_path / "missing.txt")
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert "No such file" in refused.stderr
