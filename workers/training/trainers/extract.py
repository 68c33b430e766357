"""`train extract`: fine-tunes the shipped salience networks, so that a few dozen pairs are of use."""

from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.extracting.scoring.salience import shipped_mlp
from workers.training.data import Example, TrainingData
from workers.training.salience.fitter import SalienceFitter
from workers.training.salience.mlp import DEFAULTS

PARTS = ()


def prepare(example: Example) -> object:
    return example.task.vectors


def train(data: TrainingData) -> Checkpoint:
    fitter = SalienceFitter(data, shipped_mlp)
    fitter.fit_from_source()
    tables = {name: network.to_dict() for name, network in fitter.networks.items()}
    return Checkpoint({**DEFAULTS, **data.settings}, tables=tables)
