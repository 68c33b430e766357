"""The database or the broker is away: say so once, and carry on when it is back."""

import logging
import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, InternalError, OperationalError, connection

logger = logging.getLogger(__name__)

# InternalError is how PostgreSQL says that it ended a transaction which stood idle.
DATABASE_AWAY = (OperationalError, InterfaceError, InternalError)
_SAME_OUTAGE_SECONDS = 30


class Outage:
    def __init__(self, message: str) -> None:
        self._message, self._last = message, -math.inf
        self.is_logged = True

    def note(self, error: BaseException) -> None:
        is_new, self._last = not self.was_within(_SAME_OUTAGE_SECONDS), time.monotonic()
        if is_new and self.is_logged:
            logger.error(self._message, type(error.__cause__ or error).__name__)

    def was_within(self, seconds: float) -> bool:
        return time.monotonic() - self._last < seconds


DATABASE = Outage("The database is not answering (%s). Work goes on when it is back.")
BROKER = Outage("The broker is not answering (%s). Workers find their jobs in the database meanwhile.")


def is_database_away(error: BaseException | None) -> bool:
    """SQLite reports faulty SQL in the same class, and that is a bug."""
    code = getattr(error and error.__cause__, "sqlite_errorcode", None)
    return isinstance(error, DATABASE_AWAY) and code != sqlite3.SQLITE_ERROR


@contextmanager
def unless_database_is_away() -> Iterator[None]:
    try:
        yield
    except DATABASE_AWAY as error:
        DATABASE.note(error)
        connection.close()  # so that the next query connects again
