from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("summaries.api.urls", namespace="api")),
    path("", include("summaries.urls")),
]

handler400 = "summaries.http.errors.bad_request"
handler404 = "summaries.http.errors.not_found"
handler500 = "summaries.http.errors.server_error"
