"""Keeps a rewrite from mixing the figures of different sources."""

from collections.abc import Sequence
from dataclasses import replace

from summaries.core.summary import SentenceKind, SummarySentence
from summaries.core.words import count_words
from workers.engine.digest.backing import contradicts
from workers.engine.digest.quantities import TOLLS
from workers.engine.digest.statements import Statements
from workers.engine.selection.budget import ceiling, shorten


def unblended(
    sentences: Sequence[SummarySentence], statements: Statements, budget: int
) -> list[SummarySentence]:
    """Replace each rewrite that mixes documents' figures with its main source, shortened if need be."""
    room = ceiling(budget) - sum(count_words(sentence.text) for sentence in sentences)
    shown = {sentence.text for sentence in sentences}
    kept = []
    for sentence in sentences:
        if not _is_blend(sentence, statements):
            kept.append(sentence)
            continue
        room += count_words(sentence.text)
        original = statements.of(sentence).sentence
        if original.text not in shown:
            source = (
                original.copied()
                if original.words <= room
                else shorten(statements.corpus, original, room * 100 // 115 or 1)
            )
            kept.append(replace(source, fell_back=True))
            room -= count_words(source.text)
            shown.add(original.text)
    return kept


def _is_blend(sentence: SummarySentence, statements: Statements) -> bool:
    """A rewrite's figures must all come from one document, and no sentence that it cites may dispute them."""
    if sentence.kind is SentenceKind.COPIED:
        return False
    written, cited = statements.of(sentence), statements.cited(sentence)
    if len(documents := {source.document for source in cited}) == 1:
        return False
    given = (frozenset().union(*(s.numbers for s in cited if s.document == d)) for d in documents)
    return not any(written.numbers <= numbers for numbers in given) or any(
        contradicts(quantity, source)
        for quantity in written.quantities
        if quantity.measure in TOLLS
        for source in cited
    )
