from django.urls import path

from summaries.views import history

urlpatterns = [
    path("history/", history.history, name="history"),
]
