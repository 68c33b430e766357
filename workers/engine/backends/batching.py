"""Gathers the inputs of all running jobs into batches. One thread runs them, so models never compete."""

import threading
from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from summaries.core.errors import GpuMemoryError
from workers.engine.backends.devices import is_gpu_failure, is_out_of_memory, release_openmp_threads

Input = TypeVar("Input")
Output = TypeVar("Output")

# Called a few times a second while a job waits for a model. It may raise to abandon the job.
while_waiting: ContextVar[Callable[[], None]] = ContextVar("while_waiting", default=lambda: None)
WAIT_SECONDS = 0.2
_LINGER_SECONDS = 0.02  # for the next of the jobs that were in the last batch


@dataclass(eq=False)
class Batcher(Generic[Input, Output]):
    model_name: str
    run: Callable[..., Sequence[Output]]  # takes a batch, and then the settings
    size: int  # the most weight in a batch
    weigh: Callable[[Input], int] = lambda _: 1
    last_callers: int = 0

    def map(self, inputs: Sequence[Input], *settings: Hashable) -> list[Output]:
        """A batch that fails is halved. That holds for this call only, so the size recovers."""
        return _DISPATCHER.run(_Call(self, settings, inputs, self.size)) if inputs else []


@dataclass(eq=False)
class _Call:
    batcher: Batcher[Any, Any]
    settings: tuple[Hashable, ...]
    inputs: Sequence[Any]
    size: int
    outputs: list[Any] = field(default_factory=list)
    error: BaseException | None = None
    done: threading.Event = field(default_factory=threading.Event)


class _Dispatcher:
    def __init__(self) -> None:
        self._calls: list[_Call] = []  # in the order of their turns
        self._running: list[_Call] = []
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._serve, name="models", daemon=True)

    def run(self, call: _Call) -> list[Any]:
        release_openmp_threads()
        with self._changed:
            if not self._thread.ident:
                self._thread.start()
            self._calls.append(call)
            self._changed.notify_all()
        try:
            while not call.done.wait(WAIT_SECONDS):
                while_waiting.get()()
        except BaseException as error:
            is_leaving = isinstance(error, KeyboardInterrupt)
            with self._changed:
                self._withdraw(call)
                # If its batch hangs, so must the job: that is how a worker knows to replace the engine.
                self._changed.wait_for(lambda: is_leaving or call not in self._running)
            raise
        if call.error:
            raise call.error
        return call.outputs

    def _withdraw(self, call: _Call) -> bool:
        with self._changed:
            if is_waiting := call in self._calls:
                self._calls.remove(call)
            return is_waiting

    def _serve(self) -> None:
        while True:
            self._answer(self._next_batch())

    def _next_batch(self) -> list[tuple[_Call, Any]]:
        with self._changed:
            calls: list[_Call] = []
            while not calls:
                self._changed.wait_for(lambda: self._calls)
                # Decoding jobs come back together. Going ahead with the first would split them for good.
                while 0 < len(calls := self._alike()) < calls[0].batcher.last_callers and self._changed.wait(
                    _LINGER_SECONDS
                ):
                    pass
            self._running = calls  # until it is known which of them fit
        batch, room = list[tuple[_Call, Any]](), min(call.size for call in calls)
        for call in calls:
            for place in range(len(call.outputs), len(call.inputs)):
                if (weight := call.batcher.weigh(call.inputs[place])) > room and batch:
                    break
                batch.append((call, call.inputs[place]))
                room -= weight
        return batch

    def _alike(self) -> list[_Call]:
        """The call whose turn it is, and those that can share its batch."""
        kinds = [(call.batcher, call.settings) for call in self._calls]
        return [call for call, kind in zip(self._calls, kinds, strict=True) if kind == kinds[0]]

    def _answer(self, batch: list[tuple[_Call, Any]]) -> None:
        calls, inputs = list(dict.fromkeys(call for call, _ in batch)), [one for _, one in batch]
        batcher, self._running = calls[0].batcher, calls
        batcher.last_callers = len(calls)
        try:
            for (call, _), output in zip(batch, batcher.run(inputs, *calls[0].settings), strict=True):
                call.outputs.append(output)
        except BaseException as error:
            for call in calls:
                if len(batch) > 1 and not is_gpu_failure(error):  # until it fits, or shows whose input is bad
                    call.size = sum(map(batcher.weigh, inputs)) // 2
                elif is_out_of_memory(error):
                    call.error = GpuMemoryError(
                        f"The GPU has too little free memory for {batcher.model_name}."
                    )
                else:
                    call.error = error
        with self._changed:
            self._running = []
            self._changed.notify_all()
            for call in filter(self._withdraw, calls):
                if call.error or len(call.outputs) == len(call.inputs):
                    call.done.set()
                else:
                    self._calls.append(call)


_DISPATCHER = _Dispatcher()
