from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.networks.graph_net.model import GraphNet
from workers.engine.training.data import TrainingData
from workers.engine.training.heads import SHARED_DEFAULTS, train_head

DEFAULTS = {**SHARED_DEFAULTS, "neighbours": 6}
PARTS = ("graph",)


def train(data: TrainingData) -> Checkpoint:
    return train_head(GraphNet, data, DEFAULTS)
