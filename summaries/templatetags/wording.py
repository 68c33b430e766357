from collections.abc import Sequence

from django import template
from django.contrib.auth.models import User
from django.template.defaultfilters import pluralize

from summaries.core.languages import language_name
from summaries.core.marks import CAVEATS
from summaries.models import Summary, Version
from summaries.presentation.overview import overview_of
from summaries.presentation.timeline import was_checked
from summaries.presentation.wording import counted, language_outlook, method_label

register = template.Library()
register.filter(counted)
register.filter(method_label)
register.filter(was_checked)
register.filter(language_name)
register.simple_tag(language_outlook)


@register.filter
def left_out(summary: Summary) -> list[str]:
    return overview_of(summary).left_out


@register.filter
def versions_label(versions: Sequence[Version], user: User) -> str:
    label = "Your version" if all(version.author_id == user.pk for version in versions) else "Version"
    return label + pluralize(len(versions))


@register.filter
def open_and_folded(notes: Sequence[str]) -> tuple[list[str], list[str]]:
    """A caveat is never folded away, since without it a missing mark misleads."""
    others = [note for note in notes if note not in CAVEATS]
    return [*(note for note in notes if note in CAVEATS), *others[:1]], others[1:]


@register.filter
def duration(seconds: float) -> str:
    if seconds < 0.1:
        return "under 0.1 s"
    if seconds < 60:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s"
