"""Peak resident memory, by sampling: the system's own figure starts at the parent process's."""

import threading
from contextlib import suppress
from typing import Self

import psutil

_SAMPLE_SECONDS = 0.05


class PeakMemory:
    def __init__(self, process: psutil.Process, with_children: bool = False) -> None:
        self._process, self._with_children = process, with_children
        self._peak = 0
        self._lock, self._stopping = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()

    def bytes(self) -> int:
        """The most so far, including this moment."""
        total = 0
        with suppress(psutil.NoSuchProcess):
            children = self._process.children(recursive=True) if self._with_children else []
            for process in (self._process, *children):
                with suppress(psutil.NoSuchProcess):
                    total += process.memory_info().rss
        with self._lock:
            self._peak = max(self._peak, total)
            return self._peak

    def _watch(self) -> None:
        while not self._stopping.wait(_SAMPLE_SECONDS):
            self.bytes()
