import hashlib
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from summaries import selectors
from summaries.core.errors import InputError
from summaries.forms.summary import SummaryForm
from summaries.jobs import actions
from summaries.presentation.comparison import MAX_COLUMNS, Comparison, comparison_of
from summaries.presentation.coverage import gaps_of, largest
from summaries.presentation.offers import earlier_questions, offers_for, suggestion_beside
from summaries.presentation.parts import panes_of
from summaries.services.summaries import read_in_full, request_variant
from summaries.views.common import user_of
from summaries.views.comparing import with_comparison
from summaries.views.lists import way_back
from summaries.views.refilling import refilled_choices


@require_safe
@never_cache
@with_comparison
def result(request: HttpRequest, comparison: Comparison) -> HttpResponse:
    options = comparison.pattern.options
    initial = {name: options.get(name, "") for name in ("words", "focus", "style", "headings", "language")}
    form = SummaryForm(user_of(request), initial=initial | refilled_choices(request))
    return _render(request, comparison, form)


@require_POST
@never_cache
@with_comparison
def add_column(request: HttpRequest, comparison: Comparison) -> HttpResponse:
    """Add the existing text named by `key`, or else a new summary of the same documents and sections."""
    user, keys, key = user_of(request), comparison.keys_to_come, request.POST.get("key")
    form, is_apart = SummaryForm(user, request.POST), "apart" in request.POST
    if comparison.is_full and not is_apart:
        messages.error(request, f"A comparison holds {MAX_COLUMNS} summaries. Remove one first.")
        return redirect(comparison.address)
    if key:
        return redirect(comparison_of(user, comparison.overview.summary.id, [*keys, key]).address)
    if form.is_valid():
        try:
            added = request_variant(user, comparison.pattern, form.method_name(), form.options())
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return (
                redirect("result", added.id)
                if is_apart
                else redirect(comparison.address_of([*keys, str(added.id)]))
            )
    return _render(request, comparison, form)


@require_POST
@with_comparison
def read_all(request: HttpRequest, comparison: Comparison) -> HttpResponse:
    """Run the request behind `column` again in full: a summary beside it, or an answer on its own page."""
    text = comparison.text_of(request.POST.get("column", ""))
    if text is None or not text.is_read_in_part:
        return redirect(comparison.address)
    try:
        added = read_in_full(comparison.user, text.summary)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(comparison.address)
    if added.is_question:
        return redirect("result", added.id)
    keys = [text.key] if comparison.is_full else comparison.keys
    keys.insert(keys.index(text.key) + 1, str(added.id))
    return redirect(comparison.address_of(keys))


@require_safe
@never_cache
@with_comparison
def progress(request: HttpRequest, comparison: Comparison) -> HttpResponse:
    """What changed since the page last asked. The source is sent once, when it has been read."""
    if request.GET.get("seen") == _fingerprint(comparison):
        return HttpResponse(status=204)
    context = _summaries_context(comparison)
    if "needs_source" in request.GET:
        context |= _source_context(comparison) | {"sends_source": True}
    return render(request, "result/update.html", context)


@require_POST
def cancel(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    actions.cancel(selectors.get_own_summary(user_of(request), summary_id))
    return _back(request, summary_id)


@require_POST
def retry(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    actions.retry(selectors.get_own_summary(user_of(request), summary_id))
    return _back(request, summary_id)


def _render(request: HttpRequest, comparison: Comparison, form: SummaryForm) -> HttpResponse:
    context = _summaries_context(comparison) | _source_context(comparison)
    context |= {
        "form": form,
        "offers": offers_for(comparison),
        "earlier": earlier_questions(comparison.user, comparison.overview.summary),
    }
    return render(request, "result/page.html", context)


def _back(request: HttpRequest, summary_id: UUID) -> HttpResponse:
    """Redirect to the comparison that the form was on, or else to the summary's own page."""
    return redirect(way_back(request, "result", summary_id))


def _fingerprint(comparison: Comparison) -> str:
    shown = [
        (
            text.overview.status,
            text.overview.stage,
            text.overview.outlook,
            text.summary.preview,
            text.summary.progress,
            text.lacks_worker,
        )
        for text in comparison.texts
    ]
    overview = comparison.overview
    return hashlib.sha256(repr((shown, overview.is_read, len(overview.documents))).encode()).hexdigest()[:16]


def _summaries_context(comparison: Comparison) -> dict[str, Any]:
    gaps = gaps_of(comparison.inputs, [column for column in comparison.columns if column.is_finished])
    return {
        "comparison": comparison,
        "overview": comparison.overview,
        "summary": comparison.overview.summary,
        "fingerprint": _fingerprint(comparison),
        "gap_count": len(gaps),
        "gaps": largest(gaps),
        "suggested": suggestion_beside(comparison),
    }


def _source_context(comparison: Comparison) -> dict[str, Any]:
    panes = panes_of(
        [item.document for item in comparison.inputs], [item.content for item in comparison.inputs]
    )
    context: dict[str, Any] = {"panes": panes, "is_in_parts": not all(pane.is_whole for pane in panes)}
    if len(panes) == 1 and not comparison.overview.summary.is_question:
        context["later_version"] = panes[0].document
        context["earlier_version"] = selectors.earlier_version(comparison.user, panes[0].document)
    return context
