"""Titles from an English sentence: its subject and main verb, then as much of the rest as fits.

There is no parser, so the rules are cautious. They only delete, apart from naming a speaker after a dash.
"""

import re
from collections.abc import Iterator, Sequence

from workers.engine.analysis.asides_en import main_clause
from workers.engine.analysis.grammar_en import (
    CLAUSE_OPENERS,
    DETERMINERS,
    FINITE,
    RELATIVES,
    TaggedToken,
    main_verb,
    tokens_of,
)
from workers.engine.text.punctuation import is_balanced
from workers.engine.text.tagging import Tag
from workers.engine.text.tidy import capitalised

_FIGURE = re.compile(
    r"\d|^(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|"
    r"seven|eigh|nine)ty\S*|dozen|hundred|thousand|\w+illion|half|third|quarter|fifth|tenth|few|little)$"
)
_UNIT = re.compile(
    r"\w*(?:met(?:re|er)|gram|lit(?:re|er))|mile|yard|foot|inch|ton(?:ne)?|pound|dollar|euro|cent|penny|degree|"
    r"point|second|minute|hour|day|week|month|year|decade|century|acre|hectare|barrel|share|head"
)
_WHOLE_FIGURE = re.compile(r"[$£€¥]|%$|^(?:19|20)\d\d$")
_PHRASE_OPENERS = frozenset("in on at by for from with over during against under across through".split())
_LOOSE_ENDS = (
    FINITE | DETERMINERS | RELATIVES | {"said", "says", "way", "number", "part", "role", "day", "time"}
)
_LOOSE_ENDS |= {"rise", "fall", "increase", "drop"}  # incomplete without "in ..."
# Verbs that need their prepositional phrase: "left the town in ruins" cannot be cut to "left the town".
_NEED_A_PHRASE = re.compile(
    r"(?:le(?:ft|aves?)|puts?|ke(?:pt|eps?)|accus\w+|prevent\w*|stop\w*|bans?|bann\w+|turn\w*)"
)
_TRIMMED_SUBJECT_COST = 2.0
_LEAST_WORDS = 4


def english_titles(sentence: str) -> Iterator[tuple[str, float]]:
    """Candidate titles, each with a penalty for its cuts, measured in words."""
    text, speaker = main_clause(sentence)
    tokens = tokens_of(text)
    verb = main_verb(tokens)
    if verb is None or tokens[0].word in RELATIVES | CLAUSE_OPENERS:
        return
    for subject, subject_cost in _subjects(tokens[:verb]):
        for end in range(verb + 1, len(tokens) + 1):
            cost = _cost_of_ending(tokens, end)
            if cost is not None and not (end < len(tokens) and _is_unfinished(tokens[verb:end])):
                title = _telegraphic([*subject, *tokens[verb:end]], len(subject))
                if len(title.split()) >= _LEAST_WORDS and is_balanced(title):
                    yield f"{title} – {speaker}" if speaker else title, subject_cost + cost


def _subjects(subject: Sequence[TaggedToken]) -> Iterator[tuple[Sequence[TaggedToken], float]]:
    yield subject, 0.0
    for at in range(1, len(subject)):
        opens = (
            subject[at].word in _PHRASE_OPENERS or subject[at].word == "who" or subject[at].tag is Tag.VERB
        )
        last = subject[at - 1]
        if opens and _may_end_on(last) and last.text[-1].isalpha() and not _FIGURE.search(last.word):
            yield subject[:at], _TRIMMED_SUBJECT_COST


def _cost_of_ending(tokens: Sequence[TaggedToken], end: int) -> float | None:
    """The penalty for ending the title before `tokens[end]`, or None if it cannot end there."""
    if end == len(tokens):
        return 0.0
    last, following = tokens[end - 1], tokens[end]
    kept = {token.word for token in tokens[:end]}
    if _FIGURE.search(last.word) and not _WHOLE_FIGURE.search(last.word):
        return None
    if last.text.endswith((",", ";", ":")) or following.text in ("-", "–", "--"):
        goes_on = any(
            token.text.endswith(",") or token.word in ("and", "or") for token in tokens[end : end + 3]
        )
        is_list = last.text.endswith(",") and (last.tag is following.tag or goes_on)
        return None if is_list or last.tag is Tag.PREPOSITION or last.word in _LOOSE_ENDS else 0.0
    if following.word in CLAUSE_OPENERS - {"as"} and last.tag is Tag.VERB and last.word.endswith("ed"):
        return 0.5
    if not _may_end_on(last):
        return None
    if following.word in CLAUSE_OPENERS:
        return 1.5 if following.word == "as" else 0.0
    if following.word in _PHRASE_OPENERS:
        return None if any(map(_NEED_A_PHRASE.fullmatch, kept)) else 1.0
    after = tokens[min(end + 1, len(tokens) - 1)]
    if following.word in ("and", "to") and after.tag is Tag.VERB and kept.isdisjoint({"between", "both"}):
        return 0.5 if following.word == "and" else 3.0
    return 2.5 if following.word in ("which", "who", "where") else None


def _is_unfinished(predicate: Sequence[TaggedToken]) -> bool:
    """Whether it opens a clause, as "shows that the pilot" does, and stops before that clause's verb."""
    openers = RELATIVES | {"because", "but", "while", "said", "says", "say", "told"}
    for token in reversed(predicate):
        if token.word in openers or (token.tag is Tag.VERB and not token.word.endswith("ing")):
            return token.word in openers
    return False


def _may_end_on(token: TaggedToken) -> bool:
    is_thing = token.tag in (Tag.NOUN, Tag.NAME) or bool(_WHOLE_FIGURE.search(token.word))
    return is_thing and token.word not in _LOOSE_ENDS and not token.text.endswith(("'s", "’s"))


def _telegraphic(tokens: Sequence[TaggedToken], verb: int) -> str:
    """Without articles, and without the "has" of "has closed the bridge"."""
    words = ["", *(token.word for token in tokens), ""]
    kept = []
    for at, token in enumerate(tokens):
        # "£5m a year", "a third" and "by a metre" need their article.
        is_rate = any(map(_FIGURE.search, words[max(0, at - 1) : at + 3])) or bool(
            _UNIT.fullmatch(words[at + 2])
        )
        is_article = token.text in ("the", "a", "an") or (at == 0 and token.text in ("The", "A", "An"))
        # Without an object, "Man sued" would read as a passive.
        has_object = words[min(at + 3, len(words) - 1)] in DETERMINERS
        is_perfect = (
            at == verb and token.word in ("has", "have") and words[at + 2].endswith("ed") and has_object
        )
        if not (is_perfect or (is_article and (token.word == "the" or not is_rate))):
            kept.append(token.text)
    return capitalised(" ".join(kept).rstrip(",;:"))
