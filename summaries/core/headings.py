"""The headings that an edited version may use, and which of them each sentence stands under."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from summaries.core.document import Document
from summaries.core.errors import InputError
from summaries.core.layout import parts_in
from summaries.core.speakers import Senders
from summaries.core.styles import SummaryStyle
from summaries.core.summary import Summary, SummarySentence

NEWS, _OTHER = ("What is new", "最新情况"), ("Other points", "其他要点")


@dataclass(frozen=True)
class Headings:
    names: tuple[str, ...] = ()  # in order; none for running text
    news: str = ""  # for a new sentence that has no heading
    other: str = ""  # for any other that has none
    are_turns: bool = False  # they say whose words follow, so they recur and go wherever the words go
    are_senders: bool = False  # so a sentence has no choice of heading

    @classmethod
    def of(
        cls,
        base: Sequence[SummarySentence],
        summary: Summary,
        documents: Sequence[Document],
        style: SummaryStyle,
        senders: Senders,
    ) -> Self:
        """`base` is a side of `summary`, or one of its versions."""
        if not (summary.headings or any(one.aspect for one in base)):
            return cls()
        sides = (summary.sentences, summary.extractive)
        own = _distinct(part.heading for side in sides for part in parts_in(side, summary))
        used = _distinct(part.heading for part in parts_in(base, replace(summary, headings=own)))

        def worded(label: tuple[str, str]) -> str:
            is_chinese = any(document.language == "zh" for document in documents[:1])
            return next((name for name in label if name in used), label[is_chinese])

        news = worded(NEWS) if summary.still_new or set(NEWS) & set(used) else ""
        other = next((one.name for one in style.headings if not one.looks_for), worded(_OTHER))
        names = _distinct((*[news] * (news not in used), *used, other))
        # With no style, one file's headings are its speakers, its senders or the documents in it.
        are_turns = (len(documents) == 1 and not summary.headings) or any(map(_has_a_repeat, sides))
        are_senders = are_turns and any(
            one.aspect == senders.at(source) != "" for one in base for source in one.sources
        )
        return cls(names, news, other, are_turns, are_senders)

    def put_on(self, sentence: SummarySentence, chosen: str = "") -> SummarySentence:
        if self.are_senders:
            return replace(sentence, aspect=sentence.sender or self.other, origin="")
        if chosen and chosen not in self.names:
            raise InputError("The summary has no such heading.")
        known = sentence.aspect if sentence.aspect in self.names else ""
        return replace(sentence, aspect=chosen or known or (self.news * sentence.is_new) or self.other)

    def rank(self, sentence: SummarySentence) -> int:
        """A sort key that gathers each heading's sentences. They must have been through `put_on`."""
        return self.names.index(sentence.aspect) if self.names and not self.are_turns else 0


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def _has_a_repeat(sentences: Sequence[SummarySentence]) -> bool:
    runs = [name for name, _ in groupby(one.aspect for one in sentences if one.aspect)]
    return len(set(runs)) < len(runs)
