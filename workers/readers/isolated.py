"""Read a file in a subprocess, so that a parser that hangs, crashes or exhausts memory spares the worker."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from summaries.core import limits
from summaries.core.disk_full import is_disk_full
from summaries.core.document import Document
from summaries.core.errors import AmbiguousColumnError, InputError
from workers.engine.common.memory import resident_bytes

_TICK_SECONDS = 0.2
_IMPORT_ROOT = Path(__file__).parents[2]
_DISK_FULL = (
    "The disk of the temporary folder is full, so the file could not be read. Retry once there is space."
)


def read_isolated(
    path: Path,
    name: str,
    tick: Callable[[], None] = lambda: None,
    *,
    column: str = "",
    report: Callable[[str], object] = lambda stage: None,
    keep: Callable[[list[tuple[str, Path]]], list[str]] | None = None,
) -> Document:
    """`tick` is called while the child works. It may raise to abandon the reading.

    `report` is told each new stage of a slow reading. `keep` is given the names and paths of an e-mail's
    readable attachments, even if it has no text itself, and returns notes on what became of them.
    """
    with _scratch_folder() as scratch:
        answer_path = Path(scratch, "answer.json")
        # -P keeps the current folder, which may hold anything, off the child's import path.
        command = [sys.executable, "-P", "-m", "workers.readers.child"]
        with subprocess.Popen(
            [*command, str(path), json.dumps([name, column, bool(keep)]), str(answer_path)],
            stdin=subprocess.PIPE,  # never written to: the child ends when it closes
            stdout=subprocess.DEVNULL,
            env=_child_environment(scratch),
            start_new_session=True,
        ) as child:
            try:
                _watch(child, tick, Path(scratch, "stage"), report)
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
        if child.returncode != 0:
            raise InputError(_explain_crash(child.returncode))
        answer = json.loads(answer_path.read_bytes())
        attached = [(given, Path(scratch, saved)) for saved, given in answer["attached"].items()]
        notes = keep(attached) if keep and attached else []
    if "columns" in answer:
        raise AmbiguousColumnError(answer["error"], answer["columns"])
    if "error" in answer:
        raise InputError(" ".join([answer["error"], *notes]))
    document = Document.from_layout(answer["text"], answer["layout"])
    return replace(document, notes=(*document.notes, *notes))


def _scratch_folder() -> TemporaryDirectory[str]:
    try:
        return TemporaryDirectory(prefix="summarizer-read-")
    except FileNotFoundError as error:  # tempfile could write in none of the usual places
        raise InputError("No temporary folder can be written to. The disk may be full.") from error
    except OSError as error:
        if is_disk_full(error):
            raise InputError(_DISK_FULL) from error
        raise


def _child_environment(scratch: str) -> dict[str, str]:
    import_path = os.pathsep.join(filter(None, [str(_IMPORT_ROOT), os.environ.get("PYTHONPATH")]))
    # With TMPDIR here, whatever a killed reader leaves behind is removed too.
    return os.environ | {"PYTHONPATH": import_path, "TMPDIR": scratch, "OPENBLAS_NUM_THREADS": "1"}


def _watch(
    child: subprocess.Popen[bytes], tick: Callable[[], None], stages: Path, report: Callable[[str], object]
) -> None:
    deadline, reported = time.monotonic() + limits.MAX_READ_SECONDS, ""
    while True:
        with suppress(subprocess.TimeoutExpired):
            child.wait(_TICK_SECONDS)
            return
        tick()
        if stages.exists() and (stage := stages.read_text("utf-8")) not in ("", reported):
            report(reported := stage)
        if time.monotonic() > deadline:
            raise InputError(
                f"Reading the file took longer than the limit of {limits.MAX_READ_SECONDS // 60} minutes."
            )
        if resident_bytes(child.pid, with_children=True) > limits.MAX_READ_MEMORY_BYTES:
            raise InputError(
                "Reading the file needed more memory than the limit of "
                f"{limits.MAX_READ_MEMORY_BYTES // 2**20:,} MB."
            )


def _explain_crash(status: int) -> str:
    if status == errno.ENOSPC:
        return _DISK_FULL
    if status == -signal.SIGKILL:
        return "The reader was stopped by the system, probably because the machine ran out of memory."
    cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    return f"The reader crashed on this file ({cause}). The file may be damaged."
