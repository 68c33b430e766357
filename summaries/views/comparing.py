"""Finds the comparison that an address names, and scores its columns against a reference."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from summaries.core.errors import InputError
from summaries.presentation.comparison import Comparison, comparison_of
from summaries.views.common import user_of


def with_comparison(view: Callable[[HttpRequest, Comparison], HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives a view the comparison that its address names."""

    @wraps(view)
    def wrapper(request: HttpRequest, summary_id: UUID) -> HttpResponse:
        try:
            return view(request, comparison_of(user_of(request), summary_id, request.GET.getlist("show")))
        except InputError as error:
            context = {"cause": str(error), "summary_id": summary_id}
            return render(request, "result/refused.html", context, status=400)

    return wrapper


@require_POST
@never_cache
@with_comparison
def rouge(request: HttpRequest, comparison: Comparison) -> HttpResponse:
    # Here, because the library takes a second to load and most visits never need it.
    from summaries.presentation.reference import MEASURES, scores_of

    try:
        rows = scores_of(comparison.columns, request.POST.get("reference", ""))
    except InputError as error:
        return render(request, "result/scores.html", {"cause": str(error)})
    return render(request, "result/scores.html", {"measures": MEASURES.values(), "rows": rows})
