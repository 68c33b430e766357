"""One attempt at a claimed job: keep the lease while the work runs, then record how it ended."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError, connection, transaction

from summaries.core import disk_full
from summaries.core.errors import SummarizerError
from summaries.services import claims
from summaries.services.claims import Claim
from workers.engine_process import EngineCrashed
from workers.failures import UNEXPECTED, describe_for_log

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
RENEW_SECONDS = 5
DEADLINE_MINUTES = 60
# InternalError is how PostgreSQL says that it ended a transaction which stood idle.
DATABASE_AWAY = (OperationalError, InterfaceError, InternalError)


class Abandoned(Exception):
    """The job is no longer this worker's to do."""


class Attempt:
    def __init__(self, claim: Claim, stopping: threading.Event) -> None:
        self.claim = claim
        self._stopping = stopping
        self._started = self._checked = self._renewed = time.monotonic()

    def run(self, work: Callable[["Attempt"], dict[str, Any]]) -> None:
        """`work` returns the fields to store, and calls `tick` several times a second."""
        try:
            self._record(partial(self._succeed, work(self)))
        except Exception as error:
            self._record(self._outcome_of(error))

    def tick(self) -> None:
        now = time.monotonic()
        if self._stopping.is_set():
            raise Abandoned
        if now - self._started > DEADLINE_MINUTES * 60:
            raise SummarizerError(f"This was stopped at the time limit of {DEADLINE_MINUTES} minutes.")
        if now - self._renewed >= RENEW_SECONDS:
            self.save()
        elif now - self._checked >= CHECK_SECONDS:
            self._require(self.claim.is_held)

    def save(self, **fields: Any) -> None:
        """Store progress and renew the lease."""
        self._renewed = time.monotonic()
        self._require(partial(self.claim.renew, **fields))

    @transaction.atomic
    def _succeed(self, fields: dict[str, Any]) -> None:
        if connection.vendor == "postgresql":
            # A worker that froze or lost power here would keep its row locked, and the sweeper waiting on it.
            with connection.cursor() as cursor:
                limit = f"{claims.LEASE.total_seconds():.0f}s"
                cursor.execute("SELECT set_config('idle_in_transaction_session_timeout', %s, true)", [limit])
        self.claim.succeed(**fields)

    def _require(self, is_held: Callable[[], bool]) -> None:
        self._checked = time.monotonic()
        try:
            if not is_held():
                raise Abandoned
        except DATABASE_AWAY:
            connection.close()  # work on: the lease outlasts a restart of the database

    def _outcome_of(self, error: Exception) -> Callable[[], None]:
        # A signal to the whole process group also ends the subprocess, which is no fault of the job.
        if isinstance(error, Abandoned) or self._stopping.is_set():
            return self.claim.release
        if isinstance(error, SummarizerError):
            return partial(self.claim.fail, str(error))
        logger.error("Job %s met %s", self.claim.job_id, describe_for_log(error))
        if disk_full.is_disk_full(error):
            return partial(self.claim.fail, disk_full.MESSAGE)
        if isinstance(error, (EngineCrashed, *DATABASE_AWAY)):
            return self.claim.crashed
        return partial(self.claim.fail, UNEXPECTED)

    def _record(self, write: Callable[[], None]) -> None:
        give_up = time.monotonic() + claims.LEASE.total_seconds()
        for tries in count():
            try:
                return write()
            except DATABASE_AWAY:
                connection.close()
                if time.monotonic() > give_up or self._stopping.is_set():
                    logger.error("Job %s could not be saved and is left to the sweeper.", self.claim.job_id)
                    return None
                if not tries:
                    logger.warning("Job %s is waiting for the database, to be saved.", self.claim.job_id)
                time.sleep(1)
