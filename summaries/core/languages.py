"""The languages that summaries are written and checked in, by their ISO 639-1 codes."""

import re

from babel import Locale

from summaries.core.errors import InputError

# Those in which the default writer was measured. docs/benchmarks.md has the figures.
WRITTEN = ("en", "de", "es", "fr", "it", "pt", "zh")
# Those in which the check was measured, so that a sentence can earn its mark.
CHECKED = frozenset({"en", "de", "es", "fr", "it", "pt", "zh"})

_NAMES = {code: name for code, name in Locale("en").languages.items() if len(code) == 2}
# The name must end its clause, or "sales to German buyers" would ask for German.
_INTO = re.compile(r"\b(?:in|into|to|auf|ins|en|al|em|para) (\w+)(?= ?(?:[.,;!?]|please|bitte|$))")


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
    """The code of the language in a request such as "in German" or "auf Deutsch, bitte"."""
    for word in _INTO.findall(instruction.casefold()):
        for names in (Locale(own).languages for own in WRITTEN):
            if codes := [code for code in _NAMES if names.get(code, "").casefold() == word]:
                return codes[0]
    return ""
