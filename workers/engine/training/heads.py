"""Trains a head to put its weight on the sentences that greedy ROUGE picks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from summaries.core.errors import InputError
from workers.engine.backends.checkpoints import Learned
from workers.engine.networks.heads.features import Scale, features_of
from workers.engine.networks.heads.head import Head, Inputs, vector_space
from workers.engine.scoring.mlp import Features
from workers.engine.training.data import Case, Lesson
from workers.engine.training.loop import fit

SHARED_DEFAULTS = {"width": 48, "dropout": 0.2, "muted_share": 0.25, "learning_rate": 0.003, "epochs": 20}


def instructive(cases: Sequence[Case]) -> list[Case]:
    """Those with both a sentence to pick and one to leave."""
    if not (found := [case for case in cases if case.labels.any() and not case.labels.all()]):
        raise InputError(
            "There is nothing to learn or to test on. Add pairs whose text has several sentences, and "
            "whose summary shares words with some of them."
        )
    return found


def teach(kind: type[Head], lesson: Lesson, defaults: Mapping[str, Any], **tables: Any) -> Learned:
    training, held_out = instructive(lesson.training), instructive(lesson.held_out)
    features = [features_of(case.task) for case in training]
    tables |= Scale.fitted_to(features).tables
    settings = {**defaults, **lesson.settings, **vector_space(training[0].task)}
    settings["without"] = sorted(lesson.without)
    torch.manual_seed(lesson.seed)
    head = kind(settings, tables).to(lesson.device)

    def example(case: Case, features: Features) -> tuple[Inputs, Tensor]:
        shares = torch.tensor(case.labels / case.labels.sum(), dtype=torch.float32, device=lesson.device)
        return head.read(case.task, features).to(lesson.device), shares

    def loss_of(inputs: Inputs, shares: Tensor) -> Tensor:
        # So that muted vectors, which other languages get, are something that the head has met.
        if head.training and torch.rand(()) < settings["muted_share"]:
            inputs = replace(inputs, vectors=None)
        logits, own_loss = head(inputs)
        return own_loss - (shares * logits.log_softmax(0)).sum()

    fit(
        head,
        lambda batch: torch.stack([loss_of(*item) for item in batch]).mean(),
        [*map(example, training, features)],
        [example(case, features_of(case.task)) for case in held_out],
        lesson,
        learning_rate=settings["learning_rate"],
        epochs=settings["epochs"],
    )
    return Learned(settings, {name: array.cpu().numpy() for name, array in head.state_dict().items()}, tables)
