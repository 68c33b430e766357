"""A form that is sent after its login has ended is handed back inside the login page, and sent on afterwards.

The server stores none of it. Each form names its author, and is sent on for nobody else.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.deprecation import MiddlewareMixin

from summaries.http import errors
from summaries.http.addresses import own_address
from summaries.http.repeats import TOKEN, VISIT

AUTHOR = "author"
HELD = "held"
_SALT = "summaries.held_forms"


class HeldForm(NamedTuple):
    address: str
    author: str
    fields: list[tuple[str, str]]
    file_fields: list[str]  # a page cannot carry the files themselves

    @property
    def packed(self) -> str:
        return signing.dumps(self, salt=_SALT)

    @property
    def way_back(self) -> str:
        return own_address(dict(self.fields).get("next", "")) or reverse("upload")


def author_of(request: HttpRequest) -> str:
    """Stands for the user across logins. No other site can guess it."""
    if not request.user.is_authenticated:
        return ""
    return salted_hmac(_SALT, str(request.user.pk), algorithm="sha256").hexdigest()[:32]


def carried_by(request: HttpRequest) -> HeldForm | None:
    """The one inside a login form."""
    try:
        return HeldForm(*signing.loads(request.POST.get(HELD, ""), salt=_SALT))
    except signing.BadSignature:
        return None


def hand_back(request: HttpRequest, held: HeldForm, sends_itself: bool = False) -> HttpResponse:
    if not request.user.is_authenticated:
        context = {"form": AuthenticationForm(request), "held": held, "owner_exists": True}
        response = render(request, "accounts/login.html", context, status=403)
    elif _is_by_user(request, held.author):
        context = {"held": held, "sends_itself": sends_itself and not held.file_fields}
        response = render(request, "accounts/resend.html", context)
    else:
        response = render(request, "accounts/not_resent.html", status=403)
    add_never_cache_headers(response)
    return response


class HeldFormMiddleware(MiddlewareMixin):
    """Meets the forms that pass the CSRF check, and `csrf_failure` those that do not."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if not getattr(view, "login_required", True) or AUTHOR not in request.POST:
            return None
        return None if _is_by_user(request, request.POST.get(AUTHOR, "")) else _hold(request)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in replaces the CSRF cookie, and a browser may clear it. Other failures are only refused."""
    # Django gives these reasons only after it has accepted the request's origin.
    is_stale = reason == REASON_NO_CSRF_COOKIE or reason.endswith("from POST incorrect.")
    is_stale = is_stale and not errors.is_for_programs(request.path_info)
    if is_stale and (held := carried_by(request)):
        return hand_back(request, held)
    if is_stale and AUTHOR in request.POST:
        return _hold(request)
    if is_stale and request.path == reverse("login") and request.user.is_authenticated:  # from another tab
        return redirect_to_login(request.POST.get("next", ""))
    return errors.csrf_failure(request, reason)


def _is_by_user(request: HttpRequest, author: str) -> bool:
    return request.user.is_authenticated and constant_time_compare(author, author_of(request))


def _ask_to_log_out(request: HttpRequest) -> HttpResponse:
    """The request proves nothing about the present login, so only a click can end that."""
    response = render(request, "accounts/log_out.html", status=403)
    add_never_cache_headers(response)
    return response


def _hold(request: HttpRequest) -> HttpResponse:
    match, is_logged_in = request.resolver_match, request.user.is_authenticated
    if match and match.url_name == "logout":
        return _ask_to_log_out(request) if is_logged_in else redirect(settings.LOGIN_URL)
    if any("password" in name for name in request.POST):  # never written into a page
        messages.error(request, "Your login had ended, so nothing was changed. Fill the form in again.")
        return redirect(request.path) if is_logged_in else redirect_to_login(request.path)
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in (TOKEN, VISIT, AUTHOR)
    ]
    held = HeldForm(request.get_full_path(), request.POST.get(AUTHOR, ""), fields, list(request.FILES))
    response = hand_back(request, held)
    response.status_code = 403  # whichever page it is, nothing was done
    return response
