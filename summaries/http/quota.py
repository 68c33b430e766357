from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from summaries.services.quotas import QuotaError


class QuotaMiddleware(MiddlewareMixin):
    """Shows a quota error as a page, for views that queue a job but have no form to show it on."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, QuotaError):
            return None
        response = render(request, "accounts/over_limit.html", {"error": error}, status=error.status)
        if request.headers.get("HX-Request"):
            response.status_code = 200  # htmx does not swap in error responses
            response["HX-Retarget"] = response["HX-Reselect"] = "#main"
            response["HX-Reswap"] = "outerHTML"
        return response
