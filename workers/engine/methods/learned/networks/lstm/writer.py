"""Writes a title from a text's opening with a trained network, and links it to its sources."""

from collections.abc import Sequence

import torch

from summaries.core.summary import SentenceKind, SummarySentence
from summaries.core.text.lang import zh
from summaries.core.text.numbers import numbers_in
from workers.engine.backends.checkpoints import Checkpoint
from workers.engine.checking.rules import number_faults
from workers.engine.methods.learned.networks.lstm.network import PointerGenerator
from workers.engine.methods.learned.networks.lstm.search import Hypothesis, search
from workers.engine.methods.learned.networks.lstm.tokens import InputToken, Opening, as_title
from workers.engine.methods.learned.networks.lstm.vocabulary import Vocabulary
from workers.engine.text.terms import content_terms, terms_of


class TitleWriter:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.most_tokens: int = checkpoint.settings["read"]
        self.longest_title: int = checkpoint.settings["title"]
        self.languages: list[str] = checkpoint.tables["languages"]
        self._vocabulary = Vocabulary(**checkpoint.tables["vocabulary"])
        self._network = PointerGenerator(self._vocabulary, checkpoint.settings).float().eval()
        self._network.load_state_dict(
            {name: torch.tensor(array) for name, array in checkpoint.arrays.items()}
        )

    def title(self, opening: Opening, budget: int, is_english: bool) -> SummarySentence | None:
        """The likeliest title whose figures are all in its sources, or None."""
        text = opening.words
        # Bar numbers that the text lacks: the model tends to write "Five stars" whatever the review says.
        figures = set(filter(_is_figure, self._vocabulary.choices([]))).difference(text)
        for found in search(self._network, self._vocabulary, text, min(budget, self.longest_title), figures):
            title = _linked(found, opening.tokens, is_english)
            if not number_faults(title.text, " ".join(source.quote for source in title.sources)):
                return title
        return None


def _is_figure(word: str) -> bool:
    return word in zh.NUMERALS or bool(numbers_in(f"a {word}"))  # so that "dozen" counts


def _linked(title: Hypothesis, tokens: Sequence[InputToken], is_english: bool) -> SummarySentence:
    """The title, citing the most attended sentence and those that supplied its content words or figures."""
    attended = torch.stack(title.attention).sum(0)
    by_sentence = torch.bincount(torch.tensor([token.sentence.index for token in tokens]), attended).tolist()
    cited = {max((token.sentence for token in tokens), key=lambda sentence: by_sentence[sentence.index])}
    spellings = []
    for word, attention in zip(title.words, title.attention, strict=True):
        places = [place for place, token in enumerate(tokens) if token.word == word]
        origin = tokens[places[int(attention[places].argmax())]] if places else None
        spellings.append(origin.spelling if origin else word)
        if origin and (content_terms(terms_of(word)) or _is_figure(word)):
            cited.add(origin.sentence)
    sources = tuple(sentence.source for sentence in sorted(cited))
    return SummarySentence(as_title(spellings, is_english), SentenceKind.REWRITTEN, sources)
