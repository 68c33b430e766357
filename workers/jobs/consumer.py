"""A worker process: its lanes, its heartbeat, and a Celery consumer that wakes the lanes."""

import os
import threading
import time
from collections.abc import Sequence
from functools import partial

from summaries.jobs import broker, heartbeats, outages
from summaries.jobs.kinds import KINDS, Queue
from summarizer_site.celery import app
from workers.engine.backends.config import ModelConfig
from workers.jobs.lanes import Engines, Lanes
from workers.jobs.node import Node
from workers.processes.engine_child import ModelEngine
from workers.processes.engine_process import EngineProcess

_RECONNECT_SECONDS = 10


class Consumer:
    def __init__(
        self, queues: Sequence[Queue], node: Node, config: ModelConfig, stopping: threading.Event
    ) -> None:
        self._queues, self._stopping = [queue.value for queue in queues], stopping
        self._may_use_gpu = config.may_use_gpu
        quick, long, model = (
            EngineProcess(partial(ModelEngine, config, warm), config.may_use_gpu)
            for warm in (False, False, True)
        )
        self._main = model if Queue.MODEL in queues else quick
        self._lanes = Lanes(queues, node, Engines(quick, long, model), config.jobs_at_once, stopping)

    def run(self, parent_pid: int | None) -> None:
        """Do jobs until `stopping` is set or the process `parent_pid` ends."""
        outages.DATABASE.is_logged = parent_pid is None  # the parent writes to the same log
        if Queue.MODEL in self._queues or (self._may_use_gpu and Queue.EXTRACT in self._queues):
            self._main.keep_running()
        self._lanes.start()
        try:
            # Not joined at exit: Celery's shutdown takes seconds, and all job state is in the database.
            threading.Thread(target=self._listen, daemon=True).start()
            self._beat(parent_pid)
        finally:
            self._lanes.stop()
            with outages.unless_database_is_away():
                heartbeats.sign_off(self._lanes.worker_id)

    def _listen(self) -> None:
        def wake(job_id: str) -> None:
            self._lanes.wake()  # the lanes pick the next job, whichever this is

        for kind in KINDS.values():
            app.task(name=kind.task)(wake)
        serves_gpu = self._may_use_gpu and Queue.MODEL in self._queues
        while True:
            try:
                broker.prepare()
                app.WorkController(
                    pool_cls="solo",
                    concurrency=1,
                    queues=[*self._queues, broker.GPU_CHANNEL] if serves_gpu else self._queues,
                    without_gossip=True,
                    without_mingle=True,
                    without_heartbeat=True,
                ).start()
            except Exception as error:  # the lanes go on without it
                outages.BROKER.note(error)
            time.sleep(_RECONNECT_SECONDS)

    def _beat(self, parent_pid: int | None) -> None:
        next_beat, device = time.monotonic(), self._main.device
        while not self._stopping.is_set() and parent_pid in (None, os.getppid()):
            if time.monotonic() >= next_beat or device != self._main.device:
                next_beat, device = time.monotonic() + heartbeats.HEARTBEAT_SECONDS, self._main.device
                with outages.unless_database_is_away():
                    heartbeats.record_heartbeat(self._lanes.worker_id, self._queues, *device)
            time.sleep(0.25)
