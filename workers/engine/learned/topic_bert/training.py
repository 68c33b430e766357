from collections import Counter
from collections.abc import Sequence

from workers.engine.learned.heads.teaching import SHARED_DEFAULTS, teach
from workers.engine.learned.lesson import Case, Learned, Lesson
from workers.engine.learned.topic_bert.model import TopicBert
from workers.engine.text.terms import content_terms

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
