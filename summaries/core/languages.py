"""The languages that summaries are written and checked in, by their ISO 639-1 codes."""

import re
from itertools import pairwise

from babel import Locale

from summaries.core.errors import InputError

# Those in which the default writer was measured. docs/benchmarks.md has the figures.
WRITTEN = ("en", "de", "es", "fr", "it", "pt", "zh")
# Those in which the check was measured, so that a sentence can earn its mark.
CHECKED = frozenset({"en", "de", "es", "fr", "it", "pt", "zh"})

_NAMES = {code: name for code, name in Locale("en").languages.items() if len(code) == 2}
_INTO = {"in", "into", "to", "auf", "ins", "en", "al", "em", "para"}
_LONGEST_REQUEST = 6  # words. A longer one that names a language is about something else


def language_name(code: str) -> str:
    return _NAMES.get(code, f"Language: {code}")


def checked_code(given: str) -> str:
    """In lower case. It may be empty, for no choice."""
    code = given.strip().lower()
    if code and code not in _NAMES:
        raise InputError(
            f"“{given[:40]}” is no language code. Give two letters of ISO 639-1, such as en or de."
        )
    return code


def language_asked_for(instruction: str) -> str:
    """The code of the language in a short request such as "in German" or "auf Deutsch, bitte"."""
    words = re.findall(r"\w+", instruction.casefold())
    for before, word in pairwise(words if len(words) <= _LONGEST_REQUEST else ()):
        names = (Locale(own).languages for own in WRITTEN)
        if before in _INTO and (
            codes := [code for own in names for code in _NAMES if own.get(code, "").casefold() == word]
        ):
            return codes[0]
    return ""
