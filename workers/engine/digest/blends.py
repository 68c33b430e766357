"""Keeps a rewrite from mixing the figures of different sources."""

from collections.abc import Sequence
from dataclasses import replace

from summaries.core.summary import SentenceKind, SummarySentence
from summaries.core.words import count_words
from workers.engine.digest.meaning import Meaning, RationedCheck
from workers.engine.digest.rivals import FigureUse, are_comparable, are_rivals
from workers.engine.extracting.selection.budget import ceiling, shorten


def unblended(
    sentences: Sequence[SummarySentence], meaning: Meaning, check: RationedCheck, budget: int
) -> list[SummarySentence]:
    """Replace each rewrite that mixes documents' figures with its main source, shortened if need be."""
    room = ceiling(budget) - sum(count_words(sentence.text) for sentence in sentences)
    shown = {sentence.text for sentence in sentences}
    kept = []
    for sentence in sentences:
        if not _is_blend(sentence, meaning, check):
            kept.append(sentence)
            continue
        room += count_words(sentence.text)
        original = meaning.statements.of(sentence).sentence
        if original.text not in shown:
            source = (
                original.copied()
                if original.words <= room
                else shorten(meaning.statements.corpus, original, room * 100 // 115 or 1)
            )
            kept.append(replace(source, fell_back=True))
            room -= count_words(source.text)
            shown.add(original.text)
    return kept


def _is_blend(sentence: SummarySentence, meaning: Meaning, check: RationedCheck) -> bool:
    """A rewrite's figures must all come from one document, and no sentence that it cites may dispute them."""
    if sentence.kind is SentenceKind.COPIED:
        return False
    written, cited = meaning.statements.of(sentence), meaning.statements.cited(sentence)
    if len(documents := {source.document for source in cited}) == 1:
        return False
    has_one_source = any(
        all(
            any(source.gives(figure) for source in cited if source.document == d)
            for figure in written.figures
        )
        for d in documents
    )
    pairs = (
        (FigureUse(written, ours), FigureUse(source, theirs))
        for ours in written.figures
        for source in cited
        if not source.gives(ours)
        for theirs in source.figures
        if not written.gives(theirs)
    )
    return not has_one_source or any(
        are_comparable(*pair) and are_rivals(*pair, meaning, check) for pair in pairs
    )
