from dataclasses import replace

from django import template

from summaries.exports.cited import CitedText, cite
from summaries.exports.plain import as_text
from summaries.models import Summary, Version
from summaries.presentation.support import MOST_LISTED

register = template.Library()
register.filter("as_text", as_text)


@register.simple_tag
def cited_text(summary: Summary, side: str, version: Version | None) -> CitedText:
    return replace(cite(summary, side or "", version or None), most_listed=MOST_LISTED)
