"""Edits a contract at random, and tells whether a report shows each edit. The benchmark uses it too."""

import re
import textwrap
from typing import NamedTuple

# Each edit has plain words on both sides, so that it lies within one sentence and can be found again.
_AROUND = r"(?P<before>\b[a-z]{{2,}} [a-z]{{2,}} )(?P<word>{})(?P<after> [a-z]{{2,}}\b)"
_EDITS = {
    "figure": (r"[$£]?\d[\d,]*%?", lambda word: re.sub(r"\d", lambda one: str(int(one[0]) % 9 + 1), word)),
    "modal": ("shall|will|must", lambda word: "may"),
    "negation": ("shall|will|may|is|are", lambda word: f"{word} not"),
    "affirmation": ("not [a-z]+", lambda word: word[4:]),
    "name": ("[A-Z][a-z]{3,}", lambda word: "Delaware" if word != "Delaware" else "Ontario"),
    "word": ("[a-z]{5,}", lambda word: "reasonable" if word != "reasonable" else "best"),
    "proviso": ("and|or", lambda word: f"save where the law forbids it {word}"),
}
_NEW_CLAUSES = (
    "Each side bears its own costs of any mediation held under the rules of the chamber.",
    "A courier who finds the gate locked may leave parcels with the porter next door.",
)
_NUMBER = re.compile(r"^(\d+)(?=\.\d* )")
_REFERENCE = re.compile(r"(?i)\b(?:section|clause|paragraph|article)s? \d")


class Planted(NamedTuple):
    name: str
    kind: str
    old: str
    new: str


def paragraphs_of(text):
    """A numbered line starts one too."""
    return [" ".join(one.split()) for one in re.split(r"\n\s*\n|\n(?=\d+\.\d* )", text) if one.strip()]


def plant(paragraphs, random):
    """A new version with up to ten edits, each in a paragraph of its own."""
    new, planted = list(paragraphs), []
    free = random.sample(range(len(new)), len(new))
    for name in random.sample(["removed", "moved"], 2):
        for index in free:
            if 12 <= len(new[index].split()) <= 150 and paragraphs.count(new[index]) == 1:
                free.remove(index)
                planted.append(Planted(name, name, new[index], new[index] if name == "moved" else ""))
                new[index] = ""
                if name == "moved":
                    far = (index + len(new) // 2) % len(new)
                    moving = far, paragraphs[index]
                break
    for name, (pattern, edit) in _EDITS.items():
        for index in free:
            if places := list(re.finditer(_AROUND.format(pattern), new[index])):
                found = random.choice(places)
                edited = found["before"] + edit(found["word"]) + found["after"]
                new[index] = new[index][: found.start()] + edited + new[index][found.end() :]
                planted.append(Planted(name, "changed", found[0], edited))
                free.remove(index)
                break
    added = random.choice(_NEW_CLAUSES)
    planted.append(Planted("added", "added", "", added))
    new[random.randrange(len(new))] += f"\n\n{added}"
    if any(one.kind == "moved" for one in planted):
        new[moving[0]] += f"\n\n{moving[1]}"
    return paragraphs_of("\n\n".join(new)), planted


def restyled(paragraphs, random):
    """With other line breaks and quotation marks, and other numbers unless it cites them."""
    text = "\n\n".join(paragraphs)
    shift = 0 if _REFERENCE.search(text) else random.randint(1, 3)
    numbered = (_NUMBER.sub(lambda found: str(int(found[0]) + shift), one) for one in paragraphs)
    width = random.randint(60, 100)
    wrapped = (textwrap.fill(one, width, break_long_words=False) for one in numbered)
    return re.sub('"([^"]*)"', r"“\1”", "\n\n".join(wrapped)).replace("'", "’")


def missed(planted, changes):
    return [one for one in planted if not any(_shows(change, one) for change in changes)]


def unplanted(planted, changes):
    return [change for change in changes if not any(_shows(change, one) for one in planted)]


def _shows(change, planted):
    # A clause that keeps a typed number in its new place may be "moved and changed".
    if change.kind != planted.kind and not (planted.kind == "moved" and change.is_moved):
        return False
    sides = [(change.old, planted.old), (change.new, planted.new)]
    letters = [(_letters(source.quote), _letters(text)) for source, text in sides if text]
    # A paragraph that came or went may be reported in several parts.
    return all(
        text in quote or (planted.kind != "changed" and quote and quote in text) for quote, text in letters
    )


def _letters(text):
    return re.sub(r"^[\d.\s]+|\W", "", text).casefold()
