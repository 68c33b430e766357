from django.urls import path

from summaries.views import health, methods, status

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("methods/", methods.methods, name="methods"),
    path("status/", status.status, name="status"),
]
