from collections import Counter
from collections.abc import Sequence

from workers.engine.backends.checkpoints import Learned
from workers.engine.networks.topic_bert.model import TopicBert
from workers.engine.text.terms import content_terms
from workers.engine.training.data import Case, Lesson
from workers.engine.training.heads import SHARED_DEFAULTS, teach

DEFAULTS = {**SHARED_DEFAULTS, "topics": 12, "vocabulary": 1200, "topic_weight": 0.2}
PARTS = ("topics",)

_FEWEST_TEXTS = 3  # a rarer word makes no topic, and could be a name that the weights should not give away


def train(lesson: Lesson) -> Learned:
    size = {**DEFAULTS, **lesson.settings}["vocabulary"]
    return teach(TopicBert, lesson, DEFAULTS, vocabulary=_vocabulary(lesson.training, int(size)))


def _vocabulary(cases: Sequence[Case], size: int) -> list[str]:
    holders = Counter(
        term
        for case in cases
        for term in content_terms([term for unit in case.task.corpus.units for term in unit.terms])
        if term.isalpha()
    )
    common = sorted(holders, key=lambda term: (-holders[term], term))[:size]
    return sorted(term for term in common if holders[term] >= _FEWEST_TEXTS)
