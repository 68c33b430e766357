from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.methods.learned.networks.graph_net.model import GraphNet
from workers.training.data import TrainingData
from workers.training.heads import SHARED_DEFAULTS, train_head

DEFAULTS = {**SHARED_DEFAULTS, "neighbours": 6}
PARTS = ("graph",)


def train(data: TrainingData) -> Checkpoint:
    return train_head(GraphNet, data, DEFAULTS)
