"""A worker process: a solo Celery consumer, its lanes and its heartbeat."""

import os
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import close_old_connections

from summaries.services import broker, workers
from summaries.services.broker import Queue
from summarizer_site.celery import app
from workers.attempt import DATABASE_AWAY
from workers.engine.backends.config import ModelConfig
from workers.engine_child import load_engine
from workers.engine_process import EngineProcess
from workers.lanes import Lanes
from workers.node import Node
from workers.tasks import Tasks


class Consumer:
    def __init__(
        self, queues: Sequence[Queue], node: Node, config: ModelConfig, stopping: threading.Event
    ) -> None:
        self._queues, self._node = [queue.value for queue in queues], node
        engine = EngineProcess(partial(load_engine, config, warm=Queue.MODEL in queues))
        self._tasks = Tasks(engine, stopping=stopping)
        long_engine = EngineProcess(partial(load_engine, config, warm=False))
        self._lanes = Lanes(queues, node, self._tasks, long_engine)

    def run(self, parent_pid: int | None) -> None:
        """Do jobs until `stopping` is set, Celery gives up or the process `parent_pid` ends."""
        broker.prepare()
        try:
            if Queue.MODEL in self._queues:
                self._tasks.engine.start()
            self._lanes.start()
            self._beat_while(self._start_celery(), parent_pid)
        finally:
            self._lanes.stop()
            with suppress(*DATABASE_AWAY):
                close_old_connections()
                workers.sign_off(self._tasks.worker_id)

    def _start_celery(self) -> threading.Thread:
        for name in broker.TASKS.values():
            self._register(name)
        serves_gpu = self._node.has_gpu and Queue.MODEL in self._queues
        controller = app.WorkController(
            pool_cls="solo",
            concurrency=1,
            queues=[*self._queues, broker.GPU_CHANNEL] if serves_gpu else self._queues,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        # Left behind at exit: Celery's own shutdown takes seconds, and it holds nothing that the rows lack.
        thread = threading.Thread(target=controller.start, daemon=True)
        thread.start()
        return thread

    def _register(self, name: str) -> None:
        @app.task(name=name)
        def task(job_id: str) -> None:
            self._lanes.work()  # which need not begin with that job: owners take turns

    def _beat_while(self, celery: threading.Thread, parent_pid: int | None) -> None:
        next_beat = time.monotonic()
        while celery.is_alive() and not self._tasks.stopping.is_set() and parent_pid in (None, os.getppid()):
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + workers.HEARTBEAT_SECONDS
                with suppress(*DATABASE_AWAY):
                    close_old_connections()
                    workers.record_heartbeat(self._tasks.worker_id, self._queues, self._node.device)
            time.sleep(0.2)
