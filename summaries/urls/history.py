from django.urls import path

from summaries.views import deletion, history

urlpatterns = [
    path("history/", history.history, name="history"),
    path("history/delete/", deletion.summaries, name="delete_summaries"),
    path("summaries/<uuid:summary_id>/rename/", history.rename, name="rename_summary"),
    path("summaries/<uuid:summary_id>/again/", history.run_again, name="run_again"),
]
