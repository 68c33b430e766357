"""A real `start` as a subprocess, with a data folder and a port of its own."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

MANAGE = Path(__file__).parent.parent / "manage.py"


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return value


class LiveSite:
    """Gives `url` (no closing slash), `setup_url` (None once there is an owner) and `data_dir`."""

    def __init__(self, folder, **environment):
        self.data_dir = folder / "site data"
        self.log_path = folder / "start.log"
        self.environment = os.environ | {"SUMMARIZER_DATA_DIR": str(self.data_dir)} | environment

    def __enter__(self):
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, MANAGE, "start", "--port", "0"], env=self.environment, stdout=log, stderr=log
            )
        try:
            # The first run downloads the test models.
            self.url = wait_for(self._announced_url, seconds=600)
        except BaseException:
            self.__exit__()
            raise
        link = re.search(r"one-time link: (\S+)", self.log())
        self.setup_url = link and link[1]
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)
        print(self.log())  # shown when a test fails

    def log(self):
        return self.log_path.read_text()

    def _announced_url(self):
        assert self.process.poll() is None, self.log()
        found = re.search(r"running at (\S+)/ ", self.log())
        return found and found[1]
