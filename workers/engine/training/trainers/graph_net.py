from workers.engine.backends.checkpoints import Learned
from workers.engine.networks.graph_net.model import GraphNet
from workers.engine.training.data import Lesson
from workers.engine.training.heads import SHARED_DEFAULTS, teach

DEFAULTS = {**SHARED_DEFAULTS, "neighbours": 6}
PARTS = ("graph",)


def train(lesson: Lesson) -> Learned:
    return teach(GraphNet, lesson, DEFAULTS)
