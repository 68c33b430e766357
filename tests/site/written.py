"""A summary that a chat model wrote, and its further points, as workers would leave them."""

from dataclasses import replace

from summaries.core import summary as core
from summaries.models import Status
from summaries.services import analyses
from tests.site import rows

SOURCES = (
    "The council voted on Monday to build a flood wall along the river.",
    "The wall will cost 4 million euros, half of which comes from the region.",
    "Work starts in May and is expected to take eighteen months.",
    "The bridge stays open throughout, although buses will be diverted.",
)
CONTENT = rows.document_of(*SOURCES)
SAID = "The council will build a flood wall."
POINTS = ("The region pays half of the 4 million euros.", "Work begins in May.", "The bridge remains open.")
WHOLE, PARTIAL = core.Reading(50, 50, 10_000), core.Reading(10_000, 40_000, 10_000)


def checked(text, quote):
    return replace(rows.rewritten(CONTENT, text, quote), checks_passed=True)


def result_of(reading=WHOLE, **fields):
    sentences, extractive = (checked(SAID, SOURCES[0]),), (rows.copied(CONTENT, SOURCES[0]),)
    return replace(core.Summary(sentences, extractive=extractive, reading=reading), **fields)


def written(owner, result=None, **options):
    summary = rows.finished(owner, CONTENT, result or result_of())
    return rows.update(summary, options=summary.options | options)


def find_points(summary, points=None):
    points = tuple(map(checked, POINTS, SOURCES[1:])) if points is None else points
    rows.update(analyses.points_of(summary), status=Status.SUCCEEDED, result=core.Summary(points).to_dict())
    return summary
