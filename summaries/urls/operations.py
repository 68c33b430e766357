from django.urls import path

from summaries.views import health, methods

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("methods/", methods.methods, name="methods"),
]
