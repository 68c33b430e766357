"""From sentences to the tokens that the network reads, and from those that it writes back to a title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

from summaries.core.words import UNSPACED, count_words, with_stop
from workers.engine.preparing.corpus import Corpus, SourceSentence

COMMA, STOP = ",", "."
# Accents and vowel signs are not word characters to `re`.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e"
_LETTERS = rf"(?:[^\W_{UNSPACED}]|(?!\w)[{_MARKS}])+"
# "-$4.50", "15%" and "don't" stay whole, so that a copy cannot change a figure or lose a negation.
_TOKEN = re.compile(
    rf"[{UNSPACED},&]|(?:(?<![^\s(])[-−](?=[$£€¥\d]))?[$£€¥]?{_LETTERS}"
    rf"(?:(?:['’-]|(?<=\d)[.,/:](?=\d)){_LETTERS})*%?"
)
_SPARE_SPACE = re.compile(rf" (?=,(?: |$))|(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")
_PRONOUN_I = re.compile(r"(?<!\S)i(?![^ ',])")


class InputToken(NamedTuple):
    word: str  # in lower case
    spelling: str  # as it would be written in mid-sentence
    sentence: SourceSentence
    end: int  # in its sentence's text


@dataclass(frozen=True)
class Opening:
    """As much of the input as the network reads."""

    tokens: tuple[InputToken, ...]

    @classmethod
    def of(cls, corpus: Corpus, most_tokens: int) -> Self:
        return cls(tuple(islice(_tokens(corpus.sentences), most_tokens)))

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    def words_read(self, corpus: Corpus) -> int:
        last = self.tokens[-1]
        whole = sum(sentence.words for sentence in corpus.sentences[: last.sentence.index])
        return whole + count_words(last.sentence.text[: last.end])


def title_words(text: str) -> list[str]:
    return [_plain(found) for found in _TOKEN.findall(text)]


def as_title(spellings: Sequence[str], is_english: bool) -> str:
    text = _SPARE_SPACE.sub("", " ".join(spellings)).rstrip(COMMA)
    if is_english:
        text = _PRONOUN_I.sub("I", text)
    if spellings[0].islower():  # not "iPad"
        text = text[0].upper() + text[1:]
    return with_stop(text)


def _tokens(sentences: Sequence[SourceSentence]) -> Iterator[InputToken]:
    for sentence in sentences:
        for place, found in enumerate(_TOKEN.finditer(sentence.text)):
            word = _plain(found[0])
            yield InputToken(
                word, word if place == 0 and found[0].istitle() else found[0], sentence, found.end()
            )
        yield InputToken(STOP, STOP, sentence, len(sentence.text))


def _plain(token: str) -> str:
    return token.lower().replace("’", "'")
