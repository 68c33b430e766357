"""The entry point of both manage.py and the `summarizer` command."""

import os
import sys

_ENGINE_COMMANDS = set(
    "evaluate fetch_models fit_check fit_scorers keywords methods read summarize verify".split()
)


def main() -> None:
    module = "engine_settings" if _ENGINE_COMMANDS.intersection(sys.argv[1:2]) else "settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = f"summarizer_site.{module}"
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line()
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has had enough. Python flushes once more at exit, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
