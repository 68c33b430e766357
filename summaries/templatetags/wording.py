from django import template

from summaries.presentation.wording import counted, method_label

register = template.Library()
register.filter(counted)
register.filter(method_label)


@register.filter
def duration(seconds: float) -> str:
    if seconds < 0.1:
        return "under 0.1 s"
    if seconds < 60:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s"
