"""Cut text that never reaches a full stop into pieces that a summary can use."""

import re
from collections.abc import Iterator

from summaries.core.text.lang import en, words
from summaries.core.words import UNSPACED, ends_sentence, word_spans
from workers.engine.text.punctuation import CLAUSE_MARK

# Patents and contracts have real sentences of 200 words, and those stay whole.
_MAX_SENTENCE_WORDS = 250
_MAX_RUN_WORDS = 70
_MIN_PIECE_WORDS = 10
_MAX_PIECE_WORDS = 36

# Unlike a counted word, a token keeps its punctuation and has a greatest length.
_TOKEN = re.compile(rf"[{UNSPACED}][^\w\s“「（《]{{0,4}}|[^\s{UNSPACED}]{{1,200}}")
_OPENERS = words("but so however then meanwhile also okay i we he she they")
_WEAK_OPENERS = en.ARTICLES | en.SUBORDINATORS | words("and it this there")
_NEVER_LAST = _OPENERS | _WEAK_OPENERS | en.PREPOSITIONS | en.AUXILIARIES | words("or that")


def cut_long_run(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    run = text[start:end]
    tokens = list(word_spans(run, _TOKEN)) if len(run) > _MAX_RUN_WORDS else []
    is_sentence = ends_sentence(run) and (CLAUSE_MARK.search(run) or "、" in run)
    if len(tokens) <= (_MAX_SENTENCE_WORDS if is_sentence else _MAX_RUN_WORDS):
        yield start, end
        return
    first = 0
    while len(tokens) - first > _MAX_PIECE_WORDS:
        latest = min(first + _MAX_PIECE_WORDS, len(tokens) - _MIN_PIECE_WORDS)
        cut = max(
            range(first + _MIN_PIECE_WORDS, latest + 1),
            key=lambda index: (_strength(run, tokens[index - 1], tokens[index]), index),
        )
        yield start + tokens[first][0], start + tokens[cut - 1][1]
        first = cut
    yield start + tokens[first][0], end


def _strength(run: str, left: tuple[int, int], right: tuple[int, int]) -> int:
    """How likely it is that a clause ends between two tokens."""
    before, after = run[slice(*left)].lower(), run[slice(*right)].lower()
    if before[-1] in ".!?;:；：":
        return 6
    if before[-1] in ",，、—":
        return 5
    if before in _NEVER_LAST or before[-1].isdigit() or left[1] == right[0]:
        return 0
    if after in _OPENERS:
        return 4
    return 3 if after in _WEAK_OPENERS else 1
