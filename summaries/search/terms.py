"""Text as search terms. Splitting it here makes both databases find the same things, in any locale."""

import unicodedata
from collections.abc import Iterator
from itertools import islice

import regex

from summaries.core.errors import InputError
from summaries.core.words import UNSPACED

MAX_QUERY_CHARACTERS = 200
MAX_QUERY_WORDS = 20
CHUNK_TERMS = 3_000  # keeps a chunk of the longest terms under PostgreSQL's 1 MB for one tsvector
_OVERLAP_TERMS = MAX_QUERY_CHARACTERS  # so that every phrase lies whole in some chunk
_TERM_CHARACTERS = 64
_SAMPLE_TERMS, _WINDOW_CHARACTERS = 5, 200

_UNSPACED = rf"{UNSPACED}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}"
_ACCENTS_AND_INVISIBLES = regex.compile(r"[\u0300-\u036f\ufe00-\ufe0f\p{Cf}]+")
# A character of an unspaced script is a term, so a word of any length is a phrase. Punctuation between two
# of them must keep them apart, and so becomes a term too.
_PAUSE = regex.compile(rf"(?<=[{_UNSPACED}])\p{{P}}[\p{{P}}\s]*+(?=[{_UNSPACED}])")
_TERM = regex.compile(rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]+|[{_UNSPACED}]", regex.VERSION1)


def terms_of(text: str) -> Iterator[str]:
    """Letters, digits and marks only, so no term can be query syntax."""
    folded = _ACCENTS_AND_INVISIBLES.sub("", unicodedata.normalize("NFKD", text).casefold())
    for match in _TERM.finditer(_PAUSE.sub(" ǀ ", unicodedata.normalize("NFC", folded))):
        yield match[0][:_TERM_CHARACTERS]


def chunks_of(text: str) -> Iterator[str]:
    terms = terms_of(text)
    overlap: list[str] = []
    while fresh := list(islice(terms, CHUNK_TERMS)):
        yield " ".join(overlap + fresh)
        overlap = fresh[-_OVERLAP_TERMS:]


def sampled_phrases(text: str, count: int) -> list[tuple[str, ...]]:
    """From evenly spaced places. A window's first term may be cut, so it is passed over."""
    windows = (text[(at := len(text) * step // count) : at + _WINDOW_CHARACTERS] for step in range(count))
    phrases = (tuple(islice(terms_of(window), 1, 1 + _SAMPLE_TERMS)) for window in windows)
    return list(dict.fromkeys(phrase for phrase in phrases if len(phrase) == _SAMPLE_TERMS))


def phrases_of(query: str) -> list[tuple[str, ...]]:
    """The terms of each word of a query: "COVID-19" and "水库" have two each."""
    if len(query) > MAX_QUERY_CHARACTERS:
        raise InputError(f"A search may have at most {MAX_QUERY_CHARACTERS} characters.")
    phrases = dict.fromkeys(filter(None, (tuple(terms_of(word)) for word in query.split())))
    if len(phrases) > MAX_QUERY_WORDS:
        raise InputError(f"A search may have at most {MAX_QUERY_WORDS} words.")
    return list(phrases)
