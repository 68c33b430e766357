"""`train extract`: goes on from the shipped networks, so that a few dozen pairs are of use."""

from workers.engine.backends.checkpoints import Learned
from workers.engine.scoring.salience import shipped_network
from workers.engine.training.data import Case, Lesson
from workers.engine.training.salience.fitter import ScorerFitter
from workers.engine.training.salience.mlp import DEFAULTS

PARTS = ()


def prepare(case: Case) -> object:
    return case.task.vectors


def train(lesson: Lesson) -> Learned:
    fitter = ScorerFitter(lesson, shipped_network)
    fitter.fit_from_source()
    tables = {name: network.to_dict() for name, network in fitter.networks.items()}
    return Learned({**DEFAULTS, **lesson.settings}, tables=tables)
