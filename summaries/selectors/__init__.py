"""Every read on a user's behalf. Another user's object does not exist."""

from summaries.selectors.collection import (
    collections,
    collections_holding,
    digested_ids,
    digests_of,
    documents_in,
    get_collection,
)
from summaries.selectors.document import (
    documents,
    documents_of,
    get_batch,
    get_document,
    get_documents,
    load_texts,
    omissions_of,
)
from summaries.selectors.style import get_own_style, own_styles, styles_for
from summaries.selectors.summary import (
    get_question,
    get_summary,
    history,
    questions,
    summaries_of,
    summaries_of_exactly,
    summaries_quoting,
)
from summaries.selectors.token import tokens_of
from summaries.selectors.trained import replaced_models, trained_models
from summaries.selectors.version import get_version, versions_matching

__all__ = [
    "collections",
    "collections_holding",
    "digested_ids",
    "digests_of",
    "documents",
    "documents_in",
    "documents_of",
    "get_batch",
    "get_collection",
    "get_document",
    "get_documents",
    "get_own_style",
    "get_question",
    "get_summary",
    "get_version",
    "history",
    "load_texts",
    "omissions_of",
    "own_styles",
    "questions",
    "replaced_models",
    "styles_for",
    "summaries_of",
    "summaries_of_exactly",
    "summaries_quoting",
    "tokens_of",
    "trained_models",
    "versions_matching",
]
