"""The broker used without Redis: kombu's SQLAlchemy transport on an SQLite file of its own."""

from kombu.transport import sqlalchemy


class Transport(sqlalchemy.Transport):
    # Transport options are passed on to SQLAlchemy, which rejects this one.
    polling_interval = 0.1
