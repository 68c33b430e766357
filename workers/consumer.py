"""A worker process: a solo Celery consumer, its engine process and its heartbeat."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from uuid import UUID

from celery.worker import state
from django.db import close_old_connections, connection

from summaries.services import broker, workers
from summaries.services.broker import Queue
from summarizer_site.celery import app
from workers.attempt import DATABASE_AWAY
from workers.engine.backends.config import ModelConfig
from workers.engine_child import load_engine
from workers.engine_process import EngineProcess
from workers.failures import describe_for_log
from workers.stop_signals import on_stop_signal
from workers.tasks import Tasks

logger = logging.getLogger(__name__)


def consume(queues: Sequence[str], config: ModelConfig, parent_pid: int | None) -> None:
    """Run jobs until a stop signal, or until the process `parent_pid` ends."""
    serves_models = Queue.MODEL in queues
    tasks = Tasks(EngineProcess(partial(load_engine, config, warm=serves_models)))
    _register(broker.READ_TASK, tasks.read_document)
    _register(broker.SUMMARIZE_TASK, tasks.write_summary)

    def stop() -> None:
        state.should_stop = 0  # Celery's loop takes this as the exit status
        tasks.stopping.set()

    on_stop_signal(stop)
    broker.prepare()
    beat = partial(workers.record_heartbeat, tasks.worker_id, queues, config.device)
    beat()
    heart = threading.Thread(target=_keep_beating, args=(beat, tasks.stopping, parent_pid))
    heart.start()
    try:
        if serves_models:
            tasks.engine.start()
        # The bare controller, because Celery's own signal handlers would wait for a long job to finish.
        app.WorkController(
            pool_cls="solo",
            concurrency=1,
            queues=list(queues),
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()
    finally:
        stop()
        tasks.engine.stop()
        heart.join()
        with suppress(*DATABASE_AWAY):
            close_old_connections()
            workers.forget_worker(os.getpid())


def _register(name: str, handle: Callable[[UUID], None]) -> None:
    @app.task(name=name)
    def task(job_id: str) -> None:
        close_old_connections()
        try:
            handle(UUID(job_id))
        except Exception as error:  # Celery would log the message; the sweeper recovers the job
            logger.error("Job %s met %s", job_id, describe_for_log(error))


def _keep_beating(beat: Callable[[], None], stopping: threading.Event, parent_pid: int | None) -> None:
    last_beat = time.monotonic()
    while not stopping.wait(0.5):
        if parent_pid and os.getppid() != parent_pid:
            os.kill(os.getpid(), signal.SIGTERM)
        if time.monotonic() - last_beat >= workers.HEARTBEAT_SECONDS:
            last_beat = time.monotonic()
            try:
                beat()
            except DATABASE_AWAY:
                connection.close()
