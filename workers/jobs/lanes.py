"""A worker's two lanes, one for quick jobs and one for long jobs, so that quick ones need not wait."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from django.db import close_old_connections, connection

from summaries.jobs import heartbeats, scheduling
from summaries.jobs.kinds import Queue
from summaries.jobs.scheduling import Waiting
from workers.jobs.node import Node
from workers.jobs.runner import Runner
from workers.processes.engine_process import EngineProcess
from workers.processes.failures import describe_for_log

logger = logging.getLogger(__name__)

QUICK_READ_SECONDS = 10.0


class Lanes:
    def __init__(self, queues: Sequence[Queue], node: Node, runner: Runner, spare: EngineProcess) -> None:
        self._queues, self._node, self._runner, self._stopping = queues, node, runner, runner.stopping
        # Only the main engine runs model jobs, since a second copy of the writer takes gigabytes.
        self._main, self._spare = runner.engine, spare
        self._in_use = {self._main: threading.Lock(), self._spare: threading.Lock()}
        self._in_quick, self._in_long = threading.Lock(), threading.Lock()
        self._long_waits = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._serve_long, daemon=True).start()

    def work(self) -> None:
        """Do quick jobs until none is left, and wake the other lane for long ones."""
        with self._in_quick:
            self._drain(self._next_quick, self._run_quick)

    def stop(self) -> None:
        """The running jobs go back to the queue, and no other begins."""
        self._stopping.set()
        with self._in_quick, self._in_long:
            self._main.stop()
            self._spare.stop()

    def _serve_long(self) -> None:
        while self._long_waits.wait():
            self._long_waits.clear()
            with self._in_long:
                self._drain(self._next_long, self._run_long)
                try:
                    with self._in_use[self._spare]:
                        self._spare.stop()  # frees its memory; long jobs are rare
                    connection.close()
                except Exception as error:  # if this thread ended, long jobs would wait for ever
                    logger.error("The worker met %s", describe_for_log(error))

    def _drain(
        self, choose: Callable[[Queue], Waiting | None], run: Callable[[Queue, Waiting], None]
    ) -> None:
        try:
            found = True
            while found:
                found = False
                for queue in self._queues:  # one job from each in turn
                    close_old_connections()
                    if not self._stopping.is_set() and (job := choose(queue)):
                        found = True
                        # The runner takes the lease. If another worker was quicker, the loop chooses again.
                        run(queue, job)
        except Exception as error:  # its message may quote a document; the sweeper recovers the job
            logger.error("The worker met %s", describe_for_log(error))

    def _run_quick(self, queue: Queue, job: Waiting) -> None:
        """On whichever engine the long lane has left free. If none will do, the job is chosen again."""
        for engine in [self._main] if queue is Queue.MODEL else [self._main, self._spare]:
            if self._in_use[engine].acquire(blocking=False):
                try:
                    runner = replace(self._runner, engine=engine, read_seconds=QUICK_READ_SECONDS)
                    return runner.run(job.model, job.job_id)
                finally:
                    self._in_use[engine].release()

    def _run_long(self, queue: Queue, job: Waiting) -> None:
        engine = self._main if queue is Queue.MODEL else self._spare
        with self._in_use[engine]:
            if not self._stopping.is_set():  # it may have waited for the engine
                replace(self._runner, engine=engine).run(job.model, job.job_id)

    def _next_quick(self, queue: Queue) -> Waiting | None:
        line = self._line(queue)
        if any(self._goes_aside(queue, job) for job in line):
            self._long_waits.set()
        return next((job for job in line if not self._goes_aside(queue, job)), None)

    def _next_long(self, queue: Queue) -> Waiting | None:
        return next((job for job in self._line(queue) if job.is_long or queue is Queue.MODEL), None)

    def _goes_aside(self, queue: Queue, job: Waiting) -> bool:
        return job.is_long or (queue is Queue.MODEL and self._in_use[self._main].locked())

    def _line(self, queue: Queue) -> list[Waiting]:
        if queue is Queue.MODEL and not self._node.has_gpu and heartbeats.gpu_is_live():
            return []
        line = scheduling.next_in_line(queue)
        return [job for job in line if self._node.can_read(job.job_id)] if queue is Queue.READ else line
