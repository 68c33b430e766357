"""The summaries that stand beside the source, one a column."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass

from summaries.core.catalog import MethodKind, get_method
from summaries.core.document import Document
from summaries.core.summary import SentenceKind, Source, SummarySentence
from summaries.core.words import count_words
from summaries.models import Status, Summary


@dataclass(frozen=True)
class LinkedSentence:
    sentence: SummarySentence
    documents: Sequence[Document]

    @property
    def key(self) -> str:
        """The same in every draft that has this sentence, so that focus and selection outlive an update."""
        return hashlib.sha256(repr(self.sentence).encode()).hexdigest()[:12]

    @property
    def spans(self) -> str:
        """For sources.js."""
        return json.dumps(
            [
                {"document": s.document, "start": s.start, "end": s.end, "place": self._place(s)}
                for s in self.sentence.sources
            ]
        )

    @property
    def places(self) -> str:
        """Such as "Page 3", "Slides 2, 5" or "1:05, 2:40"."""
        sources = sorted(self.sentence.sources, key=lambda source: (source.document, source.start))
        places = list(dict.fromkeys(filter(None, map(self._place, sources))))
        units = {place.rpartition(" ")[0] for place in places}
        if len(places) > 1 and len(units) == 1 and (unit := units.pop()):
            return f"{unit}s {', '.join(place.rpartition(' ')[2] for place in places)}".capitalize()
        return ", ".join(places).capitalize()

    def _place(self, source: Source) -> str:
        return self.documents[source.document].place_at(source.start)


@dataclass(frozen=True)
class Column:
    kind: MethodKind
    documents: Sequence[Document]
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
        return [LinkedSentence(sentence, self.documents) for sentence in self.sentences]


def columns_of(summary: Summary, documents: Sequence[Document]) -> list[Column]:
    kind = get_method(summary.method).kind
    if summary.status == Status.SUCCEEDED:
        result = summary.content()
        extractive = (
            [Column(MethodKind.EXTRACTIVE, documents, result.extractive)] if result.extractive else []
        )
        return [*extractive, Column(kind, documents, result.sentences)]

    preview = tuple(map(SummarySentence.from_dict, summary.preview))
    columns = [Column(MethodKind.EXTRACTIVE, documents, preview, is_draft=True)] if preview else []
    if summary.is_active and not any(column.kind == kind for column in columns):
        columns.append(Column(kind, documents))
    return columns
