from django.urls import path

from summaries.views import comparing, original, result

urlpatterns = [
    path("summaries/<uuid:summary_id>/", result.result, name="result"),
    path("summaries/<uuid:summary_id>/progress/", result.progress, name="progress"),
    path("summaries/<uuid:summary_id>/cancel/", result.cancel, name="cancel"),
    path("summaries/<uuid:summary_id>/retry/", result.retry, name="retry"),
    path("summaries/<uuid:summary_id>/add/", comparing.add_column, name="add_column"),
    path("summaries/<uuid:summary_id>/rouge/", comparing.rouge, name="rouge"),
    path("documents/<uuid:document_id>/view/", original.original, name="original"),
]
