"""A "not", "denied", "alleged" or "if" stays with the words it governs. No "not" or "will" is added."""

from collections.abc import Iterator

from workers.engine.checking.alignment import FUNCTION_WORDS, PREPOSITIONS, Alignment, ClauseWord
from workers.engine.text.lang import en

_DENIALS = en.NEGATIONS | en.DENIALS | en.PRIVATIVES | {"declined"}
_DOUBTS = en.ALLEGATIONS | en.HEDGES
_CONDITIONS = en.CONDITIONS | {"whether"}
_HOPES = frozenset("should could expected likely hope hopes hoped proposed".split())
# Each kind of qualifier, with the words that may replace it in a claim.
_KINDS = (
    (_DENIALS, _DENIALS.union("yet rejected dismissed lack lacks".split())),
    (
        _DOUBTS,
        _DOUBTS.union("could charged charges claim claims claimed allegations believed suspicion".split()),
    ),
    (_CONDITIONS, _CONDITIONS),
)


def faults(alignment: Alignment) -> Iterator[str]:
    yield from _dropped(alignment)
    yield from _added(alignment)
    yield from _made_certain(alignment)


def _dropped(alignment: Alignment) -> Iterator[str]:
    source, claim = alignment.source, alignment.claim
    uses = {origin: place for place, origin in alignment.origins.items()}
    for qualifiers, stand_ins in _KINDS:
        spare = sum(word.lower in stand_ins for word in claim)
        governing = [
            at for at in _places(source, qualifiers) if any(place in uses for place in _governed(source, at))
        ]
        # Each qualifier in the claim covers one in the source, copied ones first: "did not deny" needs two.
        for at in sorted(governing, key=lambda at: at not in uses)[spare:]:
            if qualifiers is _DENIALS or not spare:
                yield f"It leaves out the source's “{source[at].lower}”."


def _added(alignment: Alignment) -> Iterator[str]:
    source, claim = alignment.source, alignment.claim
    denied = {word.clause for word in source if word.lower in _KINDS[0][1]}
    for at in _places(claim, en.NEGATIONS | {"without"}):
        origins = [alignment.origins[place] for place in _governed(claim, at) if place in alignment.origins]
        if not denied or any(source[origin].clause not in denied for origin in origins):
            yield f"It adds a “{claim[at].lower}” that the source does not have there."


def _made_certain(alignment: Alignment) -> Iterator[str]:
    """Such as "will open", from "should open" or "is expected to open"."""
    source, claim = alignment.source, alignment.claim
    for at in _places(claim, frozenset({"will"})):
        for origin in (alignment.origins.get(place, 0) for place in _governed(claim, at)):
            before = {word.lower for word in source[:origin] if word.clause == source[origin].clause}
            hopes = before.intersection(_HOPES).difference(word.lower for word in claim)
            if hopes and before.isdisjoint({"will", "would"}):
                yield f"It says “will” where the source says “{min(hopes)}”."


def _places(words: list[ClauseWord], qualifiers: frozenset[str]) -> Iterator[int]:
    lowered = ["", *(word.lower for word in words), ""]
    for at, word in enumerate(words):
        before, after = lowered[at], lowered[at + 2]
        is_month = word.lower == "may" and (word.is_capitalised or before in PREPOSITIONS or before.isdigit())
        is_label = word.lower in ("no", "may") and after.isdigit()
        is_idiom = not en.IDIOMS.isdisjoint({f"{before} {word.lower}", f"{word.lower} {after}"})
        if word.lower in qualifiers and not (is_month or is_label or is_idiom):
            yield at


def _governed(words: list[ClauseWord], at: int) -> list[int]:
    """The positions that a qualifier governs: mainly the next content word in its clause."""
    qualifier = words[at]
    sentence = [place for place, word in enumerate(words) if word.sentence == qualifier.sentence]
    content = [place for place in sentence if words[place].lower not in FUNCTION_WORDS | _DENIALS]
    head = [place for place in content if place > at and words[place].clause == qualifier.clause][:1]
    if qualifier.lower in ("if", "unless"):
        return head + [place for place in sentence if words[place].lower in ("will", "would", "could")]
    if qualifier.lower in en.ALLEGATIONS and not head:  # "He took it, the police allege."
        return [place for place in content if words[place].clause == qualifier.clause - 1][-1:]
    return head
