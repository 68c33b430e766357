"""Revise on request: the new summary opens beside the one that it was made from."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from summaries.core.errors import InputError
from summaries.presentation.comparison import Comparison
from summaries.services.quotas import QuotaError
from summaries.services.summaries import request_revision
from summaries.views.comparing import with_comparison


@require_POST
@with_comparison
def add(request: HttpRequest, comparison: Comparison) -> HttpResponse:
    text = comparison.text_of(request.POST.get("column", ""))
    if text is None or not text.can_be_revised:
        messages.error(request, "That summary can no longer be revised here.")
        return redirect(comparison.address)
    instruction = request.POST.get("instruction", "").replace("\0", "")
    try:
        revised = request_revision(comparison.user, text.summary, instruction, text.version)
    except QuotaError:
        raise
    except InputError as error:
        messages.error(request, str(error))
        return redirect(comparison.address)
    return redirect(reverse("result", args=[revised.id], query={"show": [text.key, revised.id]}))
