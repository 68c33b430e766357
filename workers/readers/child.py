"""The subprocess that `read_isolated` starts: reads one file and writes the answer as JSON."""

import errno
import fcntl
import hashlib
import json
import os
import select
import signal
import sys
from functools import partial
from pathlib import Path
from typing import Any

from summaries.core import limits
from summaries.core.disk_full import is_disk_full
from summaries.core.errors import AmbiguousColumnError, SummarizerError
from workers.readers import attachments, progress, read_file


def _end_with_parent() -> None:
    """Have the kernel signal this process group when the parent's end of standard input closes."""
    if sys.platform == "linux":
        # Unlike a handler, this also ends a parser that is stuck in native code.
        fcntl.fcntl(0, fcntl.F_SETSIG, signal.SIGKILL)
    else:
        signal.signal(signal.SIGIO, lambda *_: os.killpg(0, signal.SIGKILL))
    fcntl.fcntl(0, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(0, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([0], [], [], 0)[0]:
        sys.exit("The reader's parent has ended.")


def _set_aside(folder: Path, names: dict[str, str], name: str, content: bytes) -> bool:
    """Saves an attachment under its checksum, since a thread may carry the same one many times."""
    checksum = hashlib.sha256(content).hexdigest()
    if checksum not in names and len(names) < limits.MAX_ATTACHMENTS:
        (folder / checksum).write_bytes(content)
        names[checksum] = name
    return checksum in names


def _answer(path: Path, name: str, column: str) -> dict[str, Any]:
    try:
        document = read_file(path, name, column=column)
    except AmbiguousColumnError as error:
        return {"error": str(error), "columns": error.columns}
    except SummarizerError as error:
        if is_disk_full(error):
            sys.exit(errno.ENOSPC)
        return {"error": str(error)}
    except MemoryError:
        return {"error": "The machine ran out of memory while reading the file."}
    return {"text": document.text, "layout": document.layout()}


if __name__ == "__main__":
    _end_with_parent()
    source, request, destination = sys.argv[1:]
    name, column, wants_attachments = json.loads(request)
    attached: dict[str, str] = {}
    if wants_attachments:
        attachments.keeper.set(partial(_set_aside, Path(destination).parent, attached))
    progress.listener.set(partial(Path(destination).with_name("stage").write_text, encoding="utf-8"))
    try:
        answer = _answer(Path(source), name, column) | {"attached": attached}
        Path(destination).write_text(json.dumps(answer), "ascii")
    except OSError as error:
        if is_disk_full(error):
            sys.exit(errno.ENOSPC)  # the disk has no room for a message
        raise
