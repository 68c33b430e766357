from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from summaries.core.catalog import METHODS


@require_safe
def methods(request: HttpRequest) -> HttpResponse:
    return render(request, "methods/page.html", {"methods": METHODS})
