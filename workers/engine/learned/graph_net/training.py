from workers.engine.learned.graph_net.model import GraphNet
from workers.engine.learned.heads.teaching import SHARED_DEFAULTS, teach
from workers.engine.learned.lesson import Learned, Lesson

DEFAULTS = {**SHARED_DEFAULTS, "neighbours": 6}
PARTS = ("graph",)


def train(lesson: Lesson) -> Learned:
    return teach(GraphNet, lesson, DEFAULTS)
