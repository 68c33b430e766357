"""Phrases that pages and exports share."""

from collections.abc import Mapping

from django.utils.text import get_text_list

from summaries.core.choices import Choice
from summaries.core.languages import CHECKED, language_name
from summaries.core.request import Options
from summaries.core.styles import DEFAULT_STYLE
from summaries.models import Summary


def counted(number: int, noun: str) -> str:
    """`1200|counted:"word"` gives "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def method_label(summary: Summary) -> str:
    return with_style(summary, Choice.of(summary.method, summary.options).label)


def with_style(summary: Summary, label: str) -> str:
    """The usual style goes unsaid. Another comes first, since a narrow column cuts off the end."""
    style = Options(**summary.options).chosen_style()
    return label if style.name == DEFAULT_STYLE else f"{style.label} · {label}"


def language_outlook(written: Mapping[str, str], language: str) -> str:
    """What a document in this language will get. If that is not known yet, what each will."""
    others = "Chinese is shortened by dropping clauses. " if "zh" not in written else ""
    if not language:
        names = get_text_list(list(written.values()), "or")
        return f"A document in {names} gets a written summary. {others}Any other gets its key sentences."
    name = language_name(language)
    if language not in written:
        outcome = "be shortened by dropping clauses" if language == "zh" else "get its key sentences"
        return f"No writer is set for {name}, so this document will {outcome}, untranslated."
    check = "checked" if language in CHECKED else "checked only in part"
    return f"This document is in {name}. Its summary will be written, and {check}."
