"""Every read on a user's behalf. Another user's object does not exist."""

from summaries.selectors.document import documents, documents_of, get_batch, get_document, load_texts
from summaries.selectors.summary import (
    get_summary,
    history,
    summaries_of,
    summaries_of_exactly,
    summaries_quoting,
)
from summaries.selectors.token import tokens_of
from summaries.selectors.version import get_version, version_count

__all__ = [
    "documents",
    "documents_of",
    "get_batch",
    "get_document",
    "get_summary",
    "get_version",
    "history",
    "load_texts",
    "summaries_of",
    "summaries_of_exactly",
    "summaries_quoting",
    "tokens_of",
    "version_count",
]
