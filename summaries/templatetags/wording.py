from django import template

from summaries.core.choices import Choice
from summaries.models import Summary

register = template.Library()


@register.filter
def counted(number: int, noun: str) -> str:
    """`1200|counted:"word"` gives "1,200 words"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@register.filter
def duration(seconds: float) -> str:
    if seconds < 0.1:
        return "under 0.1 s"
    if seconds < 60:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s"


@register.filter
def method_label(summary: Summary) -> str:
    return Choice.of(summary.method, summary.options).label
