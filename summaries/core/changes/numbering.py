"""Finds the numbers of clauses, and the references to them.

A figure that is taken for a clause's number would hide a change. So a number must look like one, stand where
one stands, and continue the count of its neighbours or be written just as they are.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from summaries.core.changes.vocabulary import month_names
from summaries.core.text.numbers import numbers_in
from summaries.core.words import is_finished

ClausePath = tuple[str, ...]  # "4.2(a)" is ("4", "2", "a")

_CLAUSE = (
    r"(?i:(?:sub-?)?(?:section|clause|paragraph)s?|articles?|artikels?|artículos?|cláusulas?|abschnitts?"
    r"|ziffern?|absatz|(?:art|sec|para|abs|ziff)\.)|§§?"
)
_ANNEX = r"(?i:schedule|exhibit|annex|appendix|anlage|anhang)"  # each is counted apart from the clauses
_DOTTED = r"\d{1,3}(?:\.\d{1,3}){0,5}"
_LETTERS = r"[ivx]{2,5}|[IVX]{2,6}|[a-zA-Z]"
_HAN = "[一二三四五六七八九十百零〇]{1,6}"
_BRACKETED = rf"\((?:\d{{1,2}}|{_LETTERS}|{_HAN})\)"
_NUMBER = re.compile(
    rf"(?:^|(?<=[.!?。；;:：] )|(?<=[.!?][\"”’)] )|(?<=[。；：]))(?:"
    rf"(?:(?P<annex>{_ANNEX})|{_CLAUSE}) ?(?P<named>{_DOTTED}|[IVX]{{1,6}}|(?<= )[A-Z])[.:]?(?=\s|$)"
    rf"|第 ?(?P<han>{_HAN}|\d{{1,3}}) ?(?P<part>[条條章节])"
    rf"|(?P<plain>{_DOTTED}|(?:{_LETTERS}|{_HAN})(?=[.)、]))(?P<mark>[.)、]?)(?![\d%]|[.,:/-]\w)"
    rf"(?:(?=\s|$)|(?<=[.)、])(?![a-zA-Z]\.)|(?<=\.\d)(?=[^\x00-\x7f]))"
    rf")|(?<![^\s。；：，])(?P<bracketed>{_BRACKETED})",
    re.MULTILINE,
)
_TARGET = rf"(?:(?:{_DOTTED}|[IVX]{{1,6}}|[A-Z])(?![\w%]|[.,]\d)|{_BRACKETED})(?:{_BRACKETED})*"
_REFERENCE = re.compile(
    rf"(?<!\w)(?:(?P<annex>{_ANNEX})s?|{_CLAUSE})\s*"
    rf"(?P<targets>{_TARGET}(?:(?:,? (?:and|or|to|through|und|oder|bis) |, | ?[-–] ?| (?=\()){_TARGET})*)"
    rf"|第 ?(?P<han>{_HAN}|{_DOTTED}) ?[条條]"
)
_ONE_TARGET = re.compile(_TARGET)
# "Section 5 of the Housing Act", "§ 5 BGB" and "《民法典》第五条" are not this document's.
_FOREIGN = re.compile(r" (?:of|de[rs]) (?!this|these|diese|the (?:Agreement|Contract))| [A-Z]\w*[A-Z]\b")
_GERMAN_MONTH = re.compile(rf" (?:{'|'.join(month_names('de'))})\b", re.IGNORECASE)  # "2. März" is a date
_STOP_AND_CAPITAL = re.compile(r"\. \W?[A-Z]")
_LONGEST_TITLE = 60  # characters
_ROMAN = {"i": 1, "v": 5, "x": 10}
_NEIGHBOURS = 3  # on each side, since a stray figure may stand between two clauses


class ClauseNumber(NamedTuple):
    start: int
    end: int
    path: ClausePath


class CrossReference(NamedTuple):
    start: int
    end: int
    path: ClausePath  # the clause that it names


class _Candidate(NamedTuple):
    start: int
    end: int
    style: str  # only numbers of one style count each other
    parts: ClausePath
    is_plain: bool  # whether its form and its place leave little doubt
    has_unit: bool = False  # "2.3 Second payment" is a clause only between 2.2 and the next


class Numbering:
    def __init__(self, text: str) -> None:
        mentions = [found for found in _REFERENCE.finditer(text) if not _is_heading(text, found)]
        mentioned = {at for found in mentions for at in range(*found.span())}
        candidates = [one for one in _candidates(text) if one.start not in mentioned]
        counted = _counted(candidates)
        styles = {one.style for one in counted}
        # A clause that was moved keeps its typed number, out of sequence.
        strays = {one for one in candidates if one.style in styles and _opens_clause(text, one)}
        self.numbers = list(_nested(sorted(counted | strays)))
        self.paths = {one.path[:depth] for one in self.numbers for depth in range(1, len(one.path) + 1)}
        self._starts = [number.start for number in self.numbers]
        self.references = [one for found in mentions for one in self._references(text, found)]

    def path_at(self, offset: int) -> ClausePath:
        index = bisect_right(self._starts, offset)
        return self.numbers[index - 1].path if index else ()

    def _references(self, text: str, found: re.Match[str]) -> Iterator[CrossReference]:
        if found["han"]:
            if not text.endswith(("》", "法"), 0, found.start()):
                yield CrossReference(*found.span("han"), _parts(found["han"]))
            return
        if _FOREIGN.match(text, found.end()):
            return
        around = self.path_at(found.start())
        for target in _ONE_TARGET.finditer(text, *found.span("targets")):
            path = (*_annex(found), *_parts(target[0]))
            if target[0].startswith("("):  # "paragraph (b)" is the nearest (b)
                nearest = (around[:depth] + path for depth in range(len(around), 0, -1))
                path = next((one for one in nearest if one in self.paths), path)
            around = path
            yield CrossReference(*target.span(), path)


def _is_heading(text: str, found: re.Match[str]) -> bool:
    """ "Section 4. Term" numbers a clause, where "Section 4 applies" refers to one."""
    if not _NUMBER.match(text, found.start()):
        return False
    if found["han"]:
        return _opens_line(text, found.start()) or text[found.end() : found.end() + 1].isspace()
    return not _goes_on(text, found.end()) and not text.startswith(",", found.end())


def _opens_clause(text: str, number: _Candidate) -> bool:
    """As "7. Notices" does, unless it ends a sentence that a page break has cut."""
    line_before = text[max(0, number.start - 2 * _LONGEST_TITLE) : number.start].rstrip().rpartition("\n")[2]
    is_cut = len(line_before) > _LONGEST_TITLE and not is_finished(line_before)
    return number.is_plain and not is_cut and bool(_STOP_AND_CAPITAL.match(text, number.end - 1))


def _opens_line(text: str, offset: int) -> bool:
    return offset == 0 or text[offset - 1] == "\n"


def _goes_on(text: str, offset: int) -> bool:
    return text[offset : offset + 3].lstrip(" ")[:1].islower()


def _annex(found: re.Match[str]) -> ClausePath:
    return (found["annex"].lower(),) if found["annex"] else ()


def _candidates(text: str) -> Iterator[_Candidate]:
    for found in _NUMBER.finditer(text):
        start, end = found.span()
        opens_line = _opens_line(text, start)
        written = found["named"] or found["han"] or found["plain"] or found["bracketed"]
        parts = _parts(written)
        if found["named"] or found["han"]:
            style = "".join(_annex(found)) or found["part"] or "named"
            yield _Candidate(start, end, "1.1" if len(parts) > 1 else style, parts, opens_line)
        elif found["bracketed"]:
            # "two (2) days" is a figure.
            before = text[max(0, start - 5) : start].rstrip(" ")
            if opens_line or not parts[0].isdigit() or before.endswith((*":;,.：；，。", " and", " or")):
                yield _Candidate(start, end, f"({_shape(written[1:-1])})", parts, opens_line)
        elif len(parts) > 1:
            has_unit = not found["mark"] and _has_unit(text, start, end)
            is_plain = opens_line and not has_unit and not _goes_on(text, end)
            yield _Candidate(start, end, "1.1", parts, is_plain, has_unit)
        elif not found["mark"]:
            if opens_line and not (_goes_on(text, end) or _has_unit(text, start, end)):
                yield _Candidate(start, end, "1", parts, False)
        elif not _GERMAN_MONTH.match(text, end):
            style = f"({_shape(written)})" if found["mark"] == ")" else f"{_shape(written)}."
            yield _Candidate(start, end, style, parts, opens_line)


def _shape(written: str) -> str:
    return "1" if written.isdigit() else "a" if written.islower() else "A" if written.isupper() else "一"


def _has_unit(text: str, start: int, end: int) -> bool:
    """As in "2.5 Million" or "3 days"."""
    opening = text[start : end + 24].partition("\n")[0]
    return any(number.start == 0 and number.end > end - start for number in numbers_in(opening))


def _parts(written: str) -> ClausePath:
    parts = re.findall(r"[^.()]+", written)
    if re.fullmatch("[IVX]+", written):
        return (str(_roman(written.lower())),)
    return tuple(_in_digits(part) for part in parts)


def _in_digits(part: str) -> str:
    if part.isdecimal():
        return str(int(part))
    found = [] if part.isascii() else numbers_in(f"{part}人")  # a lone numeral needs a measure word
    return str(int(found[0].bare)) if found else part.lower()


def _roman(letters: str) -> int:
    values = [_ROMAN[letter] for letter in letters]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )


def _values(part: str) -> set[int]:
    """ "i" is the first or the ninth."""
    if part.isdecimal():
        return {int(part)}
    as_roman = {_roman(part)} if set(part) <= _ROMAN.keys() else set()
    return as_roman | ({ord(part) - ord("a") + 1} if len(part) == 1 else set())


def _follows(first: ClausePath, second: ClausePath, step: int) -> bool:
    for depth, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            restarts = all(part in ("0", "1") for part in second[depth + 1 :])
            return restarts and any(0 < b - a <= step for a in _values(one) for b in _values(other))
    return second[len(first) :] == ("1",)


def _counted(candidates: list[_Candidate]) -> set[_Candidate]:
    by_style = defaultdict(list)
    for one in candidates:
        by_style[one.style].append(one)
    tops = {one.parts for one in candidates if len(one.parts) == 1 and one.style[0] != "("}
    first, led, leading = set(), set(), set()
    for alike in by_style.values():
        for index, one in enumerate(alike):
            is_letter = not one.parts[0].isdecimal()
            is_first = one.parts[-1] == "1" and (len(one.parts) == 1 or one.parts[:1] in tops)
            if one.is_plain and (is_first or (is_letter and one.style[0] == "(")):
                first.add(one)
            for later in alike[index + 1 : index + 1 + _NEIGHBOURS]:
                # Where numbers are typed, a deleted clause leaves a gap.
                if _follows(one.parts, later.parts, 2 if one.is_plain and later.is_plain else 1):
                    leading.add(one)
                    led.add(later)
                    break
    return first | (leading & led) | {one for one in leading | led if not one.has_unit}


def _nested(numbers: list[_Candidate]) -> Iterator[ClauseNumber]:
    annex: ClausePath = ()
    top: ClausePath = ()
    items: dict[str, str] = {}  # by style, from the outermost
    for one in numbers:
        if re.fullmatch(_ANNEX, one.style):
            annex, top, items = (one.style, *one.parts), (), {}
        elif one.style[0] not in "(aA" or (one.style == "A." and one.parts[0].isdecimal()):
            if annex[1:] and one.parts[0] != "1" and not top:  # it was only listed, and the clauses go on
                annex = ()
            top, items = one.parts, {}
        else:
            part, style = one.parts[0], one.style
            if set(part) <= _ROMAN.keys() and not (len(part) == 1 and items.get(style) == chr(ord(part) - 1)):
                style += "roman"
            styles = list(items)
            outer = styles[: styles.index(style)] if style in items else styles
            items = {name: items[name] for name in outer} | {style: part}
        yield ClauseNumber(one.start, one.end, (*annex, *top, *items.values()))
