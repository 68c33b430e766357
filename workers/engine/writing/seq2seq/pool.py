"""What the summary can be made of: the beams' sentences, and source sentences to fall back on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from summaries.core.summary import SentenceKind, SummarySentence
from workers.engine.extracting.selection.extraction import source_passages
from workers.engine.extracting.selection.passages import Passage
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.writing.seq2seq.linking import tidied

# Discounts that favour rewrites, since the extractive summary is already shown beside this one.
COPIED = 0.9
NOT_FROM_BEAMS = 0.93
ALREADY_SHOWN = 0.9


def gather(
    corpus: Corpus,
    written: Sequence[Passage],
    shortlist: Iterable[SourceSentence],
    shown: Iterable[SummarySentence],
) -> list[Passage]:
    def form(original: SourceSentence) -> SummarySentence:
        return tidied(original) if original.language == "en" else original.copied()

    cited = sorted({index for passage in written for index in passage.indices})
    sentences = {
        original.index: original for original in [*shortlist, *(corpus.sentences[index] for index in cited)]
    }
    fallbacks = [
        replace(passage, readability=passage.readability * NOT_FROM_BEAMS)
        for passage in source_passages(corpus, sentences.values(), form)
    ]
    distinct: dict[tuple[str, ...], Passage] = {}
    for passage in [*written, *fallbacks]:
        distinct.setdefault(tuple(sentence.text for sentence in passage.sentences), passage)
    shown_texts = {sentence.text for sentence in shown}
    return [_discounted(passage, shown_texts) for passage in distinct.values()]


def _discounted(passage: Passage, shown: set[str]) -> Passage:
    factors = [
        (COPIED if sentence.kind is SentenceKind.COPIED else 1)
        * (ALREADY_SHOWN if sentence.text in shown else 1)
        for sentence in passage.sentences
    ]
    return replace(passage, readability=passage.readability * sum(factors) / len(factors))
