"""Keeps users' text and one-time links out of the log, whichever library writes to it."""

import copy
import logging
import re
import traceback
from http import HTTPStatus

_LINK_TOKEN = re.compile(r"(/(?:setup|link)/)[^/\s]+")
_QUERY = re.compile(r"\?\S+")  # a CSRF failure logs the referring URL, which may hold a search


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        error = record.exc_info[1] if record.exc_info else None
        record.exc_info = record.exc_text = None
        line = _QUERY.sub("?…", _LINK_TOKEN.sub(r"\1…", super().format(record)))
        return "\n".join([line, *_places(error)])


class WithoutOutages(logging.Filter):
    """An outage is logged once, and not for each request that meets it."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE


def _places(error: BaseException | None) -> list[str]:
    """The types and tracebacks of an exception chain, without messages, which may quote a document."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return [
        f"{type(link).__qualname__}\n{''.join(traceback.format_tb(link.__traceback__))}".rstrip()
        for link in chain
    ]
