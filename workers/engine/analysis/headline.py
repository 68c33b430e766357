"""A document in one sentence, and in a title made by shortening a sentence."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from summaries.core.analysis import Headline
from summaries.core.words import UNSPACED, count_words, ends_sentence
from workers.engine.analysis.title_en import english_titles
from workers.engine.analysis.title_zh import chinese_titles
from workers.engine.scoring.salience import SalienceModel
from workers.engine.task import Task
from workers.engine.text.lang import en, zh
from workers.engine.text.qualifiers import ANY_NEGATION, qualifier

TITLE_WORDS, TITLE_CHARACTERS = 8, 20
_MOST_OVER = 1.65  # a title may be this many times the target length
_SENTENCES_TRIED = 6
_LONGEST_TRIED = 120  # words
_COST_A_RANK = 8.0  # in words: the penalty for each step down the sentence ranking
_LEANS_ON_CONTEXT = re.compile(
    r"[\"“]?(?:(?:He|She|They|It|I|His|Her|Their|That|These|And|But)\b|[他她它这而但])"
)
_QUALIFIER = qualifier(en.ALLEGATIONS | en.CONDITIONS, ANY_NEGATION.pattern, zh.ALLEGATIONS, "如果|若(?!干)")
_GOVERNED = re.compile(rf"(?: (?:an?|the)\b)?( \w+|[{UNSPACED}])?")


def headlines(task: Task) -> tuple[Headline, Headline | None]:
    """The sentence, and the title if a safe one can be made."""
    sentences = task.corpus.sentences
    # A headline must stand alone, which an early sentence does more often than a salient one.
    fit = SalienceModel(task).salience() / [1 + sentence.place for sentence in sentences]
    fit *= [1.0 if _stands_alone(sentence.said) else 0.2 for sentence in sentences]
    best = [sentences[index] for index in np.argsort(-fit, kind="stable")[:_SENTENCES_TRIED]]
    titles = [
        (found[1] + rank * _COST_A_RANK, Headline(found[0], sentence.source))
        for rank, sentence in enumerate(best)
        if sentence.words <= _LONGEST_TRIED and (found := title_of(sentence.said, sentence.language))
    ]
    title = min(titles, key=lambda option: option[0])[1] if titles else None
    return Headline(best[0].text, best[0].source), title


def title_of(sentence: str, language: str) -> tuple[str, float] | None:
    """The best title and its cost: how far it is from the length, and how rough its cuts are."""
    options: Iterable[tuple[str, float]]
    if language == "zh":
        options, length = chinese_titles(sentence), TITLE_CHARACTERS
    elif language == "en" and not sentence.endswith("?"):
        options, length = english_titles(sentence), TITLE_WORDS
    else:  # with no rules for it, nothing can be cut safely
        options, length = [(sentence.rstrip(".。"), 0.0)], TITLE_WORDS
    needed = _qualifiers(sentence)
    costs = {
        title: cost + abs(size - length) * TITLE_WORDS / length
        for title, cost in options
        if (size := count_words(title.replace(" – ", " "))) <= length * _MOST_OVER
        and needed <= _qualifiers(title)
    }
    return min(costs.items(), key=lambda option: option[1], default=None)


def _stands_alone(sentence: str) -> bool:
    return ends_sentence(sentence) and not _LEANS_ON_CONTEXT.match(sentence)


def _qualifiers(text: str) -> Counter[tuple[str, str]]:
    """Each negation, allegation or condition with the word that it governs. A title must keep both."""
    found = _QUALIFIER.finditer(text := text.lower())
    return Counter((one[0], _GOVERNED.findall(text, one.end())[0]) for one in found)
