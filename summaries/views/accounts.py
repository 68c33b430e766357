from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import (
    AuthenticationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UserCreationForm,
)
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from summaries.http import held_forms
from summaries.services import accounts, links
from summaries.views.common import user_of


class Login(LoginView):
    template_name = "accounts/login.html"
    redirect_authenticated_user = True

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        held = held_forms.carried_by(self.request)
        return super().get_context_data(owner_exists=accounts.owner_exists(), held=held, **more)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response, held = super().form_valid(form), held_forms.carried_by(self.request)
        return held_forms.hand_back(self.request, held, sends_itself=True) if held else response


@never_cache
@require_safe
def current_login(request: HttpRequest) -> HttpResponse:
    """What a page from an earlier login needs in order to send its files."""
    return JsonResponse({"token": get_token(request), "author": held_forms.author_of(request)})


@login_not_required
@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_setup_token(token):
        raise Http404
    # People reopen the link that they first used.
    if accounts.owner_exists():
        return redirect("login")
    form: UserCreationForm = UserCreationForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    owner = accounts.create_owner(form.cleaned_data["username"], form.cleaned_data["password1"])
    if owner is None:
        return redirect("login")
    return _enter(request, owner)


@login_not_required
@never_cache
@sensitive_post_parameters()
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only sending the form uses the link up: chat programs open links to show a preview."""
    if link := links.find(token):
        sent = request.POST if request.method == "POST" else None
        form: SetPasswordForm | UserCreationForm
        form = SetPasswordForm(link.user, sent) if link.user else UserCreationForm(sent)
        if not form.is_valid():
            template = "accounts/password.html" if link.user else "accounts/invited.html"
            return render(request, template, {"form": form})
        data = form.cleaned_data
        password = data["new_password1" if link.user else "password1"]
        if user := links.accept(link, data.get("username", ""), password):
            return _enter(request, user)
    return render(request, "accounts/dead_link.html", status=404)


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def change_password(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PasswordChangeForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    links.set_password(user, form.cleaned_data["new_password1"])
    auth.update_session_auth_hash(request, user)
    messages.info(request, "Your password is changed. Your API tokens still work: revoke any that you doubt.")
    return redirect("account")


def _enter(request: HttpRequest, user: User) -> HttpResponse:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("upload")
