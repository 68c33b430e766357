"""The reviews behind a count: those of a theme, of a rating, or of both."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries.presentation.comparison import Comparison
from summaries.presentation.rows import rated, row_of
from summaries.views.comparing import with_comparison
from summaries.views.lists import way_back

_ROWS_A_PAGE = 50


@require_safe
@never_cache
@with_comparison
def rows(request: HttpRequest, comparison: Comparison) -> HttpResponse:
    """`theme` is the number of a sentence in the first column."""
    themes = {str(one.number): one.sentence for one in comparison.columns[0].sentences}
    theme, rating = themes.get(request.GET.get("theme", "")), request.GET.get("rating", "")
    page = Paginator(rated(comparison.inputs, theme, rating), _ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"overview": comparison.overview, "theme": theme, "rating": rating, "page": page}
    context["way_back"] = way_back(request, "result", comparison.overview.summary.id)
    return render(
        request, "result/rows.html", context | {"rows": [row_of(comparison.inputs, *one) for one in page]}
    )
