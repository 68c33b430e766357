"""A sheet's row as its filled cells, and what they say of it: whether it holds labels or figures."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from summaries.core.words import count_words, ends_sentence
from workers.engine.text.boxes import ANY_BOX
from workers.engine.text.tables import FIGURE, YEAR

DATE = re.compile(r"\d{4}-\d\d(?:-\d\d)?(?:[T ].{,30})?|\d\d?([/.-])\d\d?\1\d{2,4}(?: .{,30})?")
NO_VALUE = re.compile(r"[-–—?.*/ ]*|#.{,8}[!?]|#?n/?[am]|n\.[am]\.|nil|none|tb[acd]|pending|unknown", re.I)
_UNIT_OR_BAND = re.compile(r"\W*(?:[A-Z]{3}\W*)?000s?\W*|\d{1,3} ?[-–] ?\d{1,3}|[<>] ?\d+|\d+ ?\+")
# Where neither shape nor style tells a header from a row of words, only its words can.
_COLUMN_NAME = re.compile(
    r"(?:\w+ )?(?:name|item|type|category|description|status|owner|role|date|city|country|region|location"
    r"|department|contact|phone|email|amount|cost|price|value|total|budget|quantity|qty|count|hour|note"
    r"|comment)s?(?: \(.*\))?",
    re.IGNORECASE,
)
MEASURE = (
    r"(?:%|per ?cent|[kmc]?[gml]|[kmg]wh?|lbs?|ha"
    r"|(?:ton|tonne|kilo|mile|acre|(?:kilo)?(?:gram|met(?:re|er))|lit(?:re|er)|hour|minute|second|day|week"
    r"|month|year|unit|dollar|euro|pound)s?)"
)
PERIOD = re.compile(
    r"\b(?:(?:19|20)\d\d|FY ?\d+|[QH][1-4]|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)\b",
    re.IGNORECASE,
)
# What a column of figures is called: a unit or a quantity.
_QUANTITY = re.compile(
    rf"{MEASURE}|age|pay|salary|score|rate|weight|revenue|profit|stock|actual",
    re.IGNORECASE,
)
# What is written where a figure is missing.
_STATE = re.compile(
    r"closed|shut|absent|sick|ill|off|away|missing|cancell?ed|withdrawn|exempt|free|vacant|sold(?: out)?"
    r"|dn[fs]|(?:no|not|on|awaiting)(?: [a-z ]+)?",
    re.IGNORECASE,
)
_LONGEST_LABEL = 12  # words


def is_figure(text: str) -> bool:
    """An amount, which could not head a column as a year, a date, "£000" or "0–30" can."""
    return bool(
        len(text) <= 60
        and FIGURE.fullmatch(text)
        and not (YEAR.fullmatch(text) or DATE.fullmatch(text) or _UNIT_OR_BAND.fullmatch(text))
    )


def names_column(text: str) -> bool:
    return bool(_COLUMN_NAME.fullmatch(text[:60]))


def names_figures(text: str) -> bool:
    return names_column(text) or bool(_QUANTITY.fullmatch(text[:60]))


def replaces_figure(text: str) -> bool:
    return bool(NO_VALUE.fullmatch(text) or _STATE.fullmatch(text[:60]))


@dataclass
class Line:
    number: int
    cells: dict[int, str]  # by column, from left to right
    spans: tuple[tuple[int, int], ...] = ()  # the first and last column of each merged cell
    is_bold: bool = False

    @property
    def first(self) -> int:
        return next(iter(self.cells))

    @cached_property
    def figures(self) -> set[int]:
        return {at for at, text in self.cells.items() if is_figure(text)}

    @cached_property
    def could_head(self) -> bool:
        return not self.figures and not any(
            (count_words(text) > _LONGEST_LABEL and not ends_sentence(text, "?？"))
            or (ends_sentence(text, ".!。") and count_words(text) > 2)
            or ANY_BOX.search(text)
            for text in self.cells.values()
        )

    @property
    def names_columns(self) -> bool:
        names = [text for text in self.cells.values() if names_column(text)]
        return 2 * len(names) > len(self.cells) or (
            len(self.cells) == 2 and self.cells[max(self.cells)] in names
        )

    @property
    def has_stray_years(self) -> bool:
        """Years that head columns follow one another. 1950 beside 2000 is more likely an amount."""
        years = sorted({int(text[:4]) for text in self.cells.values() if YEAR.fullmatch(text)})
        return len(years) == 1 or any(later - year > 1 for year, later in pairwise(years))
