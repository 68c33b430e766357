"""What a page offers beside its texts: other summaries, a style, a full reading and earlier questions."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import User

from summaries import selectors
from summaries.core import document as core_document
from summaries.core.languages import language_name
from summaries.core.request import Options
from summaries.core.styles import BY_NAME, DEFAULT_STYLE, SummaryStyle
from summaries.core.suggestion import suggest_style
from summaries.models import Document, Status, Summary
from summaries.presentation.comparison import Comparison
from summaries.presentation.overview import overview_of
from summaries.presentation.texts import EXTRACTIVE, Text, extractive_title, key_of
from summaries.presentation.wording import counted, method_label

_EARLIER = 5


class Offer(NamedTuple):
    key: str
    title: str
    detail: str
    created_at: datetime


def offers_for(comparison: Comparison) -> list[Offer]:
    offers = []
    for summary in selectors.summaries_of_exactly(comparison.user, comparison.overview.documents):
        detail = counted(summary.options["words"], "word")
        if summary.instruction:
            detail = f"Revised: “{summary.instruction}”"
        if language := summary.options.get("language"):
            detail += f", in {language_name(language)}"
        if summary.options["focus"]:
            detail += f" on “{summary.options['focus']}”"
        if summary.options["left_out"]:
            detail += f", without {', '.join(f'“{title}”' for title in overview_of(summary).left_out[:3])}"
        if summary.options.get("read_all"):
            detail += ", read in full"
        if summary.status != Status.SUCCEEDED:
            detail += f", {summary.status}"
        if summary.owner_id != comparison.user.pk:
            detail += f", by {summary.owner.username}"
        offers.append(Offer(key_of(summary), method_label(summary), detail, summary.created_at))
        if summary.first_extracted:  # type: ignore[attr-defined]
            offers.append(
                Offer(key_of(summary, EXTRACTIVE), extractive_title(summary), detail, summary.created_at)
            )
        for version in summary.versions.all():
            whose = "Your version" if version.author_id == comparison.user.pk else f"By {version.author_name}"
            offers.append(Offer(key_of(summary, version=version), version.name, whose, version.created_at))
    return [offer for offer in offers if offer.key not in comparison.keys]


def offers_to_read_all(comparison: Comparison, text: Text) -> bool:
    """Where the writer read only part, unless the same request stands beside it, read in full."""
    if not (text.is_read_in_part and comparison.stands_for_its_summary(text)):
        return False
    in_full = replace(Options(**text.summary.options), read_all=True)
    return not any(
        other.summary.method == text.summary.method and Options(**other.summary.options) == in_full
        for other in comparison.texts
    )


def suggestion_for(document: Document, content: core_document.Document) -> SummaryStyle | None:
    name = suggest_style(content, document.file_name)
    return None if name == DEFAULT_STYLE else BY_NAME[name]


def suggestion_beside(comparison: Comparison) -> SummaryStyle | None:
    """For the plain summary of one document, whose kind could not be known when it was asked for."""
    overview = comparison.overview
    if overview.summary.is_question or overview.style.name != DEFAULT_STYLE or len(comparison.inputs) != 1:
        return None
    return suggestion_for(comparison.inputs[0].document, comparison.inputs[0].content)


def earlier_questions(user: User, question: Summary) -> list[Summary]:
    """The last few that it follows and that the user may read, the oldest first."""
    found: list[Summary] = []
    while len(found) < _EARLIER and question.follows_id:
        question = selectors.get_summary(user, question.follows_id)
        found.insert(0, question)
    return found
