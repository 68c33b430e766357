"""The check for other languages: rules only, with no entailment model. It can reject but not confirm."""

import re
import unicodedata
from collections.abc import Iterator

from summaries.core.text.lang.zh import NUMERALS
from summaries.core.text.qualifiers import may_be_negated
from summaries.core.words import UNSPACED
from workers.engine.checking.claims import Claim
from workers.engine.checking.rules import quotation_faults
from workers.engine.text.tagging import words_of

_LEAST_FOUND = 0.75  # of a sentence's content words
_STEM = 5  # crude stemming: words are compared by this many first letters
# A number with its sign and the word after it, matched as written, since formats differ by language.
_FIGURE = re.compile(
    rf"((?:(?<!\w)[-−])?(?:[$£€¥] ?)?\d+(?:[.,' ]\d+)*[{NUMERALS}]*|(?!一(?![{NUMERALS}]))[{NUMERALS}]+)"
    rf" ?([%‰$£€¥{UNSPACED}]|[^\W\d_{UNSPACED}]+)?"
)
_CLAUSE_END = re.compile(r"[,;:.](?!\d)|[。!?]")


def faults_in(claim: Claim, language: str) -> tuple[str, ...]:
    text, source = _normal(claim.text), _normal(" ".join(claim.evidence))
    rules = (_figures(text, source), quotation_faults(text, source), _negation(text, source, language))
    faults = [*(fault for rule in rules for fault in rule), *_overlap(text, source, language)]
    return tuple(dict.fromkeys(faults))


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _figures(text: str, source: str) -> Iterator[str]:
    given = {match.groups() for match in _FIGURE.finditer(source)}
    for match in _FIGURE.finditer(text):
        if match.groups() not in given:
            yield f"The figure “{match[0].strip()}” is not in the source as written."


def _negation(text: str, source: str, language: str) -> Iterator[str]:
    given = [
        (_content(clause, language), may_be_negated(clause, language)) for clause in _CLAUSE_END.split(source)
    ]
    for clause in _CLAUSE_END.split(text):
        ours = _content(clause, language)
        used = [
            negated
            for theirs, negated in given
            if 2 * len(ours & theirs) >= max(min(len(ours), len(theirs)), 1)
        ]
        if may_be_negated(clause, language) and not any(used):
            yield "It adds a negation that the source does not have there."
        elif any(used) and not may_be_negated(clause, language):
            yield "It leaves out a negation of the source."


def _overlap(text: str, source: str, language: str) -> Iterator[str]:
    content = _content(text, language)
    # Match substrings, so that compounds and differently segmented words count.
    if not content or sum(word in source for word in content) < _LEAST_FOUND * len(content):
        yield "Too many of its words are not in the source."


def _content(text: str, language: str) -> set[str]:
    return {word.text[:_STEM] for word in words_of(text, language) if not word.is_stop}
