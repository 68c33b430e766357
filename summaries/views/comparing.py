"""Views that add a column to a comparison, and score its columns against a reference."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from summaries.core.errors import InputError
from summaries.forms.summary import SummaryForm
from summaries.presentation.comparison import MAX_COLUMNS, Comparison, comparison_of
from summaries.services.summaries import request_variant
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
@with_comparison
def add_column(request: HttpRequest, comparison: Comparison) -> HttpResponse:
    """Add the existing text named by `key`, or else a new summary of the same documents and sections."""
    summary, form = comparison.overview.summary, SummaryForm(user_of(request), request.POST)
    if "apart" in request.POST and form.is_valid():
        return redirect("result", request_variant(summary, form.method_name(), form.options()).id)
    if comparison.is_full:
        messages.error(request, f"A comparison holds {MAX_COLUMNS} summaries. Remove one first.")
    elif key := request.POST.get("key"):
        return redirect(comparison_of(user_of(request), summary.id, [*comparison.keys, key]).address)
    elif form.is_valid():
        added = request_variant(summary, form.method_name(), form.options())
        return redirect(comparison.address_of([*comparison.keys, str(added.id)]))
    else:
        messages.error(request, " ".join(str(error) for errors in form.errors.values() for error in errors))
    return redirect(comparison.address)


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
