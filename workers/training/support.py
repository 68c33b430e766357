"""Fits the support head on labelled claims, and cross-validates it by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler
from tqdm import tqdm

from summaries.core.errors import InputError
from workers.engine.backends.entailment import CrossEncoderEntailment
from workers.engine.backends.interfaces import Backends, Inference
from workers.engine.backends.support_head import SupportHead
from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.support import REFUSED, by_model, by_rules
from workers.engine.common.arrays import Floats
from workers.evaluation.claims import claims_of, worst_of
from workers.readers.jsonl import Record, read_records

FOLDS = 5
_REGULARIZATION = 0.0005  # strong, since there are more weights than examples


@dataclass(frozen=True)
class ReadClaim:
    claim: Claim
    ruled: Verdict | None
    read: tuple[Inference, Floats] | None  # with its states. None if a rule decides, or it is too long

    def verdict(self, head: SupportHead) -> Verdict:
        inference = self.read[0]._replace(support=float(head.score(self.read[1]))) if self.read else None
        return self.ruled or by_model(self.claim, inference)


@dataclass(frozen=True)
class LabelledClaim:
    source: str
    group: str
    supported: bool
    sentences: Sequence[ReadClaim]
    weight: float = 1


def read_claims(
    paths: Sequence[Path], backends: Backends, checker: CrossEncoderEntailment
) -> list[LabelledClaim]:
    def read(claim: Claim) -> ReadClaim:
        ruled = by_rules(claim)
        return ReadClaim(claim, ruled, None if ruled else checker.with_states(claim.premise, claim.text))

    # Every row is read before the checker runs, so that a bad one is reported early.
    rows = [
        (path.stem, _group(row), _label(row), _weight(row), claims_of(row, backends))
        for path in paths
        for row in read_records(path)
    ]
    return [
        LabelledClaim(source, group, supported, list(map(read, claims)), weight)
        for source, group, supported, weight, claims in tqdm(rows, unit="claim", disable=None)
    ]


def fit_support_head(examples: Sequence[LabelledClaim]) -> SupportHead:
    # The label of a longer claim does not say which of its sentences is at fault.
    usable = [
        (read[1], one) for one in examples if len(one.sentences) == 1 and (read := one.sentences[0].read)
    ]
    states, labels = [own for own, _ in usable], [one.supported for _, one in usable]
    if len(set(labels)) < 2:
        raise InputError("Too few claims: fitting needs supported and unsupported ones that break no rule.")
    scaler = StandardScaler().fit(states)
    model = LogisticRegression(C=_REGULARIZATION, max_iter=1000)
    model.fit(scaler.transform(states), labels, sample_weight=[one.weight for _, one in usable])
    weights = model.coef_[0] / scaler.scale_
    return SupportHead(weights, float(model.intercept_[0] - weights @ scaler.mean_))


def cross_validate(examples: Sequence[LabelledClaim]) -> list[Verdict]:
    groups = [one.group for one in examples]
    if len(set(groups)) < FOLDS:
        raise InputError(f"Too few claims: cross-validation needs at least {FOLDS} groups.")
    verdicts = {}
    for seen, unseen in GroupKFold(FOLDS).split(groups, groups=groups):
        head = fit_support_head([examples[i] for i in seen])
        for i in unseen:
            verdicts[i] = worst_of([one.verdict(head) for one in examples[i].sentences])
    return [verdicts[i] for i in range(len(examples))]


def measure(examples: Sequence[LabelledClaim]) -> dict[str, dict[str, float]]:
    """Cross-validated figures for each input file."""
    verdicts = cross_validate(examples)
    scores, passed = np.array([one.score for one in verdicts]), np.array([one.passed for one in verdicts])
    supported, doubtful = np.array([one.supported for one in examples]), ~passed & (scores >= REFUSED)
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
            "passed": int((own & passed).sum()),
            "passed_and_wrong": int((own & passed & ~supported).sum()),
            "doubtful": int((own & doubtful).sum()),
            "doubtful_and_wrong": int((own & doubtful & ~supported).sum()),
        }
    return figures


def _label(row: Record) -> bool:
    if not isinstance(label := row.fields.get("supported"), bool):
        raise InputError(f'Line {row.line}: "supported" must be true or false.')
    return label


def _weight(row: Record) -> float:
    if type(weight := row.fields.get("weight", 1)) not in (int, float) or not 0 < weight <= 100:
        raise InputError(f'Line {row.line}: "weight" must be a number above 0, and at most 100.')
    return float(weight)


def _group(row: Record) -> str:
    return str(group) if type(group := row.fields.get("group")) is int else row.text("group")
