from django import template

from summaries.core.catalog import get_method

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
def method_label(name: str) -> str:
    return get_method(name).label
