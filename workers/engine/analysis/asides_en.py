"""Strips an English sentence to its main clause for a title: no opening phrase, asides or "X said"."""

import re

from workers.engine.text.lang import any_of, en
from workers.engine.text.tagging import Tag, tagged
from workers.engine.text.tidy import without_connective

_DAY = rf"(?i:{any_of(en.WEEKDAYS)})(?: (?:morning|afternoon|evening|night))?"
_DASH = "(?:--|[-–])"
_ASIDES = re.compile(rf" \([^()]*\)| {_DASH} [^-–]+ {_DASH}(?= )| (?:on|early|late) {_DAY}\b(?!['’])")
_APPOSITION = re.compile(r"(\w+), (?:\d{1,3}|(?:who|which|whose|an?|the|in) [^,]+),(?= (\w+))")
_SCENE = re.compile(r"^(?:In|On|At|After|During|Following|Despite|Although|While|Last)\b[^,]*, ")
_SPEAKER = re.compile(
    r",[\"”']? (?:according to (?P<cited>[^,]+)|(?P<speaker>[^,]+?) (?:has |have )?"
    r"(?:said|says?|(?:warn|claim|suggest|report)(?:ed|s)?|show(?:n|s|ed)?|found|told [^,]+)"
    rf"(?: {_DAY})?)$"
)
# Keep "X said" if a pronoun follows, since the pronoun would lose its antecedent.
_SPEAKER_FIRST = re.compile(
    r"(?P<speaker>[^,\"“]+?) (?:has |have )?(?:said|says?|warn(?:ed|s)?) (?:that )?+"
    r"(?!(?:he|she|it|they|his|her|its|their|of|in|on|at|about|against|to)\b)(?=\w)"
)
_AFTER_HEAD = re.compile(r" (?:of|in|at|from|by|for|on|with|close|who|that) .*")


def main_clause(sentence: str) -> tuple[str, str]:
    """The main clause, and its speaker if one is named: "Howard" in "…, Michael Howard has said"."""
    text, speaker = without_connective(sentence.lstrip("•*·- ")).rstrip(". ").replace("—", " – "), ""
    if found := _SPEAKER.search(text) or _SPEAKER_FIRST.match(text):
        name = _AFTER_HEAD.sub("", found["speaker"] or found["cited"]).split()[-1]
        is_plain = not any(word.tag is Tag.VERB for word in tagged(found["speaker"] or "", "en")[:-1])
        if is_plain and _tag(name) in (Tag.NOUN, Tag.NAME):
            text, speaker = text[: found.start()] + text[found.end() :], name
            if text[:1] in '"“' and not re.search('["”]', text[1:]):
                text = text[1:]
    return _SCENE.sub("", _APPOSITION.sub(_without_apposition, _ASIDES.sub("", text))), speaker


def _without_apposition(found: re.Match[str]) -> str:
    """Drop an apposition only between subject and verb. Elsewhere the commas may mark a list or clause."""
    is_aside = _tag(found[1]) in (Tag.NOUN, Tag.NAME) and _tag(found[2]) is Tag.VERB
    return found[1] if is_aside else found[0]


def _tag(text: str) -> Tag:
    return next((word.tag for word in tagged(text, "en")), Tag.OTHER)
