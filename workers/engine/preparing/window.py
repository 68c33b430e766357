"""What the rewriter reads in one piece, and what it wrote from that. The salience model reads both."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from summaries.core.words import with_stop
from workers.engine.backends.interfaces import Beam
from workers.engine.preparing.corpus import Corpus, SourceSentence, words_in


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


def as_text(
    corpus: Corpus,
    sentences: Iterable[SourceSentence],
    sender: Callable[[SourceSentence], str] = lambda _: "",
) -> str:
    """Sentences in source order, under their titles and headings, with a mark where some are left out."""
    parts: list[str] = []
    last: SourceSentence | None = None
    for sentence in sentences:
        title = corpus.documents[sentence.source.document].title
        is_same_document = last is not None and last.source.document == sentence.source.document
        if not is_same_document:
            parts.append(f"\n\n\n{title}")
        if not (last and is_same_document and last.section == sentence.section):
            parts.append(f"\n\n{sentence.heading}\n" if sentence.heading != title else "\n")
        elif last.place + 1 < sentence.place:
            parts.append("\n… ")
        else:
            parts.append(" " if last.paragraph == sentence.paragraph else "\n")
        goes_on = last and parts[-1] == " " and last.speaker  # a turn names its speaker once
        if (name := sender(sentence)) and not (last and sender(last) == name):
            parts.append(f"{name} wrote: ")
        parts.append(sentence.said if goes_on else sentence.tidied)
        last = sentence
    return "".join(parts).strip()
