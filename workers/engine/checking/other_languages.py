"""The rules that hold without English grammar or the entailment model. They can reject, but never vouch."""

import re
import unicodedata
from collections.abc import Iterator

from summaries.core.words import UNSPACED
from workers.engine.checking.claims import Claim
from workers.engine.text.lang.zh import negates
from workers.engine.text.tagging import words_of
from workers.engine.text.terms import terms_of

_LEAST_FOUND = 0.75  # of a sentence's content words
_STEM = 5  # letters that an inflected form is taken to share
_NUMERALS = "零〇一二两三四五六七八九十百千万亿萬億"
# With its sign and what follows it, since scales, units and decimal marks differ by language.
_FIGURE = re.compile(
    rf"((?:(?<!\w)[-−])?(?:[$£€¥] ?)?\d+(?:[.,' ]\d+)*[{_NUMERALS}]*|(?!一(?![{_NUMERALS}]))[{_NUMERALS}]+)"
    rf" ?([%‰$£€¥{UNSPACED}]|[^\W\d_{UNSPACED}]+)?"
)
_QUOTATION = re.compile(r'„([^„“”]+)[“”]|“([^“”]+)”|"([^"]+)"|«([^«»]+)»|»([^«»]+)«|[「『]([^」』]+)[」』]')
_CLAUSE_END = re.compile(r"[,;:.](?!\d)|[。!?]")
_NEGATION_WORDS = {
    "de": r"nicht|nichts|kein\w*|nie|niemals|niemand\w*|ohne|weder",
    "es": r"no|nunca|jamás|nadie|nada|ning[uú]n\w*|sin|ni|tampoco",
    "fr": r"ne|n(?=['’])|non|jamais|aucune?|rien|sans|ni",
    "it": r"non|mai|nessun\w*|niente|nulla|senza|né",
    "nl": r"niet|niets|geen|nooit|niemand|zonder",
    "pt": r"não|nunca|jamais|ninguém|nada|nenhum\w*|sem|nem",
    "ru": r"не|нет|ни|никогда|никто|ничего|без",
}
_NEGATIONS = {"zh": negates} | {
    language: re.compile(rf"\b(?:{words})\b").search for language, words in _NEGATION_WORDS.items()
}


def knows_negation(language: str) -> bool:
    return language in _NEGATIONS


def faults_in(claim: Claim, language: str) -> tuple[str, ...]:
    text, source = _normal(claim.text), _normal(" ".join(claim.evidence))
    rules = (_figures(text, source), _quotations(text, source), _negation(text, source, language))
    faults = [*(fault for rule in rules for fault in rule), *_overlap(text, source, language)]
    return tuple(dict.fromkeys(faults))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _figures(text: str, source: str) -> Iterator[str]:
    given = {match.groups() for match in _FIGURE.finditer(source)}
    for match in _FIGURE.finditer(text):
        if match.groups() not in given:
            yield f"The figure “{match[0].strip()}” is not in the source as written."


def _quotations(text: str, source: str) -> Iterator[str]:
    given = f" {' '.join(terms_of(source))} "
    for match in _QUOTATION.finditer(text):
        quoted = "".join(match.groups(""))
        if f" {' '.join(terms_of(quoted))} " not in given:
            yield f"The quotation “{quoted}” is not in the source."


def _negation(text: str, source: str, language: str) -> Iterator[str]:
    if not (is_negated := _NEGATIONS.get(language)):
        return
    given = [(_content(clause, language), bool(is_negated(clause))) for clause in _CLAUSE_END.split(source)]
    for clause in _CLAUSE_END.split(text):
        ours = _content(clause, language)
        used = [
            negated
            for theirs, negated in given
            if 2 * len(ours & theirs) >= max(min(len(ours), len(theirs)), 1)
        ]
        if is_negated(clause) and not any(used):
            yield "It adds a negation that the source does not have there."
        elif any(used) and not is_negated(clause):
            yield "It leaves out a negation of the source."


def _overlap(text: str, source: str, language: str) -> Iterator[str]:
    content = _content(text, language)
    # As parts of the text, so that compounds and other segmentations count.
    if not content or sum(word in source for word in content) < _LEAST_FOUND * len(content):
        yield "Too many of its words are not in the source."


def _content(text: str, language: str) -> set[str]:
    return {word.text[:_STEM] for word in words_of(text, language) if not word.is_stop}
