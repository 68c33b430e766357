"""Built into every template, so that no form can be without its author."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from summaries.http.held_forms import AUTHOR, author_of

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Django's tag, and for whom the form was made."""
    token, request = CsrfTokenNode().render(context), context.get("request")
    if not (author := request and author_of(request)):
        return token
    return format_html('{}<input type="hidden" name="{}" value="{}">', token, AUTHOR, author)
