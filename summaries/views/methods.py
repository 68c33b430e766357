from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.core.catalog import METHODS
from summaries.core.trained import describe


@require_safe
def methods(request: HttpRequest) -> HttpResponse:
    models = selectors.trained_models()
    return render(request, "methods/page.html", {"methods": [describe(method, models) for method in METHODS]})
