from summaries.urls import accounts, documents, exports, history, operations, results, versions

urlpatterns = [
    *accounts.urlpatterns,
    *documents.urlpatterns,
    *exports.urlpatterns,
    *history.urlpatterns,
    *operations.urlpatterns,
    *results.urlpatterns,
    *versions.urlpatterns,
]
