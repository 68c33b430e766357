"""`train extract`: goes on from the shipped networks, so that a few dozen pairs are of use."""

from workers.engine.learned.lesson import Case, Learned, Lesson
from workers.engine.learned.scorer.fitter import ScorerFitter
from workers.engine.learned.scorer.networks import DEFAULTS
from workers.engine.scoring.scorer import shipped_network

PARTS = ()


def prepare(case: Case) -> object:
    return case.task.vectors


def train(lesson: Lesson) -> Learned:
    fitter = ScorerFitter(lesson, shipped_network)
    fitter.fit_from_source()
    tables = {name: network.to_dict() for name, network in fitter.networks.items()}
    return Learned({**DEFAULTS, **lesson.settings}, tables=tables)
