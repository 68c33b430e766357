"""The broker used without Redis: kombu's SQLAlchemy transport on an SQLite file of its own."""

import sqlite3
from contextlib import closing
from functools import cached_property
from queue import Empty
from typing import Any

from django.conf import settings
from filelock import FileLock
from kombu.transport import sqlalchemy as kombu_sqlalchemy
from sqlalchemy import URL

PATH = settings.DATA_DIR / "broker.sqlite3"
_WAITING = """SELECT 1 FROM kombu_message JOIN kombu_queue ON queue_id = kombu_queue.id
WHERE visible AND name = ? LIMIT 1"""


class Channel(kombu_sqlalchemy.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        # Kombu's own look takes the write lock and a millisecond, ten times a second for each queue.
        if not self._reader.execute(_WAITING, [queue]).fetchall():
            raise Empty
        return super()._get(queue)

    @cached_property
    def _reader(self) -> sqlite3.Connection:
        return sqlite3.connect(PATH, check_same_thread=False)


class Transport(kombu_sqlalchemy.Transport):
    Channel = Channel
    # As a transport option this would be passed on to SQLAlchemy, which rejects it.
    polling_interval = 0.1


def url() -> str:
    return URL.create("sqlite", database=str(PATH)).render_as_string()


def setup_lock() -> FileLock:
    return FileLock(PATH.with_suffix(".lock"))


def delete_delivered() -> None:
    """The transport only hides a delivered message, so the file would grow for ever."""
    with closing(sqlite3.connect(PATH)) as connection, connection:
        connection.execute("DELETE FROM kombu_message WHERE NOT visible")


def delete_if_damaged() -> None:
    """It holds nothing that the database lacks."""
    with closing(sqlite3.connect(PATH)) as connection:
        try:
            is_sound = connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
        except sqlite3.DatabaseError as error:
            is_sound = isinstance(error, sqlite3.OperationalError)  # only locked
    if not is_sound:
        PATH.unlink()
