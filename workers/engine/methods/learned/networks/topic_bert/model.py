from collections import Counter
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from workers.engine.methods.learned.networks.heads.head import Head, Inputs, in_blocks
from workers.engine.preparing.task import Task

_BLOCK = 48  # sentences that attend to each other. Every block attends to the whole text's topics.
_HIDDEN = 16


class NeuralTopicModel(nn.Module):
    """A variational autoencoder over a text's bag of words. A topic's words are the vectors near its own."""

    def __init__(self, words: int, topics: int, width: int) -> None:
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(words, _HIDDEN), nn.Softplus(), nn.Linear(_HIDDEN, 2 * topics))
        self.topics = nn.Parameter(torch.randn(topics, width))
        self.words = nn.Linear(width, words)

    def forward(self, bag: Tensor) -> tuple[Tensor, Tensor]:
        """The text's topic mixture, and the negative ELBO per word."""
        mean, log_variance = self.encoder(bag.log1p()).chunk(2)
        drawn = mean + torch.randn_like(mean) * (log_variance / 2).exp() if self.training else mean
        shares = drawn.softmax(0)
        chances = shares @ self.words(self.topics).softmax(1)
        divergence = (mean**2 + log_variance.exp() - 1 - log_variance).sum() / 2
        return shares, (divergence - bag @ (chances + 1e-10).log()) / bag.sum().clamp(min=1)


class TopicBert(Head):
    def __init__(self, settings: Mapping[str, Any], tables: Mapping[str, Any]) -> None:
        super().__init__(settings, tables)
        width, self.vocabulary = settings["width"], tables["vocabulary"]
        self.topic_model = NeuralTopicModel(max(1, len(self.vocabulary)), settings["topics"], width)
        self.to_topics = nn.Linear(settings["vector_size"], width, bias=False)
        self.from_match = nn.Linear(1, width, bias=False)
        self.transformer = nn.TransformerEncoderLayer(
            width, 2 - width % 2, 2 * width, dropout=0, batch_first=True, norm_first=True
        )
        self.output = nn.Linear(width, 1)

    def read_extra(self, task: Task) -> dict[str, Tensor]:
        counts = Counter(term for sentence in task.corpus.sentences for term in sentence.terms)
        return {"bag": torch.tensor([counts[term] for term in self.vocabulary] or [0], dtype=torch.float32)}

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        states = self.sentences(inputs)
        topics, topic_loss = states[:0], states.new_zeros(())
        # Topics are matched against the sentence vectors, so without vectors they are skipped.
        if inputs.vectors is not None and "topics" not in self.without:
            shares, topic_loss = self.topic_model(inputs.extra["bag"])
            match = (self.to_topics(inputs.vectors) @ self.topic_model.topics.T).softmax(1)
            states = states + self.from_match(match @ shares[:, None])
            topics = self.topic_model.topics * shares[:, None]
        blocks = in_blocks(states, _BLOCK)
        tokens = torch.cat([topics.expand(len(blocks), -1, -1), blocks], dim=1)
        is_sentence = in_blocks(torch.ones_like(states[:, :1]), _BLOCK)[..., 0]
        is_padding = nn.functional.pad(is_sentence, (len(topics), 0), value=1) == 0
        read = self.transformer(tokens, src_key_padding_mask=is_padding)[:, len(topics) :]
        return self.output(read.flatten(0, 1)[: len(states)])[:, 0], self.settings[
            "topic_weight"
        ] * topic_loss
