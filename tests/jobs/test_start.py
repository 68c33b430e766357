"""The real `start` on the embedded broker, with a small real model."""

import json
import signal
import socket
import stat
import subprocess
import sys
from urllib.request import urlopen

import psutil

from tests.jobs import rows
from tests.live_site import MANAGE, LiveSite, wait_for, wait_until_gone


def wait_for_status(site, pk, *statuses):
    wait_for(lambda: site.call(rows.summary_row, pk)["status"] in statuses, seconds=120)
    return site.call(rows.summary_row, pk)


def test_job_survives_ctrl_c_and_a_restart(tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit('imported from the current folder')")
    with LiveSite(tmp_path) as site:
        assert stat.S_IMODE(site.data_dir.stat().st_mode) == 0o700
        assert urlopen(site.setup_url).status == 200
        wait_for(lambda: json.load(urlopen(f"{site.url}/healthz")) == {"workers": 2})

        pk = site.call(rows.submit, "pseudo-title")
        wait_for_status(site, pk, "running")

        everything = psutil.Process(site.process.pid).children(recursive=True)
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(30) == 0
        wait_until_gone(everything)
        row = site.call(rows.summary_row, pk)
        assert (row["status"], row["crashes"]) == ("queued", 0)
        assert site.call(rows.live_workers) == 0
        assert "Traceback" not in site.log() and "ERROR" not in site.log()
        # Loading the models kept the job running so far. Only the browser's journey waits for them.
        site.call(rows.change_method, pk, "lead")

    with LiveSite(tmp_path, HF_HUB_OFFLINE="1") as site:
        row = wait_for_status(site, pk, "succeeded", "failed")
        assert row["status"] == "succeeded", row["error"]
        source = row["result"]["sentences"][0]["sources"][0]
        assert source["quote"] == rows.ARTICLE[source["start"] : source["end"]]

        everything = psutil.Process(site.process.pid).children(recursive=True)
        site.process.kill()
        wait_until_gone(everything)


def test_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            [sys.executable, MANAGE, "start", "--port", port], capture_output=True, text=True
        )
    assert done.returncode == 1
    assert done.stderr == f"CommandError: Port {port} is in use. Choose another with --port.\n"
