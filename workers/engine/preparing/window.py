"""What the rewriter reads in one piece, and what it wrote from that. The salience model reads both."""

from collections.abc import Sequence
from dataclasses import dataclass

from summaries.core.words import with_stop
from workers.engine.backends.interfaces import Beam
from workers.engine.preparing.corpus import SourceSentence, words_in


@dataclass(frozen=True)
class Window:
    sentences: tuple[SourceSentence, ...]

    @property
    def text(self) -> str:
        # List items have no stop, and the model would run them together.
        return " ".join(with_stop(sentence.tidied) for sentence in self.sentences)

    @property
    def words(self) -> int:
        return words_in(self.sentences)


@dataclass(frozen=True)
class RewrittenWindow:
    window: Window
    beams: Sequence[Beam]
