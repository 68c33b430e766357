"""Trains a head to put its weight on the sentences that greedy ROUGE picks."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import torch
from torch import Tensor

from summaries.core.errors import InputError
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.extracting.scoring.scale import Features, Scale
from workers.engine.methods.learned.networks.heads.features import features_of
from workers.engine.methods.learned.networks.heads.head import Head, Inputs, vector_space
from workers.training.data import Example, TrainingData
from workers.training.loop import fit

SHARED_DEFAULTS = {"width": 48, "dropout": 0.2, "muted_share": 0.25, "learning_rate": 0.003, "epochs": 20}


def with_both_labels(examples: Sequence[Example]) -> list[Example]:
    """The examples that have both a positive and a negative sentence."""
    if not (found := [example for example in examples if example.labels.any() and not example.labels.all()]):
        raise InputError(
            "There is nothing to learn or to test on. Add pairs whose text has several sentences, and "
            "whose summary shares words with some of them."
        )
    return found


def train_head(
    kind: type[Head], data: TrainingData, defaults: Mapping[str, Any], **tables: Any
) -> Checkpoint:
    training, held_out = with_both_labels(data.training), with_both_labels(data.held_out)
    features = [features_of(example.task) for example in training]
    tables["features"] = asdict(Scale.fitted_to(features))
    settings = {**defaults, **data.settings, **vector_space(training[0].task)}
    settings["without"] = sorted(data.without)
    torch.manual_seed(data.seed)
    head = kind(settings, tables).to(data.device)

    def tensors(example: Example, features: Features) -> tuple[Inputs, Tensor]:
        shares = torch.tensor(example.labels / example.labels.sum(), dtype=torch.float32, device=data.device)
        return head.read(example.task, features).to(data.device), shares

    def loss_of(inputs: Inputs, shares: Tensor) -> Tensor:
        # Sometimes drop the vectors, so that the head can cope without them, as it must in other languages.
        if head.training and torch.rand(()) < settings["muted_share"]:
            inputs = replace(inputs, vectors=None)
        logits, own_loss = head(inputs)
        return own_loss - (shares * logits.log_softmax(0)).sum()

    fit(
        head,
        lambda batch: torch.stack([loss_of(*item) for item in batch]).mean(),
        [*map(tensors, training, features)],
        [tensors(example, features_of(example.task)) for example in held_out],
        data,
        learning_rate=settings["learning_rate"],
        epochs=settings["epochs"],
    )
    return Checkpoint(
        settings, {name: array.cpu().numpy() for name, array in head.state_dict().items()}, tables
    )
