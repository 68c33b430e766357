"""./run, on a PATH of stand-ins that install nothing."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.live_site import MANAGE

PYTHON = """#!/bin/sh
echo "{name} $*" >> "$LOG"
case $* in
*version_info*) exit {unsuited} ;;
*platform*) echo "$PLATFORM" ;;
*"-m venv"*) mkdir -p "$5/bin" && cp "$0" "$5/bin/python" && : > "$5/bin/pip" ;;
*--index-url*) exit "$CPU_INDEX" ;;
esac
"""


@pytest.fixture
def run(tmp_path):
    for name in ("run", "requirements.txt"):
        shutil.copy(MANAGE.with_name(name), tmp_path)
    (path := tmp_path / "bin").mkdir()
    for tool in ("dirname", "cmp", "cp", "grep", "mkdir"):
        (path / tool).symlink_to(shutil.which(tool))

    def add(file, script):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(script)
        file.chmod(0o755)

    def run(*arguments, pythons, has_card=False, platform="Linux x86_64", cpu_index=0):
        for name, suits in pythons.items():
            add(path / name, PYTHON.format(name=Path(name).name, unsuited=int(not suits)))
        add(path / "uname", f"#!/bin/sh\necho {platform.split()[0]}")
        if has_card:
            add(path / "nvidia-smi", "")
        (log := tmp_path / "log").touch()
        variables = {"PATH": str(path), "LOG": str(log), "PLATFORM": platform, "CPU_INDEX": str(cpu_index)}
        done = subprocess.run([tmp_path / "run", *arguments], env=variables, capture_output=True, text=True)
        return done, log.read_text()

    return run


def test_an_environment_of_a_python_that_is_too_new_is_replaced(run, tmp_path):
    pythons = {"python3": False, "python3.12": True, "../.venv/bin/python": False, "../.venv/bin/pip": False}
    done, log = run(pythons=pythons)
    assert done.returncode == 0
    assert log.splitlines()[-1] == f"python3.12 {tmp_path}/manage.py start"


@pytest.mark.parametrize(
    ("suits", "platform", "advice"),
    [(False, "Linux x86_64", "3.11, 3.12 or 3.13"), (True, "Darwin x86_64", "Intel Macs")],
)
def test_a_machine_that_cannot_install_is_told_why(run, tmp_path, suits, platform, advice):
    done, _ = run(pythons={"python3": suits}, platform=platform)
    assert (done.returncode, advice in done.stderr, (tmp_path / ".venv").exists()) == (1, True, False)


@pytest.mark.skipif(Path("/dev/nvidiactl").exists(), reason="this machine has a card")
@pytest.mark.parametrize(("has_card", "cpu_index"), [(False, 0), (False, 1), (True, 0)])
def test_only_a_machine_without_a_card_tries_the_cpu_build(run, has_card, cpu_index):
    done, log = run(pythons={"python3": True}, has_card=has_card, cpu_index=cpu_index)
    assert (done.returncode, "--requirement" in log, "/whl/cpu torch==" in log) == (0, True, not has_card)


def test_help_installs_nothing(run, tmp_path):
    done, log = run("help", pythons={"python3": True})
    assert (done.returncode, "manage.py help" in log, (tmp_path / ".venv").exists()) == (0, True, False)
