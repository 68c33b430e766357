"""Checks a claim of any length against a whole document."""

from collections.abc import Sequence

from summaries.core.errors import InputError
from workers.engine.checking.claims import Claim, Verdict, in_context
from workers.engine.text.overlap import find_sources
from workers.engine.text.terms import terms_of
from workers.readers import read_text
from workers.readers.jsonl import Record

MOST_CLAIM_SENTENCES = 200  # each is compared with every sentence of the document


def claims_of(row: Record) -> list[Claim]:
    """Each sentence of the row's claim, with its evidence from the row's document."""
    sentences, texts = _sentences(row, "document"), _sentences(row, "claim")
    if len(texts) > MOST_CLAIM_SENTENCES:
        raise InputError(f'Line {row.line}: "claim" has more than {MOST_CLAIM_SENTENCES} sentences.')
    return [
        Claim(
            text,
            tuple(sentences[index] for index in sorted(cited)),
            " ".join(sentences[index] for index in in_context(sentences, cited)),
        )
        for text, cited in zip(texts, find_sources(texts, [*map(terms_of, sentences)]), strict=True)
    ]


def worst_of(verdicts: Sequence[Verdict]) -> Verdict:
    reasons = tuple(dict.fromkeys(reason for verdict in verdicts for reason in verdict.reasons))
    return Verdict(min(verdict.score for verdict in verdicts), not reasons, reasons)


def _sentences(row: Record, name: str) -> list[str]:
    text = row.text(name)
    try:
        document = read_text(text)
    except InputError as error:
        raise InputError(f'Line {row.line}, "{name}": {error}') from error
    # Headings and tables are not split into sentences, but they too state things.
    split = {sentence.block for sentence in document.sentences}
    spans = [
        (one.start, one.end)
        for at, one in enumerate(document.blocks)
        if not (one.kind.is_prose or at in split)
    ]
    spans += [(sentence.start, sentence.end) for sentence in document.sentences]
    return [document.text[start:end] for start, end in sorted(spans)]
