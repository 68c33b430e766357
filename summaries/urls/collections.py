from django.urls import path

from summaries.views import collections, digests

urlpatterns = [
    path("digests/new/", digests.new_digest, name="new_digest"),
    path("collections/", collections.index, name="collections"),
    path("collections/<uuid:collection_id>/", collections.detail, name="collection"),
    path("collections/<uuid:collection_id>/digest/", collections.digest, name="digest_collection"),
    path("collections/<uuid:collection_id>/rename/", collections.rename, name="rename_collection"),
    path("collections/<uuid:collection_id>/upload/", collections.upload, name="upload_to_collection"),
    path("collections/<uuid:collection_id>/remove/", collections.remove, name="remove_from_collection"),
    path("collections/<uuid:collection_id>/delete/", collections.delete, name="delete_collection"),
]
