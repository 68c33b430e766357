from django.contrib.auth.views import LogoutView
from django.urls import path

from summaries.views import accounts, people, tokens

urlpatterns = [
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("link/<str:token>/", accounts.follow_link, name="link"),
    path("login/", accounts.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", tokens.account, name="account"),
    path("account/tokens/<uuid:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("account/password/", accounts.change_password, name="change_password"),
    path("people/", people.index, name="people"),
    path("people/<int:person_id>/reset/", people.reset, name="reset_password"),
    path("people/<int:person_id>/remove/", people.remove, name="remove_person"),
    path("people/links/<uuid:link_id>/withdraw/", people.withdraw, name="withdraw_link"),
]
