"""Which rows hold a query's words, by SQLite's FTS5 or PostgreSQL's full text. Migration 0002 makes both."""

from typing import TypeVar

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from summaries.models import Document, SearchEntry, Summary, SummaryInput
from summaries.search.terms import phrases_of

_SHORTEST_PREFIX = 3  # a shorter one would match nearly everything

Row = TypeVar("Row", Document, Summary)


def matching(rows: QuerySet[Row], query: str) -> QuerySet[Row]:
    """The rows that hold every word, each anywhere. A summary also holds the words of its documents."""
    if not query.strip():
        return rows
    phrases = phrases_of(query)
    for phrase in phrases:
        entries = _entries_with(phrase)
        if rows.model is Document:
            rows = rows.filter(pk__in=entries.values("document"))
        else:
            inputs = SummaryInput.objects.filter(document__in=entries.values("document")).order_by()
            rows = rows.filter(pk__in=entries.values("summary").union(inputs.values("summary"), all=True))
    return rows if phrases else rows.none()


def _entries_with(phrase: tuple[str, ...]) -> QuerySet[SearchEntry]:
    text, is_prefix = " ".join(phrase), len(phrase[-1]) >= _SHORTEST_PREFIX
    if connection.vendor == "sqlite":
        sql = "SELECT rowid FROM summaries_search WHERE summaries_search MATCH %s"
        values = [f'"{text}"' + "*" * is_prefix]
    else:
        sql = "SELECT id FROM summaries_searchentry WHERE vector @@ %s::tsquery"
        values = [" & ".join(f"'{term}'" for term in phrase) + ":*" * is_prefix]
        if len(phrase) > 1:
            # Not its phrase operator, which sees only the first 255 places of a term.
            sql += " AND strpos(' ' || terms || ' ', %s) > 0"
            values.append(f" {text}" if is_prefix else f" {text} ")
    return SearchEntry.objects.filter(pk__in=RawSQL(sql, values))
