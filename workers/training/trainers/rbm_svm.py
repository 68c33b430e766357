"""Trains the RBMs layer by layer without labels, then an SVM on the oracle labels."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import torch
from sklearn.svm import SVC

from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.scale import Features, Scale
from workers.engine.methods.learned.networks.heads.features import features_of, standardized
from workers.engine.methods.learned.networks.rbm_svm.model import RBMS, compressed, margins
from workers.training.data import Epoch, Example, TrainingData
from workers.training.heads import with_both_labels
from workers.training.loop import fit
from workers.training.rbm import Rbm, local_layer

DEFAULTS: dict[str, Any] = {
    "first_rbm": 64,
    "second_rbm": 32,
    "epochs": 30,
    "learning_rate": 0.01,
    "sentences": 6000,  # that the SVM learns from: its time grows with their square
    "penalty": 1.0,
}
PARTS = ("rbm",)

_BATCH = 128
_KERNEL_REACH = 3  # kernel width, in variances of the codes; a wide one keeps top scores distinct


def train(data: TrainingData) -> Checkpoint:
    settings = {**DEFAULTS, **data.settings, "without": sorted(data.without)}
    rng = np.random.default_rng(data.seed)
    torch.manual_seed(data.seed)
    features, labels = _balanced(data.training, settings["sentences"], rng)
    held_features, held_labels = _balanced(data.held_out, settings["sentences"], rng)
    scale = Scale.fitted_to([features])
    rows, held_rows = standardized(features, scale), standardized(held_features, scale)

    arrays = {"local": local_layer(rows, scale.names)}
    for name in () if "rbm" in data.without else RBMS:
        arrays |= _rbm(name, compressed(rows, arrays), compressed(held_rows, arrays), data, settings)
    codes, held_codes = compressed(rows, arrays), compressed(held_rows, arrays)
    arrays |= _svm(codes, labels, settings["penalty"])
    hinges = (
        float(np.maximum(0, 1 - signs * margins(part, arrays)).mean())
        for part, signs in ((codes, labels), (held_codes, held_labels))
    )
    data.history.append(Epoch("svm", *hinges))
    kept = {name: np.ascontiguousarray(array, dtype=np.float32) for name, array in arrays.items()}
    return Checkpoint(settings, kept, {"features": asdict(scale)})


def _balanced(examples: Sequence[Example], most: int, rng: np.random.Generator) -> tuple[Features, Floats]:
    """Each text's oracle sentences (+1) and as many others (-1), so that its length predicts nothing."""
    examples = with_both_labels(examples)
    parts: list[Features] = []
    signs: list[int] = []
    for index in rng.permutation(len(examples)):
        labels, features = examples[index].labels, features_of(examples[index].task)
        picked = np.flatnonzero(labels)
        rows = np.concatenate([picked, rng.choice(np.flatnonzero(~labels), len(picked))])
        parts.append({name: values[rows] for name, values in features.items()})
        signs += [1] * len(picked) + [-1] * len(picked)
        if len(signs) >= most:
            break
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}, np.array(signs, float)


def _rbm(
    name: str, rows: Floats, held_rows: Floats, data: TrainingData, settings: Mapping[str, Any]
) -> dict[str, Floats]:
    rbm = Rbm(rows.shape[1], settings[name], is_gaussian=name == RBMS[0]).to(data.device)
    fit(
        rbm,
        lambda batch: rbm.loss(torch.stack(list(batch))),
        list(torch.tensor(rows, dtype=torch.float32, device=data.device)),
        list(torch.tensor(held_rows, dtype=torch.float32, device=data.device)),
        data,
        stage=name.replace("_", " "),
        batch_size=_BATCH,
        learning_rate=settings["learning_rate"],
        epochs=settings["epochs"],
    )
    return {f"{name}.{part}": values.cpu().numpy() for part, values in rbm.state_dict().items()}


def _svm(codes: Floats, labels: Floats, penalty: float) -> dict[str, Floats]:
    gamma = 1 / (_KERNEL_REACH * codes.var(axis=0).sum() + 1e-9)
    svm = SVC(C=penalty, gamma=gamma).fit(codes, labels)
    return {
        "svm.support": svm.support_vectors_,
        "svm.weights": svm.dual_coef_[0],
        "svm.bias": svm.intercept_,
        "svm.gamma": np.array([gamma]),
    }
