"""The words for numbers and months in any language, from the Unicode locale data."""

from datetime import date
from functools import cache

from icu4py.messageformat import MessageFormat

_NUMBERS = (*range(2, 101), 1_000, 1_000_000)  # in many languages, "one" is also the article


@cache
def number_words(language: str) -> frozenset[str]:
    spelling = MessageFormat("{number, spellout}", language)
    spelled = (spelling.format({"number": number}) for number in _NUMBERS)
    return frozenset(words.split()[-1].replace("\N{SOFT HYPHEN}", "").casefold() for words in spelled)


@cache
def month_names(language: str) -> frozenset[str]:
    naming = MessageFormat("{day, date, ::MMMM}", language)
    return frozenset(naming.format({"day": date(2000, month, 15)}).casefold() for month in range(1, 13))
