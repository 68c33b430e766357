import subprocess
import sys

import psutil
import pytest

from summaries.core.errors import InputError
from tests.reading.test_isolated import ROOT, is_alive, wait_for
from workers.readers.progress import check_pace

STARTER = """
import os, sys, threading, time
if sys.argv[1:] == ["fetch_models"]:
    print(os.getpid(), flush=True)
    time.sleep(60)
else:
    import django
    django.setup()
    from workers.processes.supervisor import fetch_models
    fetch_models(threading.Event())
"""


def test_a_scan_that_cannot_finish_is_refused_once_its_pace_is_known():
    check_pace(1, 2000, 10, "scanned pages")
    check_pace(40, 2000, 60, "scanned pages")
    with pytest.raises(InputError, match=r"2,000 scanned pages.*about 1,200"):
        check_pace(20, 2000, 60, "scanned pages")


def test_a_download_ends_with_its_parent(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "summarizer_site.settings")
    (tmp_path / "starter.py").write_text(STARTER)
    with subprocess.Popen([sys.executable, tmp_path / "starter.py"], stderr=subprocess.PIPE) as parent:
        download = psutil.Process(int(parent.stderr.readline()))
        wait_for(lambda: len(psutil.Process(parent.pid).children()) == 2)
        parent.kill()
    assert wait_for(lambda: not is_alive(download))
