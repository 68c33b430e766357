from django.urls import path

from summaries.views import timeline, versions

urlpatterns = [
    path("summaries/<uuid:summary_id>/timeline/", timeline.timeline, name="timeline"),
    path("summaries/<uuid:summary_id>/edit/", versions.edit, name="edit"),
    path("summaries/<uuid:summary_id>/sentences/", versions.find_sentences, name="find_sentences"),
    path("versions/<uuid:version_id>/delete/", versions.delete, name="delete_version"),
]
