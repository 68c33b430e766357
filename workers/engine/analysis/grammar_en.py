"""An English sentence as tagged tokens, and its main verb, found without a parser."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workers.engine.text.lang import en
from workers.engine.text.tagging import Tag, tagged

FINITE = (en.AUXILIARIES | en.MODALS) - {"do"}
RELATIVES = en.RELATIVES | {"whether", "if"}
DETERMINERS = en.ARTICLES | en.POSSESSIVES | {"this", "these", "some"}
CLAUSE_OPENERS = en.SUBORDINATORS | {"as", "but", "despite", "amid", "following"}


class TaggedToken(NamedTuple):
    text: str
    word: str  # lower-cased, without punctuation
    tag: Tag


def tokens_of(text: str) -> list[TaggedToken]:
    words = tagged(text, "en")
    tokens = []
    for piece in re.finditer(r"\S+", text):
        tags = [w.tag for w in words if piece.start() <= w.start < piece.end() and w.text != "s"]
        tag = tags[-1] if tags else Tag.OTHER
        tag = Tag.ADJECTIVE if len(tags) > 1 and tag is Tag.VERB else tag  # "Ireland-based"
        tokens.append(TaggedToken(piece[0], piece[0].strip("\"“”'‘’,;:.!?").lower(), tag))
    return tokens


def main_verb(tokens: Sequence[TaggedToken]) -> int | None:
    in_relative = False
    for at in range(1, len(tokens)):
        before, token = tokens[at - 1], tokens[at]
        after = tokens[at + 1].word if at + 1 < len(tokens) else ""
        if token.word in RELATIVES:
            in_relative = True
        elif token.word in FINITE or token.tag is Tag.VERB:
            is_modifier = token.word.endswith("ing") or before.word in DETERMINERS or after == "by"
            if before.tag in (Tag.PREPOSITION, Tag.VERB) and before.word not in RELATIVES:
                continue
            if token.word in FINITE or not (is_modifier or _finite_follows(tokens[at + 1 :])):
                if not in_relative:
                    return at
                in_relative = False
    return None


def _finite_follows(rest: Sequence[TaggedToken]) -> bool:
    """Whether a finite verb follows, so that this one is a participle: "Talks aimed at X have ended"."""
    if not rest or rest[0].tag is not Tag.PREPOSITION:
        return False
    breaks = RELATIVES | CLAUSE_OPENERS | {"and"}
    for token in rest:
        if token.word in FINITE or token.word in breaks or token.text.endswith(","):
            return token.word in FINITE
    return False
