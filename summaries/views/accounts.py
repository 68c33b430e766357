from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from summaries.services import accounts

login = LoginView.as_view(
    template_name="accounts/login.html",
    redirect_authenticated_user=True,
    extra_context={"owner_exists": accounts.owner_exists},
)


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
    auth.login(request, owner)
    return redirect("upload")
