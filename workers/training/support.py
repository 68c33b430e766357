"""Fits the support model on labelled claims, and cross-validates it by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from tqdm import tqdm

from summaries.core.errors import InputError
from workers.engine.backends.interfaces import Backends
from workers.engine.checking.claims import Verdict
from workers.engine.checking.findings import Finding, SupportFeatures, examine
from workers.engine.checking.support import SupportModel
from workers.evaluation.claims import claims_of, worst_of
from workers.readers.jsonl import Record, read_records

FOLDS = 5
THRESHOLD = 0.8  # strict, since a false alarm only swaps a rewrite for its source


@dataclass(frozen=True)
class LabelledClaim:
    source: str
    group: str
    supported: bool
    findings: Sequence[Finding]  # one for each sentence of the claim


def read_claims(paths: Sequence[Path], backends: Backends) -> list[LabelledClaim]:
    # Every row is read before the model runs, so that a bad one is reported at once.
    rows = [
        (path.stem, claims_of(row), _group(row), _label(row)) for path in paths for row in read_records(path)
    ]
    return [
        LabelledClaim(source, group, supported, examine(claims, backends))
        for source, claims, group, supported in tqdm(rows, unit="claim", disable=None)
    ]


def fit_support_model(examples: Sequence[LabelledClaim]) -> SupportModel:
    # The label of a longer claim does not say which of its sentences is at fault.
    usable = [one for one in examples if len(one.findings) == 1 and one.findings[0].features]
    labels = [one.supported for one in usable]
    if len(set(labels)) < 2:
        raise InputError("Too few claims: fitting needs supported and unsupported ones that break no rule.")
    model = LogisticRegression().fit([one.findings[0].features for one in usable], labels)
    weights = dict(zip(SupportFeatures._fields, model.coef_[0].round(4).tolist(), strict=True))
    return SupportModel(weights, round(float(model.intercept_[0]), 4), THRESHOLD)


def cross_validate(examples: Sequence[LabelledClaim]) -> list[Verdict]:
    groups = [one.group for one in examples]
    if len(set(groups)) < FOLDS:
        raise InputError(f"Too few claims: cross-validation needs at least {FOLDS} groups.")
    verdicts = {}
    for seen, unseen in GroupKFold(FOLDS).split(groups, groups=groups):
        model = fit_support_model([examples[i] for i in seen])
        for i in unseen:
            verdicts[i] = worst_of([model.judge(finding) for finding in examples[i].findings])
    return [verdicts[i] for i in range(len(examples))]


def measure(examples: Sequence[LabelledClaim]) -> dict[str, dict[str, float]]:
    """Cross-validated figures for each input file."""
    verdicts = cross_validate(examples)
    scores, passed = np.array([one.score for one in verdicts]), np.array([one.passed for one in verdicts])
    supported = np.array([one.supported for one in examples])
    figures = {}
    for source in dict.fromkeys(one.source for one in examples):
        own = np.array([one.source == source for one in examples])
        if len(set(supported[own])) < 2:
            raise InputError(f"{source} needs both supported and unsupported claims.")
        figures[source] = {
            "claims": int(own.sum()),
            "auc": round(float(roc_auc_score(supported[own], scores[own])), 3),
            "miss_rate": round(float(passed[own & ~supported].mean()), 3),
            "false_alarm_rate": round(float(1 - passed[own & supported].mean()), 3),
        }
    return figures


def _label(row: Record) -> bool:
    if not isinstance(label := row.fields.get("supported"), bool):
        raise InputError(f'Line {row.line}: "supported" must be true or false.')
    return label


def _group(row: Record) -> str:
    return str(group) if type(group := row.fields.get("group")) is int else row.text("group")
