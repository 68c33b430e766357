"""The summaries that stand beside the source, one a column."""

import hashlib
import json
from dataclasses import dataclass

from summaries.core.catalog import MethodKind, get_method
from summaries.core.summary import SentenceKind, SummarySentence
from summaries.core.words import count_words
from summaries.models import Status, Summary


@dataclass(frozen=True)
class LinkedSentence:
    sentence: SummarySentence

    @property
    def key(self) -> str:
        """The same in every draft that has this sentence, so that focus and selection outlive an update."""
        return hashlib.sha256(repr(self.sentence).encode()).hexdigest()[:12]

    @property
    def spans(self) -> str:
        """For sources.js."""
        return json.dumps(
            [
                {"document": source.document, "start": source.start, "end": source.end, "page": source.page}
                for source in self.sentence.sources
            ]
        )

    @property
    def pages(self) -> list[int]:
        return sorted({source.page for source in self.sentence.sources if source.page is not None})


@dataclass(frozen=True)
class Column:
    kind: MethodKind
    sentences: tuple[SummarySentence, ...] = ()  # none while it is being written
    is_draft: bool = False

    @property
    def words(self) -> int:
        return sum(count_words(sentence.text) for sentence in self.sentences)

    @property
    def rewritten(self) -> int:
        return sum(sentence.kind == SentenceKind.REWRITTEN for sentence in self.sentences)

    @property
    def linked_sentences(self) -> list[LinkedSentence]:
        return list(map(LinkedSentence, self.sentences))


def columns_of(summary: Summary) -> list[Column]:
    kind = get_method(summary.method).kind
    if summary.status == Status.SUCCEEDED:
        result = summary.content()
        extractive = [Column(MethodKind.EXTRACTIVE, result.extractive)] if result.extractive else []
        return [*extractive, Column(kind, result.sentences)]

    preview = tuple(map(SummarySentence.from_dict, summary.preview))
    columns = [Column(MethodKind.EXTRACTIVE, preview, is_draft=True)] if preview else []
    if summary.is_active and not any(column.kind == kind for column in columns):
        columns.append(Column(kind))
    return columns
