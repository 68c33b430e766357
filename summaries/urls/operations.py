from django.urls import path

from summaries.views import health

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
]
