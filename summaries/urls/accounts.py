from django.contrib.auth.views import LogoutView
from django.urls import path

from summaries.views import accounts, tokens

urlpatterns = [
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("login/", accounts.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", tokens.account, name="account"),
    path("account/tokens/<uuid:token_id>/revoke/", tokens.revoke, name="revoke_token"),
]
