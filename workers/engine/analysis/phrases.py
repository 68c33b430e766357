"""From scored words to the keywords that are shown: "flood meadow" where the two words go together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from summaries.core.analysis import Keyword
from summaries.core.text.lang import en, zh
from summaries.core.words import UNSPACED
from workers.engine.analysis.keywords import Tagged, scores_of
from workers.engine.analysis.terms_zh import with_whole_terms
from workers.engine.text.commonness import zipf_scale
from workers.engine.text.tagging import Tag, Word

MOST_PLACES = 500
_LONGEST = 4  # words
_TELLING_LENGTH = 6  # Chinese characters
_ABSORBED = 0.6  # a phrase replaces its part if it accounts for this share of the part's uses
_EVERYDAY_ZIPF = 5.0  # "year", "people" and "time" are above it
_HEADS = (Tag.NOUN, Tag.NAME)
_INCIDENTAL = en.HONORIFICS | en.WEEKDAYS | {"et", "al"}
_GLUED_BEFORE = re.compile(r"(?<=\w[-'’])")
_GLUED_AFTER = re.compile(r"-\w|['’]t\b")
_LETTER = rf"[^\W_{UNSPACED}]"

Terms = tuple[str, ...]


@dataclass
class Phrase:
    forms: Counter[str] = field(default_factory=Counter)  # as it is written
    is_name: bool = False

    @property
    def text(self) -> str:
        """Its commonest spelling, lower-cased if the capital only comes from starting a sentence."""
        text = self.forms.most_common(1)[0][0]
        return text.lower() if text.istitle() and text.lower() in self.forms else text


def key_phrases(sentences: Sequence[Tagged], language: str, most: int) -> list[Phrase]:
    """Best first."""
    sentences = with_whole_terms(sentences)
    scores = scores_of(sentences)
    uses = Counter(word.term for _, words in sentences for word in words)
    phrases = _candidates(sentences, scores)
    zipf = zipf_scale(language)

    def worth(terms: Terms) -> float:
        count = phrases[terms].forms.total()
        if len(terms) > 1:
            return sum(scores[term] * (count / uses[term]) ** 0.5 for term in terms) * count / (count + 0.5)
        if language == "zh" and not terms[0].isascii():  # one term, which says more the longer it is
            return scores[terms[0]] * min(len(terms[0]), _TELLING_LENGTH) ** 0.5 * count / (count + 0.5)
        everyday = 0 if phrases[terms].is_name else max(0, zipf.get(terms[0], 0) - _EVERYDAY_ZIPF)
        return scores[terms[0]] * count / uses[terms[0]] / (1 + 2 * everyday)

    chosen: list[Terms] = []
    for terms in sorted(phrases, key=worth, reverse=True):
        if len(chosen) < most and not _repeats(terms, chosen):
            chosen.append(terms)
    return [phrases[terms] for terms in chosen]


def located(phrase: Phrase, text: str) -> Keyword:
    """The keyword with its places in the whole text, since the phrase may come from only a sample."""
    forms = {variant for form in phrase.forms for variant in (form, form[0].upper() + form[1:])}
    pattern = re.compile("|".join(map(_whole_word, sorted(forms, key=lambda form: (-len(form), form)))))
    places = [found.span() for found in pattern.finditer(text)]
    return Keyword(phrase.text, len(places), tuple(places[:MOST_PLACES]))


def is_noun(word: Word) -> bool:
    return word.tag in _HEADS and _is_telling(word)


def _is_telling(word: Word) -> bool:
    return not (word.is_stop or word.text.lower() in _INCIDENTAL) and len(word.text) > 1


def _repeats(terms: Terms, chosen: Sequence[Terms]) -> bool:
    """Whether it shares too many words with the chosen keywords, which would make them mere variants."""
    shared = [len(set(terms) & set(other)) for other in chosen]
    return sum(shared) >= min(2, len(terms))


def _whole_word(form: str) -> str:
    kinds = (_LETTER, f"[{zh.NUMERALS}]")  # 二号线 is not in 十二号线
    before = "".join(f"(?<!{kind}.)" for kind in kinds if re.match(kind, form[0]))
    after = f"(?!{_LETTER})" if re.match(_LETTER, form[-1]) else ""
    # The first letter leads, so that the search can skip ahead to it.
    return re.escape(form[0]) + before + re.escape(form[1:]) + after


def _candidates(sentences: Sequence[Tagged], scores: dict[str, float]) -> dict[Terms, Phrase]:
    found: dict[Terms, Phrase] = defaultdict(Phrase)
    compounds = set()
    for sentence, words in sentences:
        longest = 1 if sentence.language == "zh" else _LONGEST  # its terms are whole already
        for run in _noun_phrases(sentence.text, words, scores, longest):
            terms, text = tuple(word.term for word in run), sentence.text[run[0].start : run[-1].end]
            found[terms].forms[text] += 1
            found[terms].is_name |= run[0].start > 0 and all(word.tag is Tag.NAME for word in run)
            if len(run) == 1 or text.count("-") == len(run) - 1 or (found[terms].is_name and " " in text):
                compounds.add(terms)
    counts = {
        terms: p.forms.total() for terms, p in found.items() if terms in compounds or p.forms.total() > 1
    }
    absorbed = {
        part
        for terms, count in counts.items()
        for part in (terms[1:], terms[:-1])
        if count >= _ABSORBED * counts.get(part, 0)
    }
    return {terms: found[terms] for terms in counts if terms not in absorbed}


def _noun_phrases(
    text: str, words: Sequence[Word], scores: dict[str, float], longest: int
) -> Iterator[Sequence[Word]]:
    for end, head in enumerate(words, 1):
        if not is_noun(head) or _GLUED_AFTER.match(text, head.end):
            continue
        for start in range(end - 1, max(-1, end - 1 - longest), -1):
            first, run = words[start], words[start:end]
            is_joined = all(text[a.end : b.start] in ("", " ", "-") for a, b in pairwise(run))
            is_usable = first.term in scores and _is_telling(first)
            if not (is_joined and is_usable and first.tag in (*_HEADS, Tag.ADJECTIVE)):
                break
            cuts_name = len(run) > 1 and (_within_name(words, start) or _within_name(words, end))
            if not (cuts_name or _GLUED_BEFORE.match(text, first.start)):
                yield run


def _within_name(words: Sequence[Word], at: int) -> bool:
    around = words[max(0, at - 1) : at + 1]
    is_name = len(around) == 2 and all(word.tag is Tag.NAME and _is_telling(word) for word in around)
    return is_name and around[1].start - around[0].end == 1
