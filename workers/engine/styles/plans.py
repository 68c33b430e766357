"""Makes the plan of a style: by what its headings look for, or by chapter."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from summaries.core.styles import StyleHeading
from summaries.core.text.dates import is_only_a_date
from workers.engine.analysis.chapters import chapters_of
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.preparing.plan import ELSEWHERE, Plan
from workers.engine.preparing.task import Task
from workers.engine.styles.fitting import fits_of, named_in
from workers.engine.text.readability import readability

_SECTION_WEIGHT = 0.12  # for being under a like heading in the source
_MAIN_SHARE, _MOST_MAIN, _MAIN_FIT = 0.1, 12, 0.12
_BEST_BONUS = 0.05
_UNREADABLE_WEIGHT = 0.5
_SLIGHT_WEIGHT, _SLIGHTEST = 0.03, 3  # for the logarithm of a salience below the mean
_WORDS_A_CHAPTER = 20  # of the budget


def heading_plan(task: Task, headings: Sequence[StyleHeading]) -> Plan:
    sentences, fit = task.corpus.sentences, partial(fits_of, task.embedder, headings)
    fits = fit([one.said for one in sentences], task.vectors)
    titles = {title: named_in(headings, title) for title in {one.heading for one in sentences}}
    fits += _SECTION_WEIGHT * np.array([titles[one.heading] for one in sentences])
    is_sought = np.array([bool(heading.looks_for) for heading in headings])
    salience = SalienceModel(task).salience()
    # A heading must not be filled with a stray line only because that is all there is.
    fits -= np.outer(
        _SLIGHT_WEIGHT * np.clip(-np.log(salience * len(salience) + 1e-9), 0, _SLIGHTEST), is_sought
    )
    for index in np.flatnonzero(fits.max(axis=1) > 0):
        fits[index] -= (
            is_sought * _UNREADABLE_WEIGHT * (1 - readability(sentences[index].said, in_context=True))
        )
        one = sentences[index]
        # With nothing to say what it is the date of, it is a masthead's or a letter's own.
        if is_only_a_date(one.said) and not (task.corpus.lead_in(one) or any(titles[one.heading])):
            fits[index] = ELSEWHERE
    for place, heading in enumerate(headings):
        if heading.is_main:
            ranks = (-salience).argsort().argsort()
            fits[:, place] = _MAIN_FIT * np.maximum(
                1 - ranks / min(1 + _MAIN_SHARE * len(ranks), _MOST_MAIN), -0.1
            )
        if fits[:, place].max() > 0:  # a sentence that fits two goes to the one that has no better
            fits[fits[:, place].argmax(), place] += _BEST_BONUS
    return Plan(headings, fits, lambda texts: fit(texts, task.embedder.embed(texts)))


def chapter_plan(task: Task) -> Plan:
    chapters = chapters_of(task.corpus, max(2, task.options.words // _WORDS_A_CHAPTER))
    fits = np.full((len(task.corpus.sentences), len(chapters)), ELSEWHERE)
    for place, (_, sentences) in enumerate(chapters):
        fits[[one.index for one in sentences], place] = 1e-3
    return Plan([StyleHeading(title) for title, _ in chapters], fits)
