"""Checks a claim of any length against a whole document, with the evidence that a summary's would get."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import cast

from summaries.core.document import BlockKind, Document, Sentence
from summaries.core.errors import InputError
from summaries.core.request import Options
from summaries.core.summary import SentenceKind, SummarySentence
from workers.engine.backends.interfaces import Backends
from workers.engine.checking.claims import Claim, Verdict
from workers.engine.checking.gate import Gate
from workers.engine.preparing.corpus import Corpus, SourceSentence
from workers.engine.preparing.task import Task
from workers.engine.text.language import language_of_phrase
from workers.readers import read_text
from workers.readers.jsonl import Record

MOST_CLAIM_SENTENCES = 200  # each is compared with every sentence of the document


def claims_of(row: Record, backends: Backends) -> list[Claim]:
    """Each sentence of the row's claim, with its evidence from the row's document."""
    claimed = _with_every_block(_read(row, "claim"), ())
    if len(claimed.sentences) > MOST_CLAIM_SENTENCES:
        raise InputError(f'Line {row.line}: "claim" has more than {MOST_CLAIM_SENTENCES} sentences.')
    document = _read(row, "document")
    language = language_of_phrase(claimed.text, document.language)
    gate, sentences = _gate_for(document, language, cast(Hashable, backends))
    claims = []
    for start, end, _ in claimed.sentences:
        text = claimed.text[start:end]
        sources = tuple(one.source for one in gate.evidence.sources(text, sentences))
        claims.append(gate.claim(SummarySentence(text, SentenceKind.REWRITTEN, sources)))
    return claims


def worst_of(verdicts: Sequence[Verdict]) -> Verdict:
    reasons = tuple(dict.fromkeys(reason for verdict in verdicts for reason in verdict.reasons))
    return Verdict(min(verdict.score for verdict in verdicts), not reasons, reasons)


def _read(row: Record, name: str) -> Document:
    text, title = row.text(name), row.fields.get("title")
    try:
        return _read_text(text, title if isinstance(title, str) and name == "document" else "")
    except InputError as error:
        raise InputError(f'Line {row.line}, "{name}": {error}') from error


_read_text = lru_cache(maxsize=2)(read_text)  # successive rows often share their document


@lru_cache(maxsize=1)
def _gate_for(document: Document, language: str, backends: Backends) -> tuple[Gate, list[SourceSentence]]:
    # A heading or a header comes with the sentences under it.
    apart = (BlockKind.HEADING, BlockKind.HEADER) if document.sentences else ()
    corpus = Corpus([_with_every_block(document, apart)])
    return Gate(Task(corpus, Options(), backends, lambda progress: None, language=language)), corpus.sentences


def _with_every_block(document: Document, but: Sequence[BlockKind]) -> Document:
    """Tables and footnotes are not split into sentences, but they too state things."""
    split = {sentence.block for sentence in document.sentences}
    whole = (
        Sentence(one.start, one.end, at)
        for at, one in enumerate(document.blocks)
        if not (one.kind.is_prose or at in split or one.kind in but)
    )
    return replace(document, sentences=tuple(sorted([*document.sentences, *whole])))
