"""What commands need of their surroundings, and what they say when it is wrong."""

import os
import subprocess
import sys
from multiprocessing.synchronize import SemLock

import pytest
from django.core.management import get_commands
from tqdm import tqdm

from summarizer_site.cli import COMMANDS
from tests.engine.texts import HARBOUR
from tests.live_site import MANAGE
from workers.engine.backends import models, store
from workers.engine.backends.config import ModelConfig


def manage(*arguments, **environment):
    command = [sys.executable, MANAGE, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=60)


def test_summarize_needs_no_data_folder_or_database(tmp_path):
    (file := tmp_path / "a.txt").write_text("The library closes on Friday.")
    done = manage("summarize", file, "--method=lead", SUMMARIZER_DATA_DIR=f"{file}/data", DATABASE_URL="?")
    assert done.stdout == "The library closes on Friday.\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [("SUMMARIZER_DATA_DIR", f"{MANAGE}/data"), ("DATABASE_URL", "db:5432"), ("REDIS_URL", "127.0.0.1:1")],
)
def test_a_wrong_setting_is_named_in_one_line(name, value):
    done = manage("check", **{name: value})
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert name in line


def test_fetching_ready_models_does_not_import_torch():
    models.Models(ModelConfig.from_environment()).fetch()
    if not store.is_converted((config := ModelConfig.from_environment()).rewriter, config.cache_path):
        pytest.skip("A GPU needs no conversion, and only torch can tell that there is one.")
    done = manage("fetch_models", PYTHONPROFILEIMPORTTIME="1")
    assert "The models are ready." in done.stderr
    assert "torch" not in done.stderr


def test_progress_bars_hold_no_system_semaphore():
    assert not isinstance(getattr(tqdm.get_lock(), "mp_lock", None), SemLock)


def test_a_reader_that_stops_early_causes_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, MANAGE, "methods"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.parametrize("arguments", [["help"], ["--help"], ["help", "start"], ["token", "--help"]])
def test_help_creates_no_data_folder(tmp_path, arguments):
    done = manage(*arguments, SUMMARIZER_DATA_DIR=str(tmp_path / "data"))
    assert (done.returncode, "makemigrations" in done.stdout, list(tmp_path.iterdir())) == (0, False, [])


def test_help_lists_every_command_of_the_product():
    assert set(COMMANDS) == {name for name, app in get_commands().items() if app == "workers"}


def test_extracting_on_a_cpu_imports_no_torch(tmp_path):
    (file := tmp_path / "a.txt").write_text(HARBOUR)
    done = manage(
        "summarize",
        file,
        "--method=extract",
        "--words=30",
        SUMMARIZER_DEVICE="cpu",
        PYTHONPROFILEIMPORTTIME="1",
    )
    assert (done.returncode, " torch" in done.stderr, "sklearn" in done.stderr) == (0, False, False)
