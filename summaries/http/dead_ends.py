"""Leads a browser on from the addresses that Back, another tab and logging in again can open."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

from summaries.http.errors import is_for_programs

_DELETED = "deleted"
_MOST_REMEMBERED = 200


def note_deleted(request: HttpRequest, marks: Iterable[object], instead: str, message: str) -> None:
    """From now on, a missing page whose address holds one of the marks, such as an id, leads to `instead`.

    Only this login remembers them, so another user's ids still look like any that are missing.
    """
    noted = request.session.get(_DELETED, []) + [[str(mark), instead, message] for mark in marks]
    request.session[_DELETED] = noted[-_MOST_REMEMBERED:]


class DeadEndMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "text/html" not in request.headers.get("Accept", "") or is_for_programs(request.path_info):
            return response
        if response.status_code == 405 and request.method == "GET":  # it takes only forms
            return _to_page_above(request.path_info)
        if response.status_code == 404:
            return _past_deleted(request) or response
        return response


def _to_page_above(path: str) -> HttpResponse:
    above = (path[: end + 1] for end in reversed(range(len(path) - 1)) if path[end] == "/")
    return redirect(next(filter(is_valid_path, above)))


def _past_deleted(request: HttpRequest) -> HttpResponse | None:
    noted, address = request.session.get(_DELETED, []), request.get_full_path()
    for mark, instead, message in noted:
        # Never on to something else that was deleted, which could go round in a circle.
        if mark in address and not any(other in instead for other, _, _ in noted):
            messages.info(request, message)
            return redirect(instead)
    return None
