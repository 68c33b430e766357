"""Sentence boundaries."""

from sentencex import get_sentence_boundaries


def split_sentences(text: str, language: str) -> list[tuple[int, int]]:
    spans = [(found["start_index"], found["end_index"]) for found in get_sentence_boundaries(language, text)]
    return [(start, start + len(text[start:end].rstrip())) for start, end in spans if text[start:end].strip()]
