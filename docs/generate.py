"""Rewrites the generated parts of reference.md from the code. Run: python -m docs.generate"""

import argparse
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import django
from django.core.management import BaseCommand, load_command_class

from summaries.core.catalog import METHODS
from summaries.core.formats import FORMATS
from summaries.core.styles import STYLES
from summarizer_site.cli import COMMANDS

REFERENCE = Path(__file__).with_name("reference.md")
_PART = re.compile(r"(<!--generated:(\w+)-->\n).*?(<!--end-->)", re.DOTALL)
_API_ROOT = "/api/v1"

Schema = dict[str, Any]


def _as_code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _usage(action: argparse.Action) -> str:
    """As in `--rows N...`, `FILE` or `[USER]`."""
    value = action.metavar or action.dest.upper()
    if isinstance(value, tuple):
        value = " ".join(value)
    if action.choices:
        value = "|".join(map(str, action.choices))
    if action.nargs in ("*", "+"):
        value += "..."
    if not action.option_strings:
        return f"[{value}]" if action.nargs in ("*", "?") else value
    name = action.option_strings[0]
    return name if action.nargs == 0 else f"{name} {value}"


def _help(action: argparse.Action) -> str:
    text = action.help % vars(action)
    if type(action.default) in (int, float) and "default" not in text:
        text += f" (default: {action.default:g})"
    return text


def commands() -> Iterator[str]:
    of_django = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, listed in COMMANDS.items():
        actions = load_command_class("workers", name).create_parser("", name)._actions
        actions = [action for action in actions if action.dest not in of_django]
        if name == "migrate":  # its options are Django's
            actions = []
        arguments = [_usage(action) for action in actions if not action.option_strings]
        yield f"- **`{' '.join([name, *arguments])}`**: {listed.purpose}."
        for action in actions:
            if action.help:
                yield f"  - `{_usage(action)}`: {_help(action)}"
            elif action.option_strings:
                yield f"  - `{_usage(action)}`"


def _fields(schema: Schema, components: Schema) -> list[str]:
    if "$ref" in schema:
        return _fields(components[schema["$ref"].rpartition("/")[2]], components)
    if "items" in schema:
        return _fields(schema["items"], components)
    if "anyOf" in schema:
        return [name for choice in schema["anyOf"] for name in _fields(choice, components)]
    return list(schema.get("properties", ()))


def _body_fields(body: Schema, components: Schema) -> list[str]:
    schemas = [kind["schema"] for kind in body.get("content", {}).values()]
    return list(dict.fromkeys(name for schema in schemas for name in _fields(schema, components)))


def routes() -> Iterator[str]:
    from summaries.api.urls import api  # needs Django to be set up

    schema = api.get_openapi_schema()
    components = schema["components"]["schemas"]
    for path, operations in schema["paths"].items():
        route = re.sub(r"{\w+_id}", "ID", path.removeprefix(_API_ROOT)).replace("{username}", "USERNAME")
        for verb, operation in operations.items():
            successes = {code: body for code, body in operation["responses"].items() if int(code) < 300}
            takes = [field["name"] for field in operation["parameters"] if field["in"] == "query"]
            takes += _body_fields(operation.get("requestBody", {}), components)
            # The other verbs return the same fields or fewer, and the site's own API page lists them.
            gives = _body_fields(successes[200], components) if verb == "get" else []
            line = f"- **`{verb.upper()} {route}`**"
            if list(successes) != [200]:
                line += f" ({' or '.join(map(str, successes))})"
            if "description" in operation:
                line += f" {operation['description']}"
            if takes:
                line += f" Takes {_as_code(takes)}."
            if gives:
                line += f" Gives {_as_code(gives)}."
            yield line


def methods() -> Iterator[str]:
    for method in METHODS:
        yield f"- `{method.name}`: {method.description}"


def styles() -> Iterator[str]:
    for style in STYLES:
        yield f"- `{style.name}` ({style.words} words): {style.description}"


def formats() -> Iterator[str]:
    for file_format in FORMATS:
        yield f"- {file_format.label}: {_as_code(file_format.endings)}"


def refreshed(page: str) -> str:
    parts = {part.__name__: part for part in (commands, routes, methods, styles, formats)}
    return _PART.sub(lambda match: "\n".join([match[1], *parts[match[2]](), "", match[3]]), page)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # these leave the user's data folder alone
    django.setup()
    REFERENCE.write_text(refreshed(REFERENCE.read_text(encoding="utf-8")), encoding="utf-8")
