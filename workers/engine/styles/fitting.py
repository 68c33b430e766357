"""How well sentences fit under headings: learnt from examples where a style has them, or else by nearness."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from summaries.core.styles import StyleHeading
from summaries.core.text.dates import stated_in
from workers.engine.backends.interfaces import Embedder
from workers.engine.common.arrays import Floats, matrix_of, normalized
from workers.engine.text.terms import content_terms, pairs_of, terms_of

_NEAR_FROM = 0.36  # cosine with what a heading looks for
_PHRASE_WEIGHT = 0.2
_WORDING_WEIGHT = 1.0  # beside meaning. "Will" and "was agreed" tell more than a sentence's subject
_FIGURE_WEIGHT = 2.0  # of a sum or a date, as against one word
_PAIR_WEIGHT = 0.7
_CUE_SHARE = 0.75  # of the weight of a phrase, where there are examples too
_RIDGE = 0.3
_MARGIN = 0.12  # by which a heading must beat the rest
_SCALE = 0.6  # brings learnt fits to the range of cosines


def fits_of(
    embedder: Embedder, headings: Sequence[StyleHeading], texts: Sequence[str], vectors: Floats
) -> Floats:
    """By sentence and heading. Above 0, it belongs there rather than nowhere."""
    named = _PHRASE_WEIGHT * np.array([named_in(headings, text) for text in texts])
    if any(heading.examples for heading in headings):
        return _learnt(embedder, headings, texts, vectors) + named * _CUE_SHARE
    nearness = [(vectors @ embedder.embed(_phrases(one)).T).max(axis=1) for one in headings]
    return np.transpose(nearness) - _NEAR_FROM + named


def named_in(headings: Sequence[StyleHeading], text: str) -> list[bool]:
    """For each heading, whether the text has the words of something that it looks for."""
    terms = set(terms_of(text))
    return [any(cue <= terms for cue in _cues(one)) for one in headings]


@lru_cache(maxsize=256)
def _cues(heading: StyleHeading) -> list[frozenset[str]]:
    phrases = [] if heading.is_main else _phrases(heading)[bool(heading.examples) :]
    return [terms for phrase in phrases if (terms := content_terms(terms_of(phrase)))]


def _phrases(heading: StyleHeading) -> list[str]:
    parts = map(str.strip, re.split("[,;，、；]", heading.looks_for))
    return [heading.name, *filter(None, parts)] if heading.looks_for else []


def _learnt(
    embedder: Embedder, headings: Sequence[StyleHeading], texts: Sequence[str], vectors: Floats
) -> Floats:
    """Kernel ridge regression, fitted on each use, so that it serves any embedder."""
    pairs = [
        (text, place) for place, one in enumerate(headings) for text in _examples().get(one.examples, ())
    ]
    examples, wanted = [text for text, _ in pairs], np.eye(len(headings))[[place for _, place in pairs]]
    wording = normalized(matrix_of(map(_wording, [*examples, *texts])))
    known = embedder.embed(examples)
    kernel = (
        np.vstack([known, vectors]) @ known.T
        + _WORDING_WEIGHT * (wording @ wording[: len(pairs)].T).toarray()
    )
    weights = np.linalg.solve(
        kernel[: len(pairs)] + _RIDGE * np.eye(len(pairs)), wanted - wanted.mean(axis=0)
    )
    scores = kernel[len(pairs) :] @ weights
    [rest] = [place for place, one in enumerate(headings) if not one.looks_for]
    is_learnt = [bool(one.examples and one.looks_for) for one in headings]
    return _SCALE * (scores - scores[:, [rest]] - _MARGIN) * is_learnt


def _wording(text: str) -> dict[str, float]:
    terms = ["0" if term.isdigit() else term for term in terms_of(text)]
    return (
        dict.fromkeys(terms, 1.0)
        | dict.fromkeys(pairs_of(terms), _PAIR_WEIGHT)
        | {f" {one.kind}": _FIGURE_WEIGHT for one in stated_in(text)}
    )


@cache
def _examples() -> dict[str, list[str]]:
    sets = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    return {name: lines.splitlines() for name, lines in sets.items()}
