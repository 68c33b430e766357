"""Telling a full disk from other errors, whoever reports it."""

import errno
import sqlite3

MESSAGE = "The server's disk is full, so this could not be saved. Try again once space has been freed."

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRESQL_DISK_FULL = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Follows the exception chain too, since Django wraps the database driver's errors."""
    return error is not None and (
        (isinstance(error, OSError) and error.errno in _NO_ROOM)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or is_disk_full(error.__context__)
    )
