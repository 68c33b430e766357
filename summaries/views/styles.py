"""The page of a user's own styles, and the upload form's suggestion."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from summaries import selectors
from summaries.core import limits
from summaries.core.errors import InputError
from summaries.core.styles import STYLES
from summaries.core.suggestion import suggest_for_text
from summaries.forms.summary import SummaryForm
from summaries.http.dead_ends import note_deleted
from summaries.models import OwnStyle
from summaries.services import styles
from summaries.views.common import user_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit(request: HttpRequest, style_id: UUID | None = None) -> HttpResponse:
    owner = user_of(request)
    style = selectors.get_own_style(owner, style_id) if style_id else OwnStyle(owner=owner, headings=[])
    name, lines = style.name, "\n".join(": ".join(filter(None, heading)) for heading in style.headings)
    problem = ""
    if request.method == "POST":
        name, lines = (request.POST.get(field, "").replace("\0", "") for field in ("name", "headings"))
        try:
            messages.info(request, f"Saved “{styles.save(style, name, lines).name}”.")
            return redirect("styles")
        except InputError as error:
            problem = str(error)
    context = {"name": name, "lines": lines, "problem": problem, "is_new": not style_id}
    context |= {"own": selectors.own_styles(owner), "most": limits.MAX_HEADINGS}
    return render(request, "styles/page.html", context | {"shipped": [one for one in STYLES if one.headings]})


@require_POST
def delete(request: HttpRequest, style_id: UUID) -> HttpResponse:
    style = selectors.get_own_style(user_of(request), style_id)
    if "confirmed" not in request.POST:
        return render(request, "styles/delete.html", {"style": style, "next": reverse("styles")})
    style.delete()
    note_deleted(request, [style_id], reverse("styles"), "That style has been deleted.")
    messages.info(request, f"Deleted “{style.name}”. Summaries that were written in it stay.")
    return redirect("styles")


@require_safe
@never_cache
def choices(request: HttpRequest) -> HttpResponse:
    """For a form that stayed open while a style was made in another tab."""
    return render(request, "parts/style_choices.html", {"form": SummaryForm(user_of(request))})


@require_POST
def suggest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        {"style": suggest_for_text(request.POST.get("text", ""), request.POST.get("name", ""))}
    )
