"""Which word of the evidence each word of a claim was taken from."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from workers.engine.text.lang import en
from workers.engine.text.terms import terms_of

PRONOUNS = en.SUBJECT_PRONOUNS | en.DEMONSTRATIVES | {"who", "which"}
PREPOSITIONS = en.PREPOSITIONS | {"worth"}
FUNCTION_WORDS = PRONOUNS | PREPOSITIONS | en.ARTICLES | en.POSSESSIVES | en.COORDINATORS | en.AUXILIARIES
FUNCTION_WORDS |= frozenset("him them s be been being any yet even ever also still".split())

_CONTRACTION = re.compile(r"\b(?:(can)not|(\w+?) ?n['’] ?t)\b", re.IGNORECASE)
_FULL_FORMS = {"ca": "can", "wo": "will", "sha": "shall"}
_WORD = re.compile(r"[^\W_]+")
_BREAK = re.compile(r"[,;:]\s|[()—]|\s(?:[–]|--)\s")
_CLAUSE_OPENERS = en.SUBORDINATORS | {"but", "which", "who"}


class ClauseWord(NamedTuple):
    text: str
    lower: str
    term: str
    sentence: int
    clause: int  # counted through all the sentences
    is_first: bool

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper() and self.lower not in FUNCTION_WORDS


class Match(NamedTuple):
    """Words that stand in the same order in the claim and in one source sentence."""

    claim: int
    source: int
    size: int


class Alignment:
    def __init__(self, claim: str, evidence: Sequence[str]) -> None:
        self.claim_text, self.evidence = claim, evidence
        self.claim, self.source = clause_words([claim]), clause_words(evidence)
        self.source_terms = {word.term for word in self.source}
        self.runs = _tile(self.claim, self.source)
        self.origins = {run.claim + i: run.source + i for run in self.runs for i in range(run.size)}


def clause_words(sentences: Sequence[str]) -> list[ClauseWord]:
    words, clause = [], 0
    for number, sentence in enumerate(sentences):
        text, end = _CONTRACTION.sub(_spell_out, sentence), 0
        for match in _WORD.finditer(text):
            lower = match[0].lower()
            clause += bool(not end or lower in _CLAUSE_OPENERS or _BREAK.search(text, end, match.start()))
            words.append(ClauseWord(match[0], lower, "".join(terms_of(lower)), number, clause, not end))
            end = match.end()
    return words


def _spell_out(contraction: re.Match[str]) -> str:
    verb = contraction[1] or contraction[2]
    return f"{_FULL_FORMS.get(verb.lower(), verb)} not"


def _tile(claim: list[ClauseWord], source: list[ClauseWord]) -> list[Match]:
    """Cover the claim with runs of the source, longest first."""
    places = defaultdict(list)
    for place, word in enumerate(source):
        places[word.term].append(place)
    sizes: dict[tuple[int, int], int] = {}
    for i in reversed(range(len(claim))):
        for j in places[claim[i].term]:
            goes_on = j + 1 < len(source) and not source[j + 1].is_first
            sizes[i, j] = 1 + (sizes.get((i + 1, j + 1), 0) if goes_on else 0)
    by_size = defaultdict(list)
    for start, size in sizes.items():
        by_size[size].append(start)
    runs, free = [], [True] * len(claim)
    for size in range(max(by_size, default=0), 0, -1):
        for i, j in sorted(by_size[size]):
            if free[i] and free[i + size - 1]:
                runs.append(Match(i, j, size))
                free[i : i + size] = [False] * size
            elif free[i]:
                by_size[free.index(False, i) - i].append((i, j))
    return sorted(runs)
