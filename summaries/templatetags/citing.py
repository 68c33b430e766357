from django import template

from summaries.exports.cited import CitedText, cite
from summaries.exports.plain import as_text
from summaries.models import Summary, Version

register = template.Library()
register.filter("as_text", as_text)


@register.simple_tag
def cited_text(summary: Summary, side: str, version: Version | None) -> CitedText:
    return cite(summary, side or "", version or None)
