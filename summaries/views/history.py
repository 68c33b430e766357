from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from summaries import selectors
from summaries.presentation.overview import overview_of
from summaries.views.common import PAGE_SIZE, user_of


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    page = Paginator(selectors.history(user_of(request)), PAGE_SIZE).get_page(request.GET.get("page"))
    overviews = list(map(overview_of, page))
    any_active = any(overview.is_active for overview in overviews)
    return render(
        request, "history/page.html", {"page": page, "overviews": overviews, "any_active": any_active}
    )
