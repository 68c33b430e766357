from django.urls import path

from summaries.views import exports

urlpatterns = [
    path("summaries/<uuid:summary_id>/export/", exports.export, name="export"),
    path("versions/<uuid:version_id>/export/", exports.export_version, name="export_version"),
    path("history/export/", exports.export_csv, name="export_csv"),
]
