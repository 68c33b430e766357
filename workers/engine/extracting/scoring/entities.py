"""What a sentence is about, and in which grammatical role, guessed from word order with no parser."""

from collections.abc import Sequence
from enum import IntEnum

from workers.engine.text.tagging import Tag, Word


class Role(IntEnum):
    """The values are the weights of Guinaudeau and Strube (2013)."""

    OTHER = 1
    OBJECT = 2
    SUBJECT = 3


def entities(words: Sequence[Word]) -> dict[str, Role]:
    """Each noun's strongest role: subject before the first verb, object after one, other after a preposition.

    Where there are no tags, as in most languages, every content word is an entity with no role.
    """
    if all(word.tag in (Tag.OTHER, Tag.NUMBER) for word in words):
        return {word.term: Role.OTHER for word in words if not word.is_stop}
    found: dict[str, Role] = {}
    role = Role.SUBJECT
    verb_seen = after_noun = False
    for word in words:
        is_noun = word.tag in (Tag.NOUN, Tag.NAME)
        if word.tag is Tag.VERB:
            role, verb_seen = Role.OBJECT, True
        elif word.tag is Tag.PREPOSITION:
            role = Role.OTHER
        elif after_noun and not is_noun and not verb_seen:
            role = Role.SUBJECT  # an opening phrase such as "In March" has ended
        elif is_noun and not word.is_stop:
            found[word.term] = max(role, found.get(word.term, Role.OTHER))
        after_noun = is_noun
    return found
