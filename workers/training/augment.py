"""Strips titles and paragraph breaks from some salience examples, since real uploads often lack them."""

import random
from dataclasses import replace

from summaries.core.document import Block, BlockKind
from workers.engine.preparing.corpus import Corpus
from workers.training.data import Example


def augment(example: Example, rng: random.Random) -> None:
    documents = example.task.corpus.documents
    if rng.random() < 0.5:
        documents = [replace(document, title="") for document in documents]
    if rng.random() < 0.3:
        documents = [
            replace(
                document,
                blocks=(Block(0, len(document.text), BlockKind.PARAGRAPH),),
                sentences=tuple(sentence._replace(block=0) for sentence in document.sentences),
            )
            for document in documents
        ]
    example.task = replace(example.task, corpus=Corpus(documents))
