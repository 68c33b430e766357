"""A worker process: a solo Celery consumer, its engine process and its heartbeat."""

import logging
import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from uuid import UUID

from django.db import close_old_connections

from summaries.services import broker, workers
from summaries.services.broker import Queue
from summarizer_site.celery import app
from workers.attempt import DATABASE_AWAY
from workers.engine.backends.config import ModelConfig
from workers.engine_child import load_engine
from workers.engine_process import EngineProcess
from workers.failures import describe_for_log
from workers.tasks import Tasks

logger = logging.getLogger(__name__)


class Consumer:
    def __init__(self, queues: Sequence[str], config: ModelConfig, stopping: threading.Event) -> None:
        self._queues = list(queues)
        self._device = config.device
        engine = EngineProcess(partial(load_engine, config, warm=Queue.MODEL in queues))
        self._tasks = Tasks(engine, stopping=stopping)
        self._in_job = threading.Lock()

    def run(self, parent_pid: int | None) -> None:
        """Do jobs until `stopping` is set, Celery gives up or the process `parent_pid` ends."""
        broker.prepare()
        try:
            if Queue.MODEL in self._queues:
                self._tasks.engine.start()
            self._beat_while(self._start_celery(), parent_pid)
        finally:
            self._tasks.stopping.set()
            self._in_job.acquire()  # the running job goes back to the queue, and no other begins
            self._tasks.engine.stop()
            with suppress(*DATABASE_AWAY):
                close_old_connections()
                workers.forget_worker(os.getpid())

    def _start_celery(self) -> threading.Thread:
        for name in broker.TASKS.values():
            self._register(name, getattr(self._tasks, name))
        controller = app.WorkController(
            pool_cls="solo",
            concurrency=1,
            queues=self._queues,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        # Left behind at exit: Celery's own shutdown takes seconds, and it holds nothing that the rows lack.
        thread = threading.Thread(target=controller.start, daemon=True)
        thread.start()
        return thread

    def _register(self, name: str, handle: Callable[[UUID], None]) -> None:
        @app.task(name=name)
        def task(job_id: str) -> None:
            with self._in_job:
                close_old_connections()
                try:
                    handle(UUID(job_id))
                except Exception as error:  # Celery would log the message; the sweeper recovers the job
                    logger.error("Job %s met %s", job_id, describe_for_log(error))

    def _beat_while(self, celery: threading.Thread, parent_pid: int | None) -> None:
        next_beat = time.monotonic()
        while celery.is_alive() and not self._tasks.stopping.is_set() and parent_pid in (None, os.getppid()):
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + workers.HEARTBEAT_SECONDS
                with suppress(*DATABASE_AWAY):
                    close_old_connections()
                    workers.record_heartbeat(self._tasks.worker_id, self._queues, self._device)
            time.sleep(0.2)
