"""Beam search over what the decoder can write or copy."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import islice, pairwise

import torch
from torch import Tensor

from workers.engine.methods.learned.networks.lstm.network import LSTMState, PointerGenerator
from workers.engine.methods.learned.networks.lstm.tokens import COMMA, STOP
from workers.engine.methods.learned.networks.lstm.vocabulary import END, START, Vocabulary, batch_of
from workers.engine.text.terms import content_terms, terms_of

_BEAMS = 4


@dataclass(frozen=True)
class Hypothesis:
    state: LSTMState
    words: tuple[str, ...] = ()
    attention: tuple[Tensor, ...] = ()  # for each word, over the places in the text
    log_probability: float = 0.0

    @property
    def length(self) -> int:
        return len(self.words) - self.words.count(COMMA)


@torch.inference_mode()
def search(
    network: PointerGenerator, vocabulary: Vocabulary, text: list[str], most_words: int, barred: Set[str]
) -> list[Hypothesis]:
    """Finished titles, the likeliest for its length first. None is empty or has a barred word."""
    batch, choices = batch_of([(text, [])], vocabulary), vocabulary.choices(text)
    barred = {*barred, STOP, *vocabulary.words[: END + 1]}
    memory, state = network.encode(batch.text)
    beams, finished = [Hypothesis(state)], []
    while beams:
        longer = []
        for beam in beams:
            previous = torch.tensor([vocabulary.read(beam.words[-1:]) or [START]])
            step = network.decode(batch.text, memory, previous, beam.state)
            chances = torch.cat([step.writing[0, 0], torch.zeros(len(text))])
            totals = beam.log_probability + chances.index_add(0, batch.copies[0], step.copying[0, 0]).log()
            if beam.words and beam.words[-1] != COMMA:
                finished.append(replace(beam, log_probability=float(totals[END])))
            if beam.length < most_words:
                attention = (*beam.attention, step.attention[0, 0, : len(text)])
                longer += [
                    Hypothesis(step.state, (*beam.words, word), attention, total)
                    for word, total in islice(_next_words(beam.words, totals, choices, barred), _BEAMS)
                ]
        beams = sorted(longer, key=lambda beam: -beam.log_probability)[:_BEAMS]
    return sorted(finished, key=lambda title: -title.log_probability / (len(title.words) + 1))


def _next_words(
    words: Sequence[str], totals: Tensor, choices: Sequence[str], barred: Set[str]
) -> Iterator[tuple[str, float]]:
    for column in totals.argsort(descending=True, stable=True)[: int(totals.isfinite().sum())].tolist():
        if (word := choices[column]) not in barred and _may_follow(words, word):
            yield word, float(totals[column])


def _may_follow(words: Sequence[str], word: str) -> bool:
    """Small decoders repeat themselves, so bar a repeated content word, a doubled word or a repeated pair."""
    if not words:
        return bool(terms_of(word))
    if word not in words:
        return True
    return not (content_terms(terms_of(word)) or word == words[-1] or (words[-1], word) in pairwise(words))
