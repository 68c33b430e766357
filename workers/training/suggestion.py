"""Fits the logistic regression of summaries/core/suggestion.py."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from summaries.core.errors import InputError
from summaries.core.styles import DEFAULT_STYLE
from summaries.core.suggestion import words_in_opening
from workers.readers.jsonl import read_records

_STYLES = {"contract": "contract", "thread": "thread", "meeting": "minutes", "notice": "brief"}
_WITHOUT_KIND = 25  # rows of each set that has no `kind`. One with `chapters` is of meetings
_WORDS, _FOLDS = 500, 5


def fit_suggestions(paths: Sequence[Path]) -> dict[str, Any]:
    rows, styles = [], []
    for path in paths:
        records = list(read_records(path))
        for record in records if "kind" in records[0].fields else islice(records, _WITHOUT_KIND):
            words = words_in_opening(record.texts("documents")[0])
            rows.append(dict.fromkeys(words, 1 / math.sqrt(len(words) or 1)))
            kind = record.text("kind", "meeting" if "chapters" in record.fields else "")
            styles.append(_STYLES.get(kind, DEFAULT_STYLE))
    if len(counts := Counter(styles)) < 3 or min(counts.values()) < _FOLDS:
        raise InputError(f"The sets need at least three kinds of document, with {_FOLDS} rows of each.")
    model = make_pipeline(DictVectorizer(), SelectKBest(k=_WORDS), LogisticRegression(C=100, max_iter=1000))
    accuracy = cross_val_score(model, rows, styles, cv=_FOLDS).mean()
    regression, words = model.fit(rows, styles)[-1], model[:-1].get_feature_names_out()
    weights = {
        str(style): dict(zip(["", *words], [round(bias, 2), *row.round(2).tolist()], strict=True))
        for style, bias, row in zip(regression.classes_, regression.intercept_, regression.coef_, strict=True)
    }
    return {"fitted_on": [path.name for path in paths], "accuracy": round(accuracy, 3), "weights": weights}
