"""Keeps apart the documents of a file that holds several."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from summaries.core.document import Document, Sentence
from summaries.core.request import Progress
from summaries.core.summary import Summary, SummarySentence
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.engine.text.bundles import document_starts

_MAIN_SHARE = 0.75  # of the file's sentences
_LEFT_OUT = (
    "The file holds more than one document, and only “{main}” is summarized. Left out: {others}. "
    "To summarize one of those, untick the sections of the rest."
)
_SEVERAL = "The file has {count} parts that open alike. Each sentence stands under the title of its own."
_UNMENTIONED = " Nothing was taken from {others}."
_MOST_NAMED = 5


def parts_of(document: Document) -> list[Document]:
    """Each keeps the whole text, so that offsets stay valid, and has only its own sentences."""
    if not (openings := document_starts(document)):
        return [document]
    sentences: list[list[Sentence]] = [[] for _ in openings]
    for sentence in document.sentences:
        sentences[bisect_right(openings, sentence.start, key=lambda one: one.start) - 1].append(sentence)
    pairs = zip(openings, sentences, strict=True)
    return [replace(document, title=opening.title, sentences=tuple(own)) for opening, own in pairs if own]


def main_part(document: Document) -> Document:
    """Pages cut from a gazette also hold bits of the next notices. Those are left out, with a note."""
    if not document.pages or not any(one.is_masthead for one in document_starts(document)):
        return document
    parts = parts_of(document)
    ends = ({document.pages[0].number}, {document.pages[-1].number})
    scraps = [one for one in parts if {document.page_at(s.start) for s in one.sentences} in ends]
    kept = [one for one in parts if one not in scraps]
    if len(kept) != 1 or not scraps or len(kept[0].sentences) < _MAIN_SHARE * len(document.sentences):
        return document
    [main] = kept
    return replace(main, notes=(*main.notes, _LEFT_OUT.format(main=main.title, others=_named(scraps))))


def kept_apart(task: Task, method: Callable[[Task], Summary]) -> Summary:
    """Runs the method on one file. Where that has several parts, no sentence may rest on two of them."""
    [document] = task.corpus.documents
    if len(parts := parts_of(document)) < 2:
        return method(task)
    positions = [0] * len(parts)

    def titled(sentences: Iterable[SummarySentence]) -> tuple[SummarySentence, ...]:
        if summary.headings:
            return tuple(replace(one, origin=parts[_part(one)].title) for one in sentences)
        grouped = groupby(sorted(sentences, key=_part), _part)
        return tuple(
            replace(
                sentence,
                aspect=parts[part].title,
                starts_paragraph=place == 0 or (summary.is_list and sentence.starts_paragraph),
            )
            for part, own in grouped
            for place, sentence in enumerate(own)
        )

    def report(progress: Progress) -> None:
        task.report(progress.renumbered(positions))

    summary = method(replace(task, corpus=Corpus(parts), report=report, may_join_documents=False))
    unused = [part for place, part in enumerate(parts) if place not in map(_part, summary.sentences)]
    task.notes.append(
        _SEVERAL.format(count=len(parts)) + (_UNMENTIONED.format(others=_named(unused)) if unused else "")
    )
    summary = replace(summary, sentences=titled(summary.sentences), extractive=titled(summary.extractive))
    return summary.renumbered(positions)


def _part(sentence: SummarySentence) -> int:
    return sentence.sources[0].document


def _named(parts: Sequence[Document]) -> str:
    places = (part.place_at(part.sentences[0].start) for part in parts[:_MOST_NAMED])
    names = [
        f"“{part.title}”" + (f" ({place})" if place else "")
        for part, place in zip(parts, places, strict=False)
    ]
    return ", ".join(names) + (f" and {len(parts) - len(names)} more" if len(parts) > len(names) else "")
