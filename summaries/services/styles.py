"""Users' own styles."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from summaries import selectors
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.core.styles import BY_NAME, parse_headings
from summaries.models import OwnStyle

MAX_NAME_CHARACTERS = 60
MAX_STYLES = 50


def save(style: OwnStyle, name: str, lines: str) -> OwnStyle:
    """Makes or changes it. Summaries that were written in it stay as they are."""
    style.name, style.headings = " ".join(name.split()), parse_headings(lines)
    others = selectors.own_styles(style.owner).exclude(pk=style.pk)
    taken = InputError(f"There is a style named “{style.name}” already.")
    if not 0 < len(style.name) <= MAX_NAME_CHARACTERS:
        raise InputError(f"A style needs a name of at most {MAX_NAME_CHARACTERS} characters.")
    if style.name.casefold() in {*BY_NAME, *(one.name.casefold() for one in others)}:
        raise taken
    if len(others) >= MAX_STYLES:
        raise InputError(f"You may have {MAX_STYLES} styles. Delete one first.")
    try:
        with transaction.atomic():
            style.save()
    except IntegrityError:
        raise taken from None
    return style


def with_style(owner: User, options: Options, name: str) -> Options:
    own = None if name in BY_NAME else selectors.own_styles(owner).filter(name=name).first()
    return replace(options, style=name, headings=own.headings if own else ())
