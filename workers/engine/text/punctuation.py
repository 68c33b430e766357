"""Clause marks, brackets and quotation marks, in English and Chinese."""

import re

OPENERS, CLOSERS = "“「『（(《【[", "”」』）)》】]"
# An ASCII mark needs a space or a wide character beside it, so "1,200" and "10:30" stay whole.
CLAUSE_MARK = re.compile(r"[，；：]|[,;:](?![!-~])|(?<![\x00-\x7f])[,;:]|\s(?:[-–]|--)(?=\s)|\s?—+")
_QUOTATION = re.compile(
    r"""„([^„“”]+)[“”]|“([^“”]+)”|(?<![A-Za-z\d])"([^"]+)"|«([^«»]+)»|»([^«»]+)«|[「『]([^」』]+)[」』]"""
    r"""|``([^`]+?)''|(?<![\w'])['‘](?=\w)((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’](?!\w)"""
)


def is_balanced(text: str) -> bool:
    """Whether every bracket and quotation mark is closed."""
    pairs = zip(OPENERS, CLOSERS, strict=True)
    is_quoting = text.count('"') % 2 or text.count("‘") > text.count("’")  # ’ is also an apostrophe
    return not is_quoting and all(text.count(left) == text.count(right) for left, right in pairs)


def quotations_in(text: str) -> list[str]:
    return ["".join(groups) for groups in _QUOTATION.findall(text)]
