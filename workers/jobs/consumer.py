"""A worker process: a solo Celery consumer, its lanes and its heartbeat."""

import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import close_old_connections

from summaries.jobs import broker, heartbeats
from summaries.jobs.kinds import KINDS, Queue
from summaries.jobs.leases import DATABASE_AWAY
from summarizer_site.celery import app
from workers.engine.backends.config import ModelConfig
from workers.jobs.lanes import Lanes
from workers.jobs.node import Node
from workers.jobs.runner import Runner
from workers.processes.engine_child import load_engine
from workers.processes.engine_process import EngineProcess


class Consumer:
    def __init__(
        self, queues: Sequence[Queue], node: Node, config: ModelConfig, stopping: threading.Event
    ) -> None:
        self._queues, self._node = [queue.value for queue in queues], node
        engine = EngineProcess(partial(load_engine, config, warm=Queue.MODEL in queues))
        self._runner = Runner(engine, stopping=stopping)
        spare = EngineProcess(partial(load_engine, config, warm=False))
        self._lanes = Lanes(queues, node, self._runner, spare)

    def run(self, parent_pid: int | None) -> None:
        """Do jobs until `stopping` is set, Celery gives up or the process `parent_pid` ends."""
        broker.prepare()
        try:
            if Queue.MODEL in self._queues:
                self._runner.engine.start()
            self._lanes.start()
            self._beat_while(self._start_celery(), parent_pid)
        finally:
            self._lanes.stop()
            with suppress(*DATABASE_AWAY):
                close_old_connections()
                heartbeats.sign_off(self._runner.worker_id)

    def _start_celery(self) -> threading.Thread:
        for kind in KINDS.values():
            self._register(kind.task)
        serves_gpu = self._node.has_gpu and Queue.MODEL in self._queues
        controller = app.WorkController(
            pool_cls="solo",
            concurrency=1,
            queues=[*self._queues, broker.GPU_CHANNEL] if serves_gpu else self._queues,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        # Not joined at exit: Celery's shutdown takes seconds, and all job state is in the database.
        thread = threading.Thread(target=controller.start, daemon=True)
        thread.start()
        return thread

    def _register(self, name: str) -> None:
        @app.task(name=name)
        def task(job_id: str) -> None:
            self._lanes.work()  # ignores job_id: the scheduler picks the next job

    def _beat_while(self, celery: threading.Thread, parent_pid: int | None) -> None:
        next_beat = time.monotonic()
        while celery.is_alive() and not self._runner.stopping.is_set() and parent_pid in (None, os.getppid()):
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + heartbeats.HEARTBEAT_SECONDS
                with suppress(*DATABASE_AWAY):
                    close_old_connections()
                    heartbeats.record_heartbeat(self._runner.worker_id, self._queues, self._node.device)
            time.sleep(0.2)
