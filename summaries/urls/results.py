from django.urls import path

from summaries.views import result

urlpatterns = [
    path("summaries/<uuid:summary_id>/", result.result, name="result"),
    path("summaries/<uuid:summary_id>/progress/", result.progress, name="progress"),
    path("summaries/<uuid:summary_id>/cancel/", result.cancel, name="cancel"),
    path("summaries/<uuid:summary_id>/retry/", result.retry, name="retry"),
]
