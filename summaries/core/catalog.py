"""The methods, as plain data. Forms, commands and the engine's dispatch all derive from this list."""

from dataclasses import dataclass
from enum import StrEnum

from summaries.core import limits
from summaries.core.errors import InputError
from summaries.core.styles import SummaryStyle


class MethodKind(StrEnum):
    EXTRACTIVE = "extractive"
    ABSTRACTIVE = "abstractive"


@dataclass(frozen=True)
class Method:
    name: str
    label: str
    kind: MethodKind
    description: str
    follows_focus: bool = False  # and a style with headings
    own_share: float = 0.0  # if set, its default length is this share of the text
    is_trainable: bool = False
    needs_training: bool = False  # it ships without weights
    can_rewrite: bool = False  # it also has an abstractive form
    takes_vectors: bool = False  # trained word vectors can replace its measure of similarity

    def default_words(self, text_words: int) -> int:
        """The length where the user gives none."""
        if not self.own_share:
            return limits.DEFAULT_SUMMARY_WORDS
        words = round(text_words * self.own_share)
        return min(max(words, limits.MIN_SUMMARY_WORDS), limits.MAX_SUMMARY_WORDS)


METHODS = (
    Method(
        "pseudo-title",
        "Written summary",
        MethodKind.ABSTRACTIVE,
        "In new words, from the whole document. Each sentence is checked against its source.",
        follows_focus=True,
    ),
    Method(
        "extract",
        "Key sentences",
        MethodKind.EXTRACTIVE,
        "In the document's own words, picked from the whole of it. Fast.",
        follows_focus=True,
        is_trainable=True,
    ),
    Method(
        "single-pass",
        "Summary of the opening",
        MethodKind.ABSTRACTIVE,
        "The writer alone, in a single pass. A baseline to compare with.",
    ),
    Method("lead", "Opening sentences", MethodKind.EXTRACTIVE, "The first sentences. Often enough for news."),
    Method(
        "lead-last",
        "Closing sentences",
        MethodKind.EXTRACTIVE,
        "The last sentences. For texts that end with their conclusions.",
    ),
    Method(
        "frequency",
        "Sentences with common words",
        MethodKind.EXTRACTIVE,
        "By word frequency. For a text on one subject.",
    ),
    Method(
        "tfidf",
        "Sentences with distinctive words",
        MethodKind.EXTRACTIVE,
        "By TF-IDF. For technical writing.",
    ),
    Method(
        "keywords",
        "Sentences with keywords",
        MethodKind.EXTRACTIVE,
        "By ranked keywords. To see how the main terms are used.",
    ),
    Method(
        "textrank",
        "Most echoed sentences",
        MethodKind.EXTRACTIVE,
        "By TextRank. For long texts with no clear opening.",
        takes_vectors=True,
    ),
    Method(
        "mmr",
        "Varied sentences",
        MethodKind.EXTRACTIVE,
        "By MMR: central ones that differ from each other. For texts that repeat themselves.",
        takes_vectors=True,
    ),
    Method(
        "tsmmr",
        "Varied sentences with keywords",
        MethodKind.EXTRACTIVE,
        "By TSMMR, which also weighs position. For headlines, subtitles and comments.",
        takes_vectors=True,
    ),
    Method(
        "graph-lda",
        "Connecting sentences",
        MethodKind.EXTRACTIVE,
        "By a graph and topics. For long reports. Its own length is 10% of the text.",
        own_share=0.1,
    ),
    Method(
        "clusters",
        "Shared points",
        MethodKind.EXTRACTIVE,
        "By clusters, with one sentence for each point. For many articles on one event.",
    ),
    Method(
        "rbm-svm",
        "Sentences picked by features",
        MethodKind.EXTRACTIVE,
        "By a trained RBM and SVM. For several documents on one subject.",
        is_trainable=True,
    ),
    Method(
        "graph-net",
        "Sentences picked in context",
        MethodKind.EXTRACTIVE,
        "By a graph network, which reads each with those like it. For papers and reports.",
        is_trainable=True,
        can_rewrite=True,
    ),
    Method(
        "topic-bert",
        "Sentences on the main topics",
        MethodKind.EXTRACTIVE,
        "By a trained topic transformer. For long texts.",
        is_trainable=True,
        can_rewrite=True,
    ),
    Method(
        "lstm",
        "Short title",
        MethodKind.ABSTRACTIVE,
        "By an LSTM, in the style that it was trained on. For reviews and comments.",
        is_trainable=True,
        needs_training=True,
    ),
)
# An answer is stored and shown as a summary, but is not a method that can be chosen.
ASK = Method("ask", "Answer", MethodKind.ABSTRACTIVE, "A short answer to a question.", follows_focus=True)
DEFAULT_METHOD = "pseudo-title"
USUAL_METHODS = (DEFAULT_METHOD, "extract")


def get_method(name: str) -> Method:
    for method in METHODS:
        if method.name == name:
            return method
    raise InputError(f"There is no method {name!r}. Choose from: {', '.join(m.name for m in METHODS)}.")


def check_style(method: Method, style: SummaryStyle) -> None:
    if style.is_divided and not method.follows_focus:
        able = " or ".join(f"{one.label} ({one.name})" for one in METHODS if one.follows_focus)
        raise InputError(f"{method.label} cannot write in the style {style.label}. Choose {able}.")
