from django.contrib.auth.views import LogoutView
from django.urls import path

from summaries.views import accounts, batch, documents, health, history, result, upload

urlpatterns = [
    path("", upload.upload, name="upload"),
    path("sample/", upload.sample, name="sample"),
    path("history/", history.history, name="history"),
    path("summaries/<uuid:summary_id>/", result.result, name="result"),
    path("summaries/<uuid:summary_id>/progress/", result.progress, name="progress"),
    path("summaries/<uuid:summary_id>/cancel/", result.cancel, name="cancel"),
    path("summaries/<uuid:summary_id>/retry/", result.retry, name="retry"),
    path("summaries/<uuid:summary_id>/revise/", upload.revise, name="revise"),
    path("uploads/<uuid:batch_id>/", batch.batch, name="batch"),
    path("documents/", documents.index, name="documents"),
    path("documents/<uuid:document_id>/", documents.detail, name="document"),
    path("documents/<uuid:document_id>/summarize/", documents.summarize, name="summarize"),
    path("documents/<uuid:document_id>/retry/", documents.retry, name="retry_reading"),
    path("documents/<uuid:document_id>/reread/", documents.reread, name="reread"),
    path("documents/<uuid:document_id>/original/", documents.download, name="download"),
    path("setup/<str:token>/", accounts.setup, name="setup"),
    path("login/", accounts.login, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("healthz", health.healthz, name="healthz"),
]
