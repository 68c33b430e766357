from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("summaries.api.urls", namespace="api")),
    path("", include("summaries.urls")),
]
