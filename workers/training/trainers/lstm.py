"""Fits the title writer to texts and their titles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from summaries.core.errors import InputError
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.methods.learned.networks.lstm.network import ENCODERS, HEADS, PointerGenerator
from workers.engine.methods.learned.networks.lstm.tokens import Opening, title_words
from workers.engine.methods.learned.networks.lstm.vocabulary import Pair, Vocabulary, batch_of
from workers.training.data import Example, TrainingData
from workers.training.loop import fit

DEFAULTS: dict[str, Any] = {
    "encoder": "lstm",
    "width": 96,
    "dropout": 0.1,
    "read": 80,  # tokens of a text
    "title": 12,  # tokens of a title
    "vocabulary": 5000,
    "writable": 1500,
    "batch": 48,
    "rate": 0.003,
    "epochs": 30,
}
_LEAST_LANGUAGE_SHARE = 0.05  # of the documents, for the model to claim that language


def train(data: TrainingData) -> Checkpoint:
    settings = _checked({**DEFAULTS, **data.settings})
    training, held_out = (_pairs(examples, settings) for examples in (data.training, data.held_out))
    vocabulary = Vocabulary.of(training, settings["vocabulary"], settings["writable"])
    torch.manual_seed(data.seed)
    network = PointerGenerator(vocabulary, settings)
    fit(
        network,
        lambda pairs: network.loss(batch_of(pairs, vocabulary)),
        training,
        held_out,
        data,
        epochs=settings["epochs"],
        batch_size=settings["batch"],
        learning_rate=settings["rate"],
        length_of=lambda pair: len(pair[0]),
    )
    arrays = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
    words = {"words": vocabulary.words, "writable": vocabulary.writable}
    return Checkpoint(settings, arrays, {"vocabulary": words, "languages": _languages(data.training)})


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    if settings["encoder"] not in ENCODERS:
        raise InputError(f"There is no encoder {settings['encoder']!r}. Choose from: {', '.join(ENCODERS)}.")
    for name in DEFAULTS.keys() - {"encoder", "dropout"}:
        if not settings[name] > 0:
            raise InputError(f"The setting {name} must be above 0, not {settings[name]}.")
    if settings["width"] % HEADS:
        raise InputError(f"The width must be a multiple of {HEADS}, not {settings['width']}.")
    if not 0 <= settings["dropout"] < 1:
        raise InputError(f"The dropout must be at least 0 and below 1, not {settings['dropout']}.")
    return settings


def _pairs(examples: Sequence[Example], settings: Mapping[str, Any]) -> list[Pair]:
    pairs: list[Pair] = []
    for example in examples:
        text = Opening.of(example.task.corpus, settings["read"]).words
        titles = (title_words(reference)[: settings["title"]] for reference in example.references)
        pairs += [(text, title) for title in titles if text and title]
    if not pairs:
        raise InputError("Too few rows have a reference with words in it to train on and to hold out.")
    return pairs


def _languages(examples: Sequence[Example]) -> list[str]:
    counts = Counter(document.language for example in examples for document in example.task.corpus.documents)
    return sorted(code for code, count in counts.items() if count >= _LEAST_LANGUAGE_SHARE * counts.total())
