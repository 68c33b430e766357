"""A form that is sent twice, as by a double click, acts once, and both requests get the same answer.

The browser shows only the second answer. So it must be the first in full, with its cookies and messages.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

from summaries.http.errors import is_for_programs
from summaries.services import submissions

TOKEN = "csrfmiddlewaretoken"  # masked afresh for each page, so it tells one page's forms from another's
VISIT = "visit"  # from forms.js. It is better: it outlasts polling, and changes when Back restores a page

_REPEAT_WITHIN = timedelta(seconds=10)  # short, since a restored page is sent with its old token
_REPEAT_OF_VISIT_WITHIN = timedelta(minutes=10)  # a second click uploads the file again
_LARGEST_ANSWER = 2**20


class RepeatMiddleware:
    """Stands outside the session and the CSRF check, because the first request may replace their cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_form(request):
            return self._get_response(request)
        secret = _secret_of(request)
        if earlier := submissions.claim_or_wait(secret):
            return _replayed(request, earlier) or self._get_response(request)
        response = self._get_response(request)
        with suppress(DatabaseError):  # what was done must still be shown
            if _is_worth_keeping(response):
                can_wait = VISIT in request.POST and "Location" in response  # a page may show a secret
                lasts = _REPEAT_OF_VISIT_WITHIN if can_wait else _REPEAT_WITHIN
                submissions.keep(secret, _recorded(request, response), lasts)
            else:
                submissions.release(secret)
        return response


def is_late_repeat(request: HttpRequest) -> bool:
    """For a view that shows its outcome with no redirect, so that a reload sends the form again. Ask once."""
    return _is_form(request) and not submissions.spend(_secret_of(request))


def _is_form(request: HttpRequest) -> bool:
    is_page = not (is_for_programs(request.path_info) or request.headers.get("HX-Request"))
    return request.method == "POST" and is_page and TOKEN in request.POST


def _secret_of(request: HttpRequest) -> bytes:
    fields = dict(request.POST.lists())
    if VISIT in fields:
        del fields[TOKEN]
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    digest = hashlib.sha256(json.dumps([request.get_full_path(), fields, files], sort_keys=True).encode())
    for _, sent in request.FILES.lists():
        for file in sent:
            for chunk in file.chunks():
                digest.update(chunk)
    return salted_hmac("summaries.repeats", digest.digest(), algorithm="sha256").digest()


def _is_worth_keeping(response: HttpResponse) -> bool:
    """A refusal or a download changes nothing, and may run again."""
    if response.status_code >= 400 or response.streaming or "Content-Disposition" in response:
        return False
    return len(response.content) <= _LARGEST_ANSWER


def _browser(cookies: Mapping[str, str]) -> list[str]:
    return [cookies.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)]


def _recorded(request: HttpRequest, response: HttpResponse) -> bytes:
    afterwards = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    head = {
        "browsers": [_browser(request.COOKIES), _browser(afterwards)],
        "status": response.status_code,
        "headers": dict(response.items()),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
    }
    return json.dumps(head).encode() + b"\n" + response.content


def _replayed(request: HttpRequest, recorded: bytes) -> HttpResponse | None:
    """None for another browser or another login, which must pass the usual checks."""
    line, _, content = recorded.partition(b"\n")
    head = json.loads(line)
    if _browser(request.COOKIES) not in head["browsers"]:
        return None
    answer = {"content": content, "status": head["status"], "headers": head["headers"]}
    location = head["headers"].get("Location")
    response = HttpResponseRedirect(location, **answer) if location else HttpResponse(**answer)
    for cookie in head["cookies"]:
        response.cookies.load(cookie)
    return response
