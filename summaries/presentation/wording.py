"""Phrases that pages and exports share."""

from summaries.core.choices import Choice
from summaries.core.request import Options
from summaries.core.styles import DEFAULT_STYLE
from summaries.models import Summary


def counted(number: int, noun: str) -> str:
    """`1200|counted:"word"` gives "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def method_label(summary: Summary) -> str:
    """With its style, unless that is the usual one."""
    label, style = Choice.of(summary.method, summary.options).label, Options(**summary.options).chosen_style()
    return label if style.name == DEFAULT_STYLE else f"{style.label} · {label}"
