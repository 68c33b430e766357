"""Which rows hold a query's words, by SQLite's FTS5 or PostgreSQL's full text. Migration 0002 makes both."""

from typing import TypeVar

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from summaries.models import Document, Summary, Version
from summaries.search.terms import phrases_of

_SHORTEST_PREFIX = 3  # a shorter one would match nearly everything

Row = TypeVar("Row", Document, Summary, Version)

# Each word is one bit of `words`, so that an entry is looked up once however many of them it holds.
_ROWS_WITH_EVERY_WORD = """
    SELECT {holder}
    FROM (SELECT id, sum(word) AS words FROM ({hits}) AS each_word GROUP BY id) AS hit
    JOIN summaries_searchentry AS entry ON entry.id = hit.id {join}
    GROUP BY 1 HAVING {every_word}
"""
_HOLDERS = {
    Document: ("entry.document_id", ""),
    Version: ("entry.version_id", ""),
    Summary: (
        "coalesce(entry.summary_id, input.summary_id)",
        "LEFT JOIN summaries_summaryinput AS input ON input.document_id = entry.document_id",
    ),
}


def matching(rows: QuerySet[Row], query: str) -> QuerySet[Row]:
    """The rows that hold every word of the query. A summary also matches on its documents' words."""
    if not query.strip():
        return rows
    phrases = {2**number: phrase for number, phrase in enumerate(phrases_of(query))}
    if not phrases:
        return rows.none()
    hits = [_entries_with(phrase, bit) for bit, phrase in phrases.items()]
    holder, join = _HOLDERS[rows.model]
    sql = _ROWS_WITH_EVERY_WORD.format(
        holder=holder,
        join=join,
        hits=" UNION ALL ".join(select for select, _ in hits),
        every_word=" AND ".join(f"max(words & {bit}) > 0" for bit in phrases),
    )
    return rows.filter(pk__in=RawSQL(sql, [value for _, values in hits for value in values]))


def holders_of(documents: QuerySet[Document], phrase: tuple[str, ...]) -> QuerySet[Document]:
    """Those that hold the terms, one after another."""
    hits, values = _entries_with(phrase, 1)
    sql = f"SELECT document_id FROM summaries_searchentry WHERE id IN (SELECT id FROM ({hits}) AS hit)"
    return documents.filter(pk__in=RawSQL(sql, values))


def _entries_with(phrase: tuple[str, ...], bit: int) -> tuple[str, list[str]]:
    text, is_prefix = " ".join(phrase), len(phrase[-1]) >= _SHORTEST_PREFIX
    if connection.vendor == "sqlite":
        sql = f"SELECT rowid AS id, {bit} AS word FROM summaries_search WHERE summaries_search MATCH %s"
        return sql, [f'"{text}"' + "*" * is_prefix]
    sql = f"SELECT id, {bit} AS word FROM summaries_searchentry WHERE vector @@ %s::tsquery"
    values = [" & ".join(f"'{term}'" for term in phrase) + ":*" * is_prefix]
    if len(phrase) > 1:
        # The vector has no positions, since PostgreSQL would keep only the first 256 of each term.
        sql += " AND strpos(' ' || terms || ' ', %s) > 0"
        values.append(f" {text}" if is_prefix else f" {text} ")
    return sql, values
