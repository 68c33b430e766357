"""The words of a text with their places, and their parts of speech in English and Chinese."""

import re
import threading
import warnings
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from wordfreq import available_languages, top_n_list

from summaries.core.text.lang import zh
from summaries.core.words import UNSPACED, word_spans
from workers.engine.text import chinese
from workers.engine.text.terms import LETTERS, STOP_TERMS, stem


class Tag(StrEnum):
    NOUN = "noun"
    NAME = "name"
    VERB = "verb"
    ADJECTIVE = "adjective"
    NUMBER = "number"
    PREPOSITION = "preposition"
    OTHER = "other"


class Word(NamedTuple):
    text: str
    start: int
    end: int
    term: str  # stemmed or lower-cased
    tag: Tag
    is_stop: bool


_HAN = re.compile(f"(?![\u3040-\u30ff])[{UNSPACED}]")
_HIRAGANA = re.compile("[\u3040-\u309f]+")
_RUN = re.compile(rf"{_HIRAGANA.pattern}|[\u30a0-\u30ff]+|(?:{_HAN.pattern})+|{LETTERS}")
_LOADING = threading.Lock()
_COMMONEST = 100  # this many of a language's words stand in for a stop list
# By the tag's opening letters, longest first.
_PENN = {"NNP": Tag.NAME, "NN": Tag.NOUN, "VB": Tag.VERB, "MD": Tag.VERB, "JJ": Tag.ADJECTIVE}
_PENN |= {"CD": Tag.NUMBER, "IN": Tag.PREPOSITION, "TO": Tag.PREPOSITION}
_JIEBA = dict.fromkeys(("nr", "ns", "nt", "nz"), Tag.NAME)
_JIEBA |= dict.fromkeys(("vn", "an", "n", "j", "l"), Tag.NOUN)
_JIEBA |= {"v": Tag.VERB, "a": Tag.ADJECTIVE, "b": Tag.ADJECTIVE, "m": Tag.NUMBER, "p": Tag.PREPOSITION}


def words_of(text: str, language: str) -> list[Word]:
    """The words without tags, which is fast. Chinese is segmented even inside an English text."""
    words = []
    for start, piece in _pieces(text, language):
        term = stem(piece.lower())
        words.append(Word(piece, start, start + len(piece), term, Tag.OTHER, _is_stop(piece, term, language)))
    return words


def tagged(text: str, language: str) -> list[Word]:
    """Each word has its usual tag, whatever the context. Without a tagger, content words count as nouns."""
    words = words_of(text, language)
    penn = _english_tagger().find_tags([word.text for word in words]) if language == "en" else None
    return [
        word._replace(tag=_tag(word, language, penn[place][1] if penn else ""))
        for place, word in enumerate(words)
    ]


def is_common_word(word: str) -> bool:
    """Whether English has it in lower case, and not only as a name."""
    return word.lower() in _english_tagger().lexicon


def _pieces(text: str, language: str) -> Iterator[tuple[int, str]]:
    for start, end in word_spans(text, _RUN):
        run = text[start:end]
        for piece in chinese.segment(run) if _is_chinese(run, language) else [run]:
            yield start, piece
            start += len(piece)


def _is_chinese(word: str, language: str) -> bool:
    return language != "ja" and bool(_HAN.match(word))


def _is_stop(word: str, term: str, language: str) -> bool:
    if _is_chinese(word, language):
        return chinese.is_stop(word)
    if language in ("en", "zh", "ja"):  # their words in Latin letters are mostly English
        return term in STOP_TERMS or bool(_HIRAGANA.match(word))
    return word.casefold() in _commonest(language)


def _tag(word: Word, language: str, penn: str) -> Tag:
    if word.text.isdigit() or not word.text.strip(zh.NUMERALS):
        return Tag.NUMBER
    if _is_chinese(word.text, language) and (known := chinese.part_of_speech(word.text)):
        return _look_up(known, _JIEBA)
    if penn and not _HAN.match(word.text):
        is_acronym = len(word.text) > 1 and word.text.isupper() and penn == "NN"
        return Tag.NAME if is_acronym else _look_up(penn, _PENN)
    return Tag.OTHER if word.is_stop else Tag.NOUN


def _look_up(tag: str, table: dict[str, Tag]) -> Tag:
    return next((found for opening, found in table.items() if tag.startswith(opening)), Tag.OTHER)


@cache
def _commonest(language: str) -> frozenset[str]:
    is_listed = language in available_languages("small")
    return frozenset(top_n_list(language, _COMMONEST, "small") if is_listed else ())


@cache
def _english_tagger() -> Any:
    """The pattern tagger, whose lexicon ships inside TextBlob."""
    from textblob.en import parser

    # It leaves the lexicon's file open, and would show another thread a half-read lexicon.
    with _LOADING, warnings.catch_warnings(action="ignore", category=ResourceWarning):
        parser.find_tags(["load"])
    return parser
