"""A neural topic model: a variational autoencoder over a text's bag of words."""

import torch
from torch import Tensor, nn

_HIDDEN = 16


class NeuralTopicModel(nn.Module):
    """Topics and words are vectors of one space. A topic's words are those that lie near it."""

    def __init__(self, words: int, topics: int, width: int) -> None:
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(words, _HIDDEN), nn.Softplus(), nn.Linear(_HIDDEN, 2 * topics))
        self.topics = nn.Parameter(torch.randn(topics, width))
        self.words = nn.Linear(width, words)

    def forward(self, bag: Tensor) -> tuple[Tensor, Tensor]:
        """The text's shares of the topics, and the negative evidence bound for each of its words."""
        mean, log_variance = self.encoder(bag.log1p()).chunk(2)
        drawn = mean + torch.randn_like(mean) * (log_variance / 2).exp() if self.training else mean
        shares = drawn.softmax(0)
        chances = shares @ self.words(self.topics).softmax(1)
        divergence = (mean**2 + log_variance.exp() - 1 - log_variance).sum() / 2
        return shares, (divergence - bag @ (chances + 1e-10).log()) / bag.sum().clamp(min=1)
