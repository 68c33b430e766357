"""Tells a question from a topic, and one that stands alone from one that follows up."""

import re

from summaries.core.text.lang import any_of, en
from workers.engine.text.readability import leans
from workers.engine.text.terms import content_terms, terms_of

_QUESTION = re.compile(rf"^{any_of(en.QUESTION_WORDS | en.AUXILIARIES)} |[?？؟]\W*$", re.IGNORECASE)
_REFERS_BACK = re.compile(
    rf"\b{any_of(en.PRONOUNS)}\b|^(?:and|what about|how about)\b|呢|[他她它]", re.IGNORECASE
)


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(text))


def follows_up(question: str) -> bool:
    return (
        bool(_REFERS_BACK.search(question)) or leans(question) or len(content_terms(terms_of(question))) < 2
    )
