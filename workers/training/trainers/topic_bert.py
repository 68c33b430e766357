from collections import Counter
from collections.abc import Sequence

from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.methods.learned.networks.topic_bert.model import TopicBert
from workers.engine.text.terms import content_terms
from workers.training.data import Example, TrainingData
from workers.training.heads import SHARED_DEFAULTS, train_head

DEFAULTS = {**SHARED_DEFAULTS, "topics": 12, "vocabulary": 1200, "topic_weight": 0.2}
PARTS = ("topics",)

_FEWEST_TEXTS = 3  # a rarer word makes no topic, and could leak a private name


def train(data: TrainingData) -> Checkpoint:
    size = {**DEFAULTS, **data.settings}["vocabulary"]
    return train_head(TopicBert, data, DEFAULTS, vocabulary=_vocabulary(data.training, int(size)))


def _vocabulary(examples: Sequence[Example], size: int) -> list[str]:
    holders = Counter(
        term
        for example in examples
        for term in content_terms(
            [term for sentence in example.task.corpus.sentences for term in sentence.terms]
        )
        if term.isalpha()
    )
    common = sorted(holders, key=lambda term: (-holders[term], term))[:size]
    return sorted(term for term in common if holders[term] >= _FEWEST_TEXTS)
