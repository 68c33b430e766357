"""Detects a text's language. Clear English and Chinese are recognised without loading langid's model."""

import re
from functools import cache
from typing import Any

from wordfreq import available_languages, zipf_frequency

from summaries.core.languages import WRITTEN
from summaries.core.words import UNSPACED

_SAMPLES = 8
_SAMPLE_CHARACTERS = 600
_SPACED_WORD = re.compile(rf"[^\W\d_{UNSPACED}]+")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_KANA = re.compile("[\u3040-\u30ff]")
_CODE_OR_FIGURE = re.compile(r"(?<!\S)\S*[\d_=]\S*")
_ACRONYM = re.compile(r"\b[A-Z]{2,5}\b")
_ADDRESS = re.compile(r"https?://\S+|www\.\S+")
# Frequent in English and not words in related languages, which rules out "in", "is", "was" and "a".
_ENGLISH = frozenset({
    "the", "and", "that", "with", "this", "it", "you", "they", "she", "his", "from", "have", "has", "were",
    "would", "not", "which", "what", "there", "their", "been", "very", "yeah", "about", "should", "when",
})  # fmt: skip
_FEWEST_WORDS = 5
_ENGLISH_SHARE = 0.1
# A few words fit many languages. Another must beat English by this much log-probability.
_MARGIN_OVER_ENGLISH = 20.0
_RARE, _MARGIN_OVER_LIKELY = 2.0, 3.5  # on the Zipf scale of a word's frequency


def detect_language(text: str) -> str:
    """An ISO 639-1 code. English, where the text gives too little to go on."""
    sample = _ADDRESS.sub(" ", _sample(text))
    if not sample.isupper():
        sample = _ACRONYM.sub(" ", sample)
    sample = sample.lower()
    words = _SPACED_WORD.findall(sample)
    unspaced = len(_UNSPACED.findall(sample))
    if unspaced > len(words):
        return "ja" if len(_KANA.findall(sample)) > unspaced / 10 else "zh"
    if sum(word in _ENGLISH for word in words) >= _ENGLISH_SHARE * len(words):
        return "en"
    scores: dict[str, float] = dict(_identifier().rank(_CODE_OR_FIGURE.sub(" ", sample)))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores["en"] > _MARGIN_OVER_ENGLISH else "en"


def language_of_phrase(text: str, likely: str) -> str:
    """Of a question or a sentence. Short texts fit many languages, so another must clearly beat `likely`.

    It goes by how common the words are, since a foreign name would mislead a model of letters.
    """
    words = [word for place, word in enumerate(_SPACED_WORD.findall(text)) if word.islower() or not place]
    if len(_UNSPACED.findall(text)) > len(words):
        return likely if likely in ("zh", "ja") else detect_language(text)
    if not all(letter < "ɐ" for word in words for letter in word):
        return detect_language(text)

    def fit(language: str) -> float:
        return sum(max(zipf_frequency(word, language, "small") - _RARE, 0) for word in words)

    latin = [code for code in (likely, *WRITTEN) if code != "zh" and code in available_languages("small")]
    best = max(latin, key=lambda code: fit(code) + _MARGIN_OVER_LIKELY * (code == likely))
    return best if fit(best) else likely


def has_unspaced(text: str) -> bool:
    return bool(_UNSPACED.search(text))


def sentence_language(text: str, of_document: str) -> str:
    """The document's language, unless the script differs. One sentence is too short for more than that."""
    if of_document in ("zh", "ja"):
        is_other = not _UNSPACED.search(text) and len(_SPACED_WORD.findall(text)) >= _FEWEST_WORDS
    else:
        unspaced = len(_UNSPACED.findall(text))
        is_other = unspaced >= _FEWEST_WORDS and unspaced > 2 * len(_SPACED_WORD.findall(text))
    return detect_language(text) if is_other else of_document


def _sample(text: str) -> str:
    """From all through the text, so that a foreign abstract or a licence does not decide."""
    if len(text) <= _SAMPLES * _SAMPLE_CHARACTERS:
        return text
    starts = range(0, len(text), len(text) // _SAMPLES)
    return " ".join(text[start : start + _SAMPLE_CHARACTERS] for start in starts)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier
