"""Sentences as (word, part of speech) pairs.

The shared tagger gives a word one tag wherever it stands, and such a pair would say no more than the word.
Here its neighbours can change the tag. TextBlob's own context rules are slow, and make "the run was" an
adjective.
"""

from collections.abc import Iterator

from summaries.core.text import lang
from summaries.core.text.lang import en
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.tagging import Tag, Word, tagged

_DETERMINERS = (en.ARTICLES | en.POSSESSIVES) - {"her"}  # "saw her leave"
_BEFORE_NOUN = _DETERMINERS | {"的"}
_BEFORE_VERB = en.MODALS | lang.words("we they he she who 正在 已经 必须 应该 可以 能够 不断 进一步")


def key_of(word: Word, has_tags: bool) -> str:
    return f"{word.term}/{word.tag}" if has_tags else word.term


def sentences_of(corpus: Corpus) -> Iterator[list[Word]]:
    """The words of each sentence, without its speaker's name."""
    for sentence in corpus.sentences:
        yield tagged_in_context(sentence.said, sentence.language)


def tagged_in_context(text: str, language: str) -> list[Word]:
    words = tagged(text, language)
    if language not in ("en", "zh"):
        return words

    def is_joined(place: int) -> bool:
        """Whether no punctuation parts this word from the one before it."""
        return 0 < place < len(words) and not text[words[place - 1].end : words[place].start].strip()

    for place, word in enumerate(words):
        if word.tag in (Tag.NOUN, Tag.VERB) and not word.is_stop and is_joined(place):
            after = words[place + 1].text.lower() if is_joined(place + 1) else ""
            words[place] = word._replace(tag=_tag_between(words[place - 1].text.lower(), word, after))
    return words


def _tag_between(before: str, word: Word, after: str) -> Tag:
    if before in _BEFORE_VERB or (before == "to" and after in _DETERMINERS):
        return Tag.VERB
    if before in _BEFORE_NOUN and word.tag is Tag.VERB:
        return Tag.ADJECTIVE if word.text.endswith("ed") else Tag.NOUN
    return word.tag
