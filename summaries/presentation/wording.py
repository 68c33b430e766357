"""Phrases that pages and exports share."""

from summaries.core.choices import Choice
from summaries.models import Summary


def counted(number: int, noun: str) -> str:
    """`1200|counted:"word"` gives "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def method_label(summary: Summary) -> str:
    return Choice.of(summary.method, summary.options).label
