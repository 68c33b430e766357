"""The loop's extractive side: the source's own sentences for what the written summary says."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy

import numpy as np

from summaries.core.summary import SummarySentence
from summaries.core.text.numbers import figures_in
from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.extracting.selection.extraction import extract
from workers.engine.preparing.corpus import SourceSentence, words_in
from workers.engine.preparing.task import Task

_CITED_SHARE = 0.7  # of salience, that goes to the sources of the written sentences


def key_sentences(
    task: Task, model: SalienceModel, salience: Floats, written: Sequence[SummarySentence]
) -> tuple[SummarySentence, ...]:
    """The writer judges what matters better than the salience model does, and under which heading."""
    shares = np.zeros(len(salience))
    headings: dict[int, str] = {}
    # A sentence on a change cites the old figure and the new, and the old may not stand alone.
    companions: dict[SourceSentence, set[SourceSentence]] = defaultdict(set)
    for sentence in written:
        for source in task.corpus.cited_by(sentence):
            shares[source.index] += 1 / len(sentence.sources) / len(written)
            headings.setdefault(source.index, sentence.aspect)
            if figures_in(source.said) - figures_in(sentence.text):
                companions[source].update(task.corpus.cited_by(sentence))
    guided = copy(task)  # which keeps its vectors
    guided.plan = task.plan and task.plan.with_headings(headings)
    guided.companions = companions
    steered = (1 - _CITED_SHARE) * salience + _CITED_SHARE * shares
    # The writer passes over what the text takes back, so nothing else is used if its sources fill the room.
    cited = [task.corpus.sentences[index] for index in sorted(headings)]
    is_enough = task.plan is None and words_in(cited) >= task.options.words
    return extract(guided, model, steered, among=cited if is_enough else ())
