from django.urls import path

from summaries.views import batch, deletion, documents, original, upload

urlpatterns = [
    path("", upload.upload, name="upload"),
    path("sample/", upload.sample, name="sample"),
    path("summaries/<uuid:summary_id>/revise/", upload.revise, name="revise"),
    path("uploads/<uuid:batch_id>/", batch.batch, name="batch"),
    path("documents/", documents.index, name="documents"),
    path("documents/<uuid:document_id>/", documents.detail, name="document"),
    path("documents/delete/", deletion.documents, name="delete_documents"),
    path("documents/<uuid:document_id>/rename/", documents.rename, name="rename_document"),
    path("documents/<uuid:document_id>/summarize/", documents.summarize, name="summarize"),
    path("documents/<uuid:document_id>/retry/", documents.retry, name="retry_reading"),
    path("documents/<uuid:document_id>/reread/", documents.reread, name="reread"),
    path("documents/<uuid:document_id>/original/", original.download, name="download"),
]
