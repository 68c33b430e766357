"""The entry point of both manage.py and the `summarizer` command."""

import os
import sys

_ENGINE_COMMANDS = set(
    "evaluate fetch_models fit_check fit_scorers keywords methods read summarize verify".split()
)


def _needs_site(arguments: list[str]) -> bool:
    if arguments[:1] == ["train"]:
        return not any(argument.partition("=")[0] in ("--out", "--ou", "--o") for argument in arguments)
    return not _ENGINE_COMMANDS.intersection(arguments[:1])


def main() -> None:
    module = "settings" if _needs_site(sys.argv[1:]) else "engine_settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = f"summarizer_site.{module}"
    from django.core.management import execute_from_command_line

    try:
        execute_from_command_line()
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` closed the pipe. Redirect stdout, or Python's flush at exit would fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
