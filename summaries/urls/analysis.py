from django.urls import path

from summaries.views import analysis

urlpatterns = [
    path("documents/<uuid:document_id>/keywords/", analysis.of_document, name="document_keywords"),
    path("collections/<uuid:collection_id>/keywords/", analysis.of_collection, name="collection_keywords"),
]
