"""The entry point of both manage.py and the `summarizer` command."""

import os


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "summarizer_site.settings"
    from django.core.management import execute_from_command_line

    execute_from_command_line()
