"""The whole terms of a Chinese text, which has no spaces to show where one ends.

A run of words is a term if the text shows both of its ends: somewhere it meets a word that no term holds,
or its neighbours vary. After Feng et al., "Accessor Variety Criteria for Chinese Word Extraction" (2004).
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from summaries.core.speakers import label_length
from summaries.core.text.lang import zh
from workers.engine.analysis.keywords import Tagged
from workers.engine.text.chinese import ACTING_VERB, GUESSED, LABEL, MARK, Segment, is_stop, parts_of
from workers.engine.text.tagging import Tag, Word
from workers.engine.text.terms import stem

_MOST_PARTS = 7
_LONGEST_SEEN_ONCE = 12  # characters. A longer run of nouns is likely to hide a verb
_LONGEST_NAME = 4  # characters, of a person
_BETWEEN_TERMS = (MARK, ACTING_VERB, "m", "t", "p", "c", "u", "r", "y", "e")
_FREE = ""  # in place of a neighbour, where there is none

Run = Sequence[Segment]


@dataclass
class _Uses:
    run: Run
    count: int = 0
    before: set[str] = field(default_factory=set)  # reversed, so that the nearest character is first
    after: set[str] = field(default_factory=set)

    @property
    def has_both_ends(self) -> bool:
        return self._is_end(self.before) and self._is_end(self.after)

    def _is_end(self, neighbours: set[str]) -> bool:
        # Neighbours that share just their nearest character are one that jieba cut in two ways.
        nearest, pairs = {one[:1] for one in neighbours}, {one[:2] for one in neighbours}
        varies = len(nearest) > 1 or (len(neighbours) > 1 and len(pairs) == 1)
        # One word with varying neighbours is only what several compounds share, as 东站 is.
        return _FREE in neighbours or (varies and len(self.run) > 1)


def with_whole_terms(sentences: Sequence[Tagged]) -> list[Tagged]:
    """In place of a Chinese sentence's words, its terms, each as one noun."""
    parts = {
        one: [part for part in parts_of(one.text) if part.start >= label_length(one.text, one.speaker)]
        for one, _ in sentences
        if one.language == "zh"
    }
    bound = _bound_pairs(parts.values())
    stretches = {sentence: list(_stretches(own, bound)) for sentence, own in parts.items()}
    counts = _terms([stretch for own in stretches.values() for stretch in own])

    def words(text: str, own: Sequence[Run]) -> Iterator[Word]:
        for run in (run for stretch in own for run in _covering(stretch, counts)):
            start, end = run[0].start, run[-1].end
            yield Word(text[start:end], start, end, stem(_key(run)), Tag.NOUN, False)

    return [
        (sentence, list(words(sentence.text, stretches[sentence])) if sentence in stretches else own)
        for sentence, own in sentences
    ]


def _bound_pairs(sentences: Collection[Run]) -> set[tuple[str, str]]:
    """Nouns that the text never uses without the same verb or count after them: 竞业限制, 核心一级资本."""
    uses = Counter(part.text for parts in sentences for part in parts)
    pairs = Counter((one.text, after.text) for parts in sentences for one, after in pairwise(parts))
    return {
        (noun.text, part.text)
        for parts in sentences
        for noun, part, after in zip(parts, parts[1:], parts[2:], strict=False)
        if noun.is_noun and pairs[noun.text, part.text] == uses[noun.text] > 1
        if part.tag == "m" or (part.tag == ACTING_VERB and after.is_noun)
        if not (is_stop(part.text) or part.text[0].isdigit())
    }


def _stretches(parts: Run, bound: set[tuple[str, str]]) -> Iterator[Run]:
    """The runs of words that may hold terms."""
    stretch: list[Segment] = []
    for before, part in zip([None, *parts], parts, strict=False):
        is_unit = before and before.tag == "m" and len(part.text) == 1  # the 期 of 两年期
        is_bound = stretch and (stretch[-1].text, part.text) in bound
        is_outside = (is_unit and not stretch) or (_is_between_terms(part) and not is_bound)
        is_title = any(one.text[0] == "《" for one in (part, *stretch[-1:]))
        # A space parts two Chinese words, as in a table's row, but is often put around Latin letters.
        is_apart = stretch and stretch[-1].end < part.start and min(stretch[-1].text[-1], part.text[0]) > "z"
        if is_outside or is_title or is_apart:
            yield stretch
            stretch = []
        if not is_outside:
            stretch.append(part)
    yield stretch


def _is_between_terms(part: Segment) -> bool:
    if part.text in zh.PREFIXES or part.tag == LABEL:
        return False
    if zh.REFERS_BACK.fullmatch(part.text) or part.text[0] == "每":
        return True
    if len(part.text) == 1:
        return part.tag.startswith((*_BETWEEN_TERMS, "d", "f"))
    return part.tag.startswith(_BETWEEN_TERMS) or (is_stop(part.text) and part.tag != "f")


def _spans(stretch: Run) -> Iterator[tuple[int, int]]:
    for start in range(len(stretch)):
        for end in range(start + 1, min(len(stretch), start + _MOST_PARTS) + 1):
            yield start, end


def _key(run: Run) -> str:
    return "".join(part.text for part in run).replace(" ", "").lower()


def _terms(stretches: Sequence[Run]) -> dict[str, int]:
    """Each term, with how often it is used."""
    uses: dict[str, _Uses] = {}
    for stretch in stretches:
        for start, end in _spans(stretch):
            one = uses.setdefault(_key(stretch[start:end]), _Uses(stretch[start:end]))
            one.count += 1
            one.before.add(stretch[start - 1].text[::-1] if start else _FREE)
            one.after.add(stretch[end].text if end < len(stretch) else _FREE)
    whole = {key: one for key, one in uses.items() if one.has_both_ends and _is_nominal(one.run, one.count)}

    def is_clause(run: Run) -> bool:
        """A verb belongs in a term only if what stands beside it is no term by itself."""
        verbs = (at for at, part in enumerate(run) if part.is_verb and len(part.text) > 1)
        return any(_key(run[:at]) in whole or _key(run[at + 1 :]) in whole for at in verbs)

    return {key: one.count for key, one in whole.items() if not is_clause(one.run)}


def _is_nominal(run: Run, count: int) -> bool:
    """Tags are often wrong, so a run that recurs need not be all nouns."""
    first, last, key = run[0], run[-1], _key(run)
    is_adverb_first = first.tag in ("d", "f") and first.text not in zh.PREFIXES
    if is_stop(key) or is_adverb_first or not any(part.is_noun for part in run):
        return False
    is_person = first.tag.startswith(("nr", "ns")) and len(last.text) == 1 and len(key) <= _LONGEST_NAME
    if not (last.is_noun or last.is_verb or last.tag in (LABEL, "m") or is_person):
        return False
    if count > 1:
        return True
    if len(run) == 1:
        return first.tag != "vn" and _is_sure(first)
    return len(key) <= _LONGEST_SEEN_ONCE and all(map(_is_sure, run))


def _is_sure(part: Segment) -> bool:
    """Whether it can be taken for a part of a term that is seen only once."""
    if part.tag == LABEL:
        return not part.text.isdigit() and bool(part.text.strip(zh.NUMERALS))
    if part.tag == GUESSED:
        return len(part.text) > 2
    is_noun = part.is_noun and part.tag != "l"  # a set phrase may be a whole clause
    return is_noun or part.tag in ("b", "s") or (part.tag == "a" and len(part.text) == 1)


def _covering(stretch: Run, counts: dict[str, int]) -> list[Run]:
    """Its terms, in order. Of two that overlap, one that recurs wins, and then the longer."""
    found = [
        (start, end, key) for start, end in _spans(stretch) if (key := _key(stretch[start:end])) in counts
    ]
    chosen: list[tuple[int, int]] = []
    taken: set[int] = set()
    for start, end, _ in sorted(found, key=lambda one: (counts[one[2]] == 1, -len(one[2]))):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            chosen.append((start, end))
    return [stretch[start:end] for start, end in sorted(chosen)]
