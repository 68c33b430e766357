"""A document in one sentence, and in a title: written, or else made by shortening a sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from summaries.core.analysis import Headline
from summaries.core.text.lang import en, zh
from summaries.core.text.qualifiers import ANY_NEGATION, qualifier
from summaries.core.words import UNSPACED, count_words, ends_sentence
from workers.engine.analysis.title_zh import chinese_titles
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.preparing.context import Context
from workers.engine.preparing.corpus import SourceSentence, leading
from workers.engine.preparing.task import Task
from workers.engine.text.voice import is_first_person
from workers.engine.writing.headline import written_title
from workers.engine.writing.seq2seq.compression.grammar import stands_alone
from workers.engine.writing.writer import sole_writer

TITLE_WORDS, TITLE_CHARACTERS = 8, 20
_MOST_OVER = 1.65  # a title may be this many times the target length
_SENTENCES_TRIED = 6
_WORDS_READ = 110  # by the writer
_LONGEST_TRIED = 120  # words
_COST_A_RANK = 8.0  # in words: the penalty for each step down the sentence ranking
_LEANS_ON_CONTEXT = re.compile(r"[\"“]?(?:He|She|They|It|I|His|Her|Their|That|These|And|But)\b")
_QUALIFIER = qualifier(en.ALLEGATIONS | en.CONDITIONS, ANY_NEGATION.pattern, zh.ALLEGATIONS, "如果|若(?!干)")
_GOVERNED = re.compile(rf"(?: (?:an?|the)\b)?( \w+|[{UNSPACED}])?")


def headlines(task: Task) -> tuple[Headline, Headline | None]:
    """The sentence, and a title cut from one if that is safe."""
    best = _candidates(task)
    return Headline(best[0].text, best[0].source), _shortened(best)


def writer_title(task: Task) -> Headline | None:
    """None unless a chat model writes this language, and one of its titles passes the check."""
    best, *_ = _candidates(task)
    if task.corpus.words < 2 * TITLE_WORDS or not (model := sole_writer(task)):
        return None
    start = 0 if best.index < _SENTENCES_TRIED else best.index
    length = TITLE_CHARACTERS if task.language == "zh" else TITLE_WORDS
    opening = leading(task.corpus.sentences[start:], _WORDS_READ, best.index - start + 1)
    sentences = sorted(set(chain(*map(Context(task).unit, opening))))  # with what later takes it back
    return written_title(task, model, sentences, length, int(length * _MOST_OVER))


def _candidates(task: Task) -> list[SourceSentence]:
    sentences = task.corpus.sentences
    # A headline must stand alone, which an early sentence does more often than a salient one.
    fit = SalienceModel(task).salience() / [1 + sentence.place for sentence in sentences]
    context = Context(task)
    fit *= [1.0 if _stands_alone(one.said) and context.unit(one) == [one] else 0.2 for one in sentences]
    ranked = [sentences[index] for index in np.argsort(-fit, kind="stable")]
    ranked.sort(key=lambda one: one.language == "zh" and not stands_alone(one.said))
    return ranked[:_SENTENCES_TRIED]


def _shortened(best: Sequence[SourceSentence]) -> Headline | None:
    titles = [
        (found[1] + rank * _COST_A_RANK, Headline(found[0], sentence.source))
        for rank, sentence in enumerate(best)
        if sentence.words <= _LONGEST_TRIED and not is_first_person(sentence.said)
        if (found := title_of(sentence.said, sentence.language))
    ]
    return min(titles, key=lambda option: option[0])[1] if titles else None


def title_of(sentence: str, language: str) -> tuple[str, float] | None:
    """The best title and its cost: how far it is from the length."""
    options: Iterable[str]
    if language == "zh":
        options, length = chinese_titles(sentence), TITLE_CHARACTERS
    else:  # with no rules for it, nothing can be cut safely
        options, length = [sentence.rstrip(".。")], TITLE_WORDS
    needed = _qualifiers(sentence)
    costs = {
        title: abs(size - length) * TITLE_WORDS / length
        for title in options
        if (size := count_words(title)) <= length * _MOST_OVER and needed <= _qualifiers(title)
    }
    return min(costs.items(), key=lambda option: option[1], default=None)


def _stands_alone(sentence: str) -> bool:
    return ends_sentence(sentence) and not _LEANS_ON_CONTEXT.match(sentence)


def _qualifiers(text: str) -> Counter[tuple[str, str]]:
    """Each negation, allegation or condition with the word that it governs. A title must keep both."""
    found = _QUALIFIER.finditer(text := text.lower())
    return Counter((one[0], _GOVERNED.findall(text, one.end())[0]) for one in found)
