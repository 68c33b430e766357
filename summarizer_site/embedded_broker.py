"""The broker used without Redis: kombu's SQLAlchemy transport on an SQLite file of its own."""

import sqlite3
from contextlib import closing

from django.conf import settings
from filelock import FileLock
from kombu.transport import sqlalchemy as kombu_sqlalchemy
from sqlalchemy import URL

PATH = settings.DATA_DIR / "broker.sqlite3"


class Transport(kombu_sqlalchemy.Transport):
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
