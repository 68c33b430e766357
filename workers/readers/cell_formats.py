"""A cell's value in its number format. Stored, 15% is 0.15 and £1,200 is 1200."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext

_PIECE = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([#0?][#0?,.]*|\.[#0?]+)|(.)')
_NOT_PLAIN = re.compile(r"General|@|E[+-]|[#?]/|\[[<>=]", re.IGNORECASE)


def formatted(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return _moment(value, re.sub(r'"[^"]*"|\[\$[^\]]*\]', "", number_format.lower()))
    if not isinstance(value, int | float):
        return str(value)
    sections = number_format.split(";")
    place = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    pieces = _PIECE.findall(sections[place])
    digits = [piece[3] for piece in pieces if piece[3]]
    if len(digits) > 1 or _NOT_PLAIN.search(sections[place]):
        plain = f"{value:.12g}" if isinstance(value, float) else str(value)
        return "".join([plain, *(piece[0] for piece in pieces if "General" in sections[place])])
    amount = Decimal(str(abs(value))) * (100 if any(piece[4] == "%" for piece in pieces) else 1)
    text = "".join(_number(amount, piece[3]) if piece[3] else "".join(piece) for piece in pieces).strip()
    # A format may show a loss by its colour alone.
    return f"-{text}" if value < 0 and text and not re.search(r"[-−(]", text) else text


def _number(amount: Decimal, pattern: str) -> str:
    bare = pattern.rstrip(",")
    amount /= 1000 ** (len(pattern) - len(bare))
    whole, _, fraction = bare.partition(".")
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{amount:{',' * (',' in whole)}.{len(fraction)}f}"
    before, _, after = text.partition(".")
    after = after.rstrip("0").ljust(fraction.count("0"), "0")
    before = "" if before == "0" and not {"0", "#"} & set(whole) and not after else before
    return before.zfill(whole.count("0")) + f".{after}" * bool(after)


def _moment(value: date | time | timedelta, pattern: str) -> str:
    """With the month's name, since 01/02 reads differently from country to country."""
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        whole = f"{minutes // 60}:{minutes % 60:02}" if "h" in pattern else str(minutes)
        return whole + f":{seconds:02}" * ("s" in pattern)
    clock = f"{value:%H:%M:%S}" if "s" in pattern else f"{value:%H:%M}"
    if isinstance(value, time):
        return clock
    parts = {
        "d": f"{value:%A}" if re.fullmatch("d{3,}", pattern) else str(value.day),
        "m": f"{value:%B}",
        "y": str(value.year),
    }
    day = " ".join(part for letter, part in parts.items() if letter in pattern) or value.isoformat()
    return f"{day} {clock}" if isinstance(value, datetime) and "h" in pattern else day
