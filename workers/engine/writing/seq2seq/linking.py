"""Ties each sentence that the rewriter wrote to the sentences of its window that it came from."""

import re

from summaries.core.summary import SentenceKind, SummarySentence
from summaries.core.words import UNSPACED, WIDE_PUNCTUATION, ends_sentence
from workers.engine.extracting.selection.passages import Passage
from workers.engine.preparing.corpus import SourceSentence
from workers.engine.preparing.window import Window
from workers.engine.text.overlap import find_sources
from workers.engine.text.sentences import split_sentences
from workers.engine.text.terms import content_terms, terms_of
from workers.engine.text.tidy import close_up, without_connective

_LEAST_TERMS = 3
_LEAST_TRACED = 0.6  # share of content terms that its sources must hold, or the sentence is dropped
_RUN_ON = re.compile(r"\w+[)\"”]+(?= [\"“]?[A-Z])")
_LOWER_CASE_RUN_ON = re.compile(r"(\w+[)\"”]+) ([a-z])(?=(\w*(?: \w+){2}))")
_STRAY_STOP = re.compile(r"(?:,|(?<!\.)\.)\.$")
_SPACE_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED}{WIDE_PUNCTUATION}]) (?=[{UNSPACED}{WIDE_PUNCTUATION}])")


def link(written: str, window: Window, language: str = "en", cut_off: bool = False) -> list[Passage]:
    """The whole sentences of a hypothesis that have a source, each with its sources."""
    written = close_up(written)
    # Some tokenizers decode Chinese with a space after each character.
    written = _SPACE_IN_UNSPACED.sub("", written)
    if language == "en":
        written = _with_stops(written, window)
    texts = [_STRAY_STOP.sub(".", written[start:end]) for start, end in split_sentences(written, language)]
    whole = [text for text in (texts[:-1] if cut_off else texts) if ends_sentence(text)]
    passages = (_link_sentence(text, window, language == "en") for text in whole)
    return [passage for passage in passages if passage]


def tidied(sentence: SourceSentence) -> SummarySentence:
    """A source sentence without its citations, fillers and opening "However"."""
    text = without_connective(sentence.tidied)
    # A remark that was all fillers would be left as its speaker's name.
    if terms_of(text) in (terms_of(sentence.text), terms_of(sentence.speaker)) or not ends_sentence(text):
        return sentence.copied()
    return SummarySentence(text, SentenceKind.REWRITTEN, (sentence.source,))


def _with_stops(written: str, window: Window) -> str:
    """Restore the full stop that the model tends to omit after a closing bracket or quotation mark."""

    def mend(found: re.Match[str]) -> str:
        goes_on = re.compile(rf"{re.escape(found[0])} [\"“]?[A-Z]")
        return found[0] if goes_on.search(window.text) else f"{found[0]}."

    def mend_lower_case(found: re.Match[str]) -> str:
        end, initial, rest = found.groups()
        opens_a_sentence = any(
            sentence.tidied.startswith(initial.upper() + rest) for sentence in window.sentences
        )
        is_run_on = opens_a_sentence and found[0] + rest not in window.text
        return f"{end}. {initial.upper()}" if is_run_on else found[0]

    return _LOWER_CASE_RUN_ON.sub(mend_lower_case, _RUN_ON.sub(mend, written))


def _link_sentence(text: str, window: Window, is_english: bool) -> Passage | None:
    terms = terms_of(text)
    for sentence in window.sentences:
        if sentence.terms == tuple(terms):
            return Passage.of(tidied(sentence) if is_english else sentence.copied(), sentence)
    if len(terms) < _LEAST_TERMS:
        return None
    [found] = find_sources([text], [sentence.terms for sentence in window.sentences])
    sources = [window.sentences[index] for index in found]
    content = content_terms(terms)
    traced = content.intersection(term for source in sources for term in source.terms)
    if not content or len(traced) < _LEAST_TRACED * len(content):
        return None
    cited = tuple(sentence.source for sentence in sorted(sources))
    text = without_connective(text) if is_english else text
    return Passage.of(SummarySentence(text, SentenceKind.REWRITTEN, cited), sources[0])
