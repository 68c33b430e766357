from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

from summaries.http.errors import is_for_programs


class DeadEndMiddleware(MiddlewareMixin):
    """Sends a browser from an address that takes only forms to the page above it.

    Back, a restored tab and logging in again all open such addresses.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        path = request.path_info
        is_opened = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if response.status_code != 405 or not is_opened or is_for_programs(path):
            return response
        above = (path[: end + 1] for end in reversed(range(len(path) - 1)) if path[end] == "/")
        return redirect(next(filter(is_valid_path, above)))
