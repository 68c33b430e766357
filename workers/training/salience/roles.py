"""Fits the role model on labelled sentences."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from summaries.core.errors import InputError
from summaries.core.weights import embedder_label
from workers.engine.extracting.scoring.roles import ROLES, RoleModel
from workers.engine.text.terms import terms_of
from workers.training.data import Example


def fit_roles(examples: Sequence[Example]) -> RoleModel:
    vectors = np.concatenate([example.task.vectors for example in examples])
    weights = {}
    for role in ROLES:
        labels = [flag for example in examples for flag in _has_role(example, role)]
        if len(set(labels)) < 2:
            raise InputError(f'The labels need sentences with and without the role "{role}".')
        [row] = LogisticRegression(max_iter=300).fit(vectors, labels).coef_
        weights[role] = np.append(row, -(vectors @ row).mean()).round(3).tolist()
    fitted_on = f"{examples[0].origin} ({len(examples)} rows, model-labelled)"
    return RoleModel(fitted_on, embedder_label(examples[0].task.embedder.name), weights)


def _has_role(example: Example, role: str) -> list[bool]:
    """By wording, so that the labels outlast a change in how text is read."""
    wanted = {tuple(terms_of(text)) for text in example.roles.get(role, ())}
    return [tuple(terms_of(sentence.text)) in wanted for sentence in example.task.corpus.sentences]
