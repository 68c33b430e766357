"""From outputs to the figures of the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from statistics import mean

from summaries.core.summary import SentenceKind, SummarySentence, join_sentences
from summaries.core.words import count_words
from workers.evaluation.metrics import (
    Difference,
    new_wording,
    paired_difference,
    repetition,
    rouge,
    sentences_of,
)
from workers.evaluation.outputs import Output
from workers.evaluation.samples import Sample


@dataclass(frozen=True)
class Result:
    """One line of the table. None stands for a figure that does not apply or was not measured."""

    name: str
    scores: list[list[float]] = field(repr=False)  # for each kind of ROUGE, for each row
    failed: int
    words: float | None
    repetition: float | None
    new_wording: float | None
    key_facts: float | None = None
    superseded: int | None = None  # how many summaries state something that no longer stands
    rewritten: float | None = None
    in_extractive: float | None = None
    fell_back: float | None = None
    seconds: float | None = None
    peak_megabytes: float | None = None

    def gains_over(self, other: "Result") -> list[Difference]:
        return [paired_difference(*pair) for pair in zip(self.scores, other.scores, strict=True)]


def score_texts(name: str, samples: Sequence[Sample], texts: Sequence[str]) -> Result:
    pairs = list(zip(texts, samples, strict=True))
    written = [(text, sample) for text, sample in pairs if text.strip()]
    by_row = [rouge(text, sample.references) for text, sample in pairs]
    split = [(sentences_of(text), sample) for text, sample in pairs]
    misled = [
        any(trap.is_left_standing(own) for trap in sample.traps)
        for own, sample in split
        if sample.traps is not None
    ]
    return Result(
        name,
        scores=[list(scores) for scores in zip(*by_row, strict=True)],
        failed=len(pairs) - len(written),
        words=_mean(count_words(text) for text, _ in written),
        repetition=_mean(repetition(text) for text, _ in written),
        new_wording=_mean(new_wording(text, sample.source) for text, sample in written),
        key_facts=_mean(
            100 * mean(fact.is_stated(own) for fact in sample.facts) for own, sample in split if sample.facts
        ),
        superseded=sum(misled) if misled else None,
    )


def score_outputs(name: str, samples: Sequence[Sample], outputs: Sequence[Output]) -> list[Result]:
    """The method's line and, if it has an extractive side, a line for that."""
    sentences = [_sentences(output, "sentences") for output in outputs]
    sides = [_sentences(output, "extractive") for output in outputs]
    # A row that the loop did not rewrite has no second side: its summary is the extract.
    extracts = [join_sentences(side or own) for side, own in zip(sides, sentences, strict=True)]
    peaks = [output["peak_bytes"] for output in outputs if "peak_bytes" in output]
    result = replace(
        score_texts(name, samples, [output["text"] for output in outputs]),
        rewritten=_share(s.kind == SentenceKind.REWRITTEN for own in sentences for s in own),
        fell_back=_share(s.fell_back for own in sentences for s in own),
        seconds=_mean(output["seconds"] for output in outputs if output.get("seconds") is not None),
        peak_megabytes=max(peaks) / 2**20 if peaks else None,
    )
    if not any(sides):
        return [result]
    shared = _share(s.text in extract for own, extract in zip(sentences, extracts, strict=True) for s in own)
    return [replace(result, in_extractive=shared), score_texts(f"{name}, extractive side", samples, extracts)]


def _sentences(output: Output, side: str) -> list[SummarySentence]:
    return [SummarySentence.from_dict(sentence) for sentence in output.get(side, ())]


def _mean(values: Iterable[float]) -> float | None:
    return mean(listed) if (listed := list(values)) else None


def _share(flags: Iterable[bool]) -> float | None:
    return _mean(100 * flag for flag in flags)
