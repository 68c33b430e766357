"""The line under an export's title, which says what it is and who stands behind it."""

from collections.abc import Sequence
from datetime import datetime

from summaries.core.languages import language_name
from summaries.core.styles import DEFAULT_STYLE
from summaries.core.summary import SentenceKind, SummarySentence
from summaries.models import Version
from summaries.presentation.overview import Overview

_MOST_NAMED = 5


def about(
    overview: Overview, sentences: Sequence[SummarySentence], side: str, version: Version | None
) -> str:
    summary = overview.summary
    parts = [_subject(overview, side)]
    if summary.follows:
        parts.append(f"follows the question “{summary.follows.options['focus']}”")
    if not summary.is_question:
        parts.append(f"style: {'plain' if overview.style.name == DEFAULT_STYLE else overview.style.label}")
    if summary.instruction and not side:
        parts.append(f"revised on the request “{summary.instruction}”")
    written_in = "" if side else summary.content().language
    if written_in and any(one.language != written_in for one in overview.contents):
        parts.append(f"translated into {language_name(written_in)}")
    parts.append(_day(summary.finished_at or summary.created_at))
    parts.append(", ".join([*_authors(overview, sentences, version), _review(version)]))
    return " · ".join(parts)


def unnamed_files(overview: Overview) -> list[str]:
    """A note with all of them, if there are too many for the line."""
    names = [one.file_name for one in overview.documents]
    return [f"The {len(names):,} files: {'; '.join(names)}."] if len(names) > _MOST_NAMED else []


def _subject(overview: Overview, side: str) -> str:
    names = [one.file_name for one in overview.documents]
    files = ", ".join(names) if len(names) <= _MOST_NAMED else f"{len(names):,} files, named in the notes"
    if not overview.summary.is_question:
        return f"Summary of {files}"
    return (
        f"Not an answer: the passages nearest to the question in {files}" if side else f"Answer from {files}"
    )


def _authors(overview: Overview, sentences: Sequence[SummarySentence], version: Version | None) -> list[str]:
    kinds = _kinds(sentences)
    is_edited = SentenceKind.EDITED in kinds
    # An edit keeps no record of whose wording it began as.
    began_as = _kinds(overview.summary.content().sentences) if is_edited else kinds
    authors = {
        "written by a model": SentenceKind.REWRITTEN in kinds | began_as,
        "in the source’s own words": kinds == {SentenceKind.COPIED},
        "edited by a person": is_edited or bool(version and not version.reviewed_by),
    }
    return [author for author, applies in authors.items() if applies]


def _kinds(sentences: Sequence[SummarySentence]) -> set[SentenceKind]:
    return {SentenceKind.COPIED if one.compressed else one.kind for one in sentences}


def _review(version: Version | None) -> str:
    if version and version.reviewed_by:
        return f"reviewed by {version.reviewed_by} on {_day(version.created_at)}"
    return "not reviewed"


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y}"
