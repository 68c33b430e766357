"""What a search result quotes of a saved version."""

from collections.abc import Sequence

from summaries.core.summary import SummarySentence
from summaries.search.terms import phrases_of, terms_of


def best_sentence(sentences: Sequence[SummarySentence], query: str) -> str:
    """The first of those with the most of the query's words."""
    phrases = [f" {' '.join(phrase)}" for phrase in phrases_of(query)]
    terms = {one.text: f" {' '.join(terms_of(one.text))}" for one in sentences}
    return max(terms, key=lambda text: sum(phrase in terms[text] for phrase in phrases))
