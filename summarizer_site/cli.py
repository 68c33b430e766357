"""The entry point of both manage.py and the `summarizer` command."""

import os
import signal
import sys
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory
from typing import NamedTuple


class Listed(NamedTuple):
    purpose: str
    needs_site: bool = True  # and so creates the data folder


COMMANDS = {
    "start": Listed("Run the site and its workers on this machine"),
    "summarize": Listed("Summarize files, or a batch of texts, without the site", False),
    "ask": Listed("Answer a question from files, or a batch of questions, without the site", False),
    "changes": Listed("Show what changed between two versions of a file", False),
    "read": Listed("Show the text that is read from a file", False),
    "keywords": Listed("Give a file's keywords, topics and headline", False),
    "verify": Listed("Check claims against their documents", False),
    "methods": Listed("List the summarization methods", False),
    "evaluate": Listed("Score methods against your own summaries", False),
    "train": Listed("Train a model on your own summaries"),
    "models": Listed("List, add or remove the site's trained models"),
    "fetch_models": Listed("Download the pretrained models, as for use offline", False),
    "doctor": Listed("Try this machine's devices and models, and say what would help", False),
    "watch": Listed("Summarize the files that arrive in a folder, for a user of the site"),
    "worker": Listed("Run one more worker, on this machine or another"),
    "token": Listed("Make, list or revoke API tokens"),
    "reset_password": Listed("Print a link that resets a password"),
    "reindex": Listed("Rebuild the search index"),
    "migrate": Listed("Bring the database up to date"),
    "fit_scorers": Listed("Fit the shipped sentence scorers again", False),
    "fit_check": Listed("Fit the shipped support model again", False),
    "fit_styles": Listed("Fit the shipped model that suggests a style again", False),
}
_HELP = {"-h", "--help"}


def _overview() -> str:
    lines = [f"  {name:16}{command.purpose}" for name, command in COMMANDS.items()]
    ending = "`help COMMAND` gives a command's options. Django's own commands, such as dumpdata, work too."
    return "\n".join(["Commands:", *lines, "", ending])


def _needs_site(name: str, options: list[str]) -> bool:
    if name not in COMMANDS:
        return name not in ("version", "--version")
    writes_elsewhere = name == "train" and any(
        one.partition("=")[0] in ("--out", "--ou", "--o") for one in options
    )
    return COMMANDS[name].needs_site and not writes_elsewhere


def main() -> None:
    name, *options = sys.argv[1:] or ["help"]
    if name in _HELP or (name == "help" and _HELP.issuperset(options)):
        return print(_overview())
    if name == "help":
        name, options = options[0], ["--help"]
    module = "settings" if _needs_site(name, options) else "engine_settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = f"summarizer_site.{module}"
    from django.core.management import execute_from_command_line

    try:
        with ExitStack() as stack:
            if _HELP.intersection(options):  # the settings would create the data folder
                os.environ["SUMMARIZER_DATA_DIR"] = stack.enter_context(TemporaryDirectory())
            execute_from_command_line()
            sys.stdout.flush()
    except KeyboardInterrupt:
        _leave(128 + signal.SIGINT)
    except BrokenPipeError:  # a reader such as `head` closed the pipe
        _leave(1)
    except SystemExit as ending:
        if ending.code == 1:  # a refusal, which has been printed
            _leave(1)
        raise


def _leave(status: int) -> None:
    """A plain exit would wait for a thread that is downloading, or crash in one that is running a model."""
    with suppress(BrokenPipeError):
        sys.stdout.flush()
    os._exit(status)
