from typing import Any

from django.core.management.base import BaseCommand

from summaries.services import indexing


class Command(BaseCommand):
    help = "Build the search index again from the documents, summaries and versions."

    def handle(self, *args: Any, **options: Any) -> None:
        indexing.rebuild()
        self.stderr.write("The search index has been rebuilt.", style_func=str)
