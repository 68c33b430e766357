"""A cell's value in its number format. Stored, 15% is 0.15 and £1,200 is 1200."""

import re
from datetime import date, time, timedelta

from xlfmt import format_value

_LITERAL_OR_DATE = re.compile(
    r'"[^"]*"|\[[^\]]*\]|\\.|(?P<date>[dmy]++(?:(?:\\?[-/., ]|"[-/., ]+")++[dmy]++)*)', re.IGNORECASE
)
_DATE_PARTS = {"(?<!d)dd?(?!d)": "d", "m": "mmmm", "y": "yyyy"}
_LONGEST_FORMAT = 255  # as in Excel


def formatted(value: object, number_format: str) -> str:
    is_plain = number_format.lower() in ("general", "@", "") or len(number_format) > _LONGEST_FORMAT
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        value = value / timedelta(days=1)
    # Excel shortens a long number to fit its column, and shows nothing of these.
    plain = f"{value:.12g}" if isinstance(value, float) else str(value)
    if is_plain or (isinstance(value, str) and "@" not in number_format):
        return plain
    if isinstance(value, date | time):
        number_format = _LITERAL_OR_DATE.sub(_with_month_named, number_format)
    try:
        text = str(format_value(value, number_format)).strip()
    except (ArithmeticError, ValueError):  # too large for its format
        return plain
    # A format may show a loss by its colour alone.
    is_unsigned = re.search("[1-9]", text) and not re.search("(?<![Ee])-|[−(▼↓△]", text)
    return f"-{text}" if isinstance(value, int | float) and value < 0 and is_unsigned else text


def _with_month_named(found: re.Match[str]) -> str:
    """01/02 reads differently from country to country."""
    parts = [part for sign, part in _DATE_PARTS.items() if re.search(sign, (found["date"] or "").lower())]
    return " ".join(parts) if len(parts) > 1 and "mmmm" in parts else found[0]
