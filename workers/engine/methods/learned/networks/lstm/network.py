"""Stacked LSTM encoder, and an LSTM decoder that at each step either writes a word or copies one.

Our choices: the encoder reads in both directions and has a shortcut around each layer, and one embedding
table serves for reading and writing.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from workers.engine.methods.learned.networks.lstm.vocabulary import PAD, Batch, Vocabulary

LSTMState = tuple[Tensor, Tensor]
ENCODERS = ("lstm", "transformer")
HEADS = 4
_LAYERS = 3
_LEAST_CHANCE = 1e-9


class DecoderStep(NamedTuple):
    """Each tensor's first two axes are the batch and the decoding step."""

    writing: Tensor  # the chance of writing each writable word
    copying: Tensor  # the chance of copying each place; with `writing` it sums to 1
    attention: Tensor
    state: LSTMState


class PointerGenerator(nn.Module):
    def __init__(self, vocabulary: Vocabulary, settings: Mapping[str, Any]) -> None:
        super().__init__()
        width, self.writable = settings["width"], vocabulary.writable
        # The transformer has no position embedding: the one LSTM layer under it supplies word order.
        recurrent = 1 if settings["encoder"] == "transformer" else _LAYERS
        self.embedding = nn.Embedding(len(vocabulary.words), width)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.scale = width**0.5
        self.recurrent = nn.ModuleList(
            nn.LSTM(width, width // 2, batch_first=True, bidirectional=True) for _ in range(recurrent)
        )
        self.transformer = nn.ModuleList(
            nn.TransformerEncoderLayer(width, HEADS, 2 * width, 0.0, batch_first=True, norm_first=True)
            for _ in range(_LAYERS - recurrent)
        )
        self.norm = nn.LayerNorm(width)
        self.bridge = nn.Linear(width, 2 * width)
        self.decoder = nn.LSTM(width, width, batch_first=True)
        self.query = nn.Linear(width, width)
        self.mix = nn.Linear(2 * width, width)
        self.word_bias = nn.Parameter(torch.zeros(self.writable))
        self.switch = nn.Linear(3 * width, 1)
        self.dropout = nn.Dropout(settings["dropout"])

    def encode(self, text: Tensor) -> tuple[Tensor, LSTMState]:
        padding = text == PAD
        memory = self._embed(text)
        for layer in self.recurrent:
            memory = memory + layer(memory)[0]  # without the shortcut, three layers learn very slowly
        for layer in self.transformer:
            memory = layer(memory, src_key_padding_mask=padding)
        memory = self.norm(memory).masked_fill(padding[..., None], 0)
        mean = memory.sum(1) / (~padding).sum(1, keepdim=True)
        hidden, cell = self.bridge(mean)[None].chunk(2, dim=-1)
        return memory, (hidden.tanh(), cell.contiguous())

    def decode(self, text: Tensor, memory: Tensor, previous: Tensor, state: LSTMState) -> DecoderStep:
        embedded = self._embed(previous)
        hidden, state = self.decoder(embedded, state)
        scores = self.query(hidden) @ memory.transpose(1, 2) / self.scale
        attention = scores.masked_fill((text == PAD)[:, None], -torch.inf).softmax(-1)
        seen = torch.cat([hidden, attention @ memory], dim=-1)
        words = self.dropout(self.mix(seen)) @ self.embedding.weight[: self.writable].T + self.word_bias
        writes = self.switch(torch.cat([seen, embedded], dim=-1)).sigmoid()
        return DecoderStep(writes * words.softmax(-1), (1 - writes) * attention, attention, state)

    def loss(self, batch: Batch) -> Tensor:
        """The mean negative log likelihood of a title's word, whether written or copied."""
        text, copies, previous, wanted = (part.to(self.word_bias.device) for part in batch)
        memory, state = self.encode(text)
        step = self.decode(text, memory, previous, state)
        is_writable = wanted < self.writable
        written = step.writing.gather(2, (wanted * is_writable)[..., None])[..., 0] * is_writable
        copied = (step.copying * (copies[:, None] == wanted[..., None])).sum(-1)
        return -(written + copied + _LEAST_CHANCE).log()[wanted != PAD].mean()

    def _embed(self, rows: Tensor) -> Tensor:
        return self.dropout(self.embedding(rows) * self.scale)
