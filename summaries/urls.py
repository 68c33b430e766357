from django.urls import path

from summaries.views import accounts, health

urlpatterns = [
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("login/", accounts.login, name="login"),
    path("healthz", health.healthz, name="healthz"),
]
