"""Lets waitress answer when the disk is too full to buffer a request. By default it just hangs up."""

from contextlib import suppress
from io import BytesIO
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from summaries.core.disk_full import is_disk_full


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


class Channel(HTTPChannel):
    parser_class = _Parser
