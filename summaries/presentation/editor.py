"""The editor's rows: the sentences being edited, and the source's sentences that can join them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from summaries.core.editing import SourceReference, references_behind, source_sentence
from summaries.core.headings import Headings
from summaries.core.marks import Marks
from summaries.core.summary import SentenceKind, SummarySentence
from summaries.presentation.overview import Overview
from summaries.presentation.quotations import Quotation, quotations
from summaries.presentation.sentences import MarkedRun, label_of, marked_runs
from summaries.presentation.support import Backing, backing_of


@dataclass(frozen=True)
class EditorRow:
    reference: str  # as VersionForm reads it
    sentence: SummarySentence
    quotations: list[Quotation]
    copy_of: str = ""  # the reference of the source sentence that it copies, so that it is not added twice
    replacements: list["EditorRow"] = field(default_factory=list)  # what a swap puts in its place
    support: Backing | None = None

    @property
    def label(self) -> str:
        return label_of(self.sentence)

    @property
    def wording(self) -> list[MarkedRun]:
        return marked_runs(self.sentence)

    @property
    def places(self) -> str:
        return "; ".join(dict.fromkeys(quotation.place for quotation in self.quotations if quotation.place))


def headings_of(base: Sequence[SummarySentence], overview: Overview) -> Headings:
    return Headings.of(base, overview.summary.content(), overview.contents, overview.style, overview.senders)


def source_row(reference: SourceReference, overview: Overview, marks: Marks, headings: Headings) -> EditorRow:
    sentence = headings.put_on(marks.put_on(source_sentence(overview.contents, reference)))
    key = f"{reference.document}:{reference.start}"
    return EditorRow(
        key, sentence, quotations(sentence.sources, overview), key, support=backing_of(sentence, overview)
    )


def rows_of(sentences: Sequence[SummarySentence], overview: Overview, headings: Headings) -> list[EditorRow]:
    rows, summary = [], overview.summary.content()
    for position, sentence in enumerate(map(headings.put_on, map(overview.senders.put_on, sentences))):
        references = references_behind(sentence, overview.contents)
        marks = Marks(summary, overview.senders, [sentence])
        behind = [source_row(reference, overview, marks, headings) for reference in references]
        quoted, support = quotations(sentence.sources, overview), backing_of(sentence, overview)
        if sentence.kind == SentenceKind.COPIED and [row.sentence.text for row in behind] == [sentence.text]:
            rows.append(
                EditorRow(str(position), sentence, quoted, copy_of=behind[0].reference, support=support)
            )
        else:
            rows.append(EditorRow(str(position), sentence, quoted, replacements=behind, support=support))
    return sorted(rows, key=lambda row: headings.rank(row.sentence))
