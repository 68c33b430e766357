"""Requests to an OpenAI-compatible server. No error quotes a reply, which may echo the text or the key."""

import math
import re
import ssl
import threading
import time
from email.utils import parsedate_to_datetime
from typing import Any

import httpx2

from summaries.core.errors import ModelError
from workers.engine.backends.batching import while_waiting
from workers.engine.backends.config import Server

ATTEMPTS = 4
FIRST_WAIT = 1.0
_LONGEST_WAIT = 60
_DEFAULT_TIMEOUT = 120
_LARGEST_REPLY = 16 * 2**20
_TRANSIENT = {408, 409, 429, 500, 502, 503, 504}
# How vLLM, llama.cpp and OpenAI word the error for too long a prompt.
_OVERFLOW = re.compile(rb"context[ _](?:length|size|window)|maximum model length", re.IGNORECASE)
_FILTERED = re.compile(rb'"(?:content_filter|content_policy_violation|ResponsibleAIPolicyViolation)"')
_LOOKUP_SECONDS = 5
FILTERED = "The writer's server has a content filter, which refused this text or the reply to it."


class ContextOverflowError(ModelError):
    pass


class RefusedRequestError(ModelError):
    """The server did not accept the request's fields."""

    def __init__(self, message: str, body: bytes) -> None:
        super().__init__(message)
        self._words = set(re.findall(rb"\w+", body))

    def names(self, field: str) -> bool:
        """An error that echoes the whole request, with its messages, names no field."""
        return field.encode() in self._words and b"messages" not in self._words


class _TransientError(Exception):
    def __init__(self, cause: str, wait: float | None = None) -> None:
        self.cause, self.wait = cause, wait


class ChatClient:
    def __init__(self, server: Server) -> None:
        self._setting, self.url, self._timeout = server.setting, _address(server), _timeout(server)
        if not server.model:
            raise ModelError(
                f"{server.setting}_URL is set, so {server.setting} must name the server's model."
            )
        if not re.fullmatch("[!-~]*", server.key):
            raise ModelError(f"{server.setting}_KEY may hold only ASCII letters, digits and punctuation.")
        self._headers = {"Accept-Encoding": "identity"}
        if server.key:
            self._headers["Authorization"] = f"Bearer {server.key}"
        if server.key and self.url.query:
            self._headers["api-key"] = server.key  # where Azure's dated API wants it
        self._tls = ssl.create_default_context()
        self._in_flight: set[int] = set()  # the threads that wait for a reply

    def complete(self, request: dict[str, Any]) -> bytes:
        attempt = 0
        while True:
            while_waiting.get()()
            try:
                self._in_flight.add(threading.get_ident())
                # A server may take its requests in turn, so each one ahead adds to the time allowed.
                return self._exchange(
                    "POST", "chat/completions", request, self._timeout * len(self._in_flight)
                )
            except _TransientError as error:
                cause, wait = error.cause, FIRST_WAIT * 2**attempt if error.wait is None else error.wait
            finally:
                self._in_flight.discard(threading.get_ident())
            if (attempt := attempt + 1) == ATTEMPTS:
                raise ModelError(f"The writer's server {cause}. It was tried {ATTEMPTS} times.")
            if wait > _LONGEST_WAIT:
                raise ModelError(f"The writer's server {cause}, and asks for a wait of {wait:.0f} seconds.")
            time.sleep(wait)

    def look_up(self, path: str) -> bytes:
        """What the server says at a path relative to its address. Empty if it has nothing there."""
        try:
            return self._exchange("GET", path, None, _LOOKUP_SECONDS)
        except (ModelError, _TransientError):
            return b""

    def _exchange(self, method: str, path: str, request: dict[str, Any] | None, seconds: float) -> bytes:
        url = self.url.join(path).copy_with(params=self.url.params)
        deadline = time.monotonic() + seconds
        late = f"did not answer within {seconds:g} seconds ({self._setting}_TIMEOUT)"
        body = bytearray()
        try:
            # Text goes to the operator's address alone: no proxy, no .netrc and no redirect.
            with (
                httpx2.Client(trust_env=False, follow_redirects=False, verify=self._tls) as client,
                client.stream(method, url, json=request, headers=self._headers, timeout=seconds) as response,
            ):
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > _LARGEST_REPLY:
                        raise ModelError("The writer's server sent a reply of over 16 MB.")
                    if time.monotonic() > deadline:  # the library's timeout starts again with each byte
                        raise _TransientError(late)
        except httpx2.TimeoutException:
            raise _TransientError(late) from None
        except httpx2.ConnectError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise ModelError("The writer's server has a certificate that is not trusted.") from None
            raise _TransientError(f"could not be reached at {self._setting}_URL") from None
        except httpx2.HTTPError:
            raise _TransientError("broke off its reply") from None
        if not response.is_success:
            raise self._error(response, bytes(body))
        return bytes(body)

    def _error(self, response: httpx2.Response, body: bytes) -> Exception:
        status, setting = response.status_code, self._setting
        said = f"The writer's server answered {status}"
        if status == 413 or (status in (400, 422, 500) and _OVERFLOW.search(body)):
            return ContextOverflowError(f"{said}: its context is too small for one sentence and a reply.")
        if status in (400, 403) and _FILTERED.search(body):
            return ModelError(FILTERED)
        # OpenAI's reasoning models refuse scores with a 403.
        if status in (400, 422) or (status == 403 and b"logprobs" in body):
            return RefusedRequestError(
                f"{said}: it refused a plain chat request. Its own log says why.", body
            )
        if status == 429 and b"insufficient_quota" in body:
            return ModelError(f"{said}: the account of {setting}_KEY has no credit left.")
        if status in _TRANSIENT:
            return _TransientError(
                f"answered {status}", _retry_after(response.headers.get("Retry-After", ""))
            )
        if status in (401, 403):
            return ModelError(f"{said}: it did not accept {setting}_KEY.")
        if status == 404:
            return ModelError(f"{said}: check the model in {setting}, and that {setting}_URL ends in /v1.")
        if 300 <= status < 400:
            return ModelError(f"{said}, a redirect, which is never followed. Correct {setting}_URL.")
        return ModelError(f"{said}. Its own log says why.")


def _address(server: Server) -> httpx2.URL:
    """Ending in a slash, so that a path can be joined to it."""
    try:
        url = httpx2.URL(server.url)
        is_plain = set(url.params) <= {"api-version"} and not (url.userinfo or url.fragment)
        if url.scheme in ("http", "https") and url.host and is_plain:
            return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") + "/")
    except httpx2.InvalidURL:
        pass
    raise ModelError(
        f"{server.setting}_URL must look like http://127.0.0.1:8080/v1, with no password, and no query but "
        "Azure's api-version."
    )


def _timeout(server: Server) -> float:
    if re.fullmatch(r"(\d{1,5}(\.\d+)?)?", server.timeout) and (
        seconds := float(server.timeout or _DEFAULT_TIMEOUT)
    ):
        return seconds
    raise ModelError(f"{server.setting}_TIMEOUT must be a number of seconds above 0.")


def _retry_after(header: str) -> float | None:
    """Seconds, or a date (RFC 9110, 10.2.3)."""
    try:
        wait = (
            float(header) if header[:1].isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
        )
    except ValueError:
        return None
    return max(wait, 0) if math.isfinite(wait) else None
