from django import template

from summaries.presentation.offers import offers_to_read_all
from summaries.presentation.points import points_panel

register = template.Library()
register.filter(offers_to_read_all)
register.simple_tag(points_panel)
