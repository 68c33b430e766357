from summaries.urls import (
    accounts,
    analysis,
    collections,
    documents,
    exports,
    history,
    operations,
    results,
    versions,
)

urlpatterns = [
    *accounts.urlpatterns,
    *analysis.urlpatterns,
    *collections.urlpatterns,
    *documents.urlpatterns,
    *exports.urlpatterns,
    *history.urlpatterns,
    *operations.urlpatterns,
    *results.urlpatterns,
    *versions.urlpatterns,
]
