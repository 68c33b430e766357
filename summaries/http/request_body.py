"""Requests that waitress cannot pass on: it would hang up on a full disk, and refuse others in plain text."""

import json
from contextlib import suppress
from io import BytesIO
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask

from summaries.core.disk_full import is_disk_full
from summaries.http.errors import is_for_programs


class LostBody(BytesIO):
    """Stands in for a body that the disk had no room for."""


class _Buffer(OverflowableBuffer):
    _is_lost = False

    def append(self, data: bytes) -> None:
        if self._is_lost:
            return  # discard the rest: a browser reads no response until it has sent the whole body
        try:
            super().append(data)
            if self.overflowed:
                self.getfile().flush()
        except OSError as error:
            if not is_disk_full(error):
                raise
            self._is_lost = True
            with suppress(OSError):
                self.close()

    def getfile(self) -> Any:
        return LostBody() if self._is_lost else super().getfile()


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Buffer(self.adj.inbuf_overflow)


class _Refusal(ErrorTask):
    def execute(self) -> None:
        request: Any = self.request
        if not is_for_programs(getattr(request, "path", "")):
            return super().execute()
        body = json.dumps({"detail": f"{request.error.reason}: {request.error.body}"}).encode()
        request.error.to_response = lambda _: (
            f"{request.error.code} {request.error.reason}",
            [("Content-Type", "application/json")],
            body,
        )
        return super().execute()


class Channel(HTTPChannel):
    parser_class = _Parser
    error_task_class = _Refusal
