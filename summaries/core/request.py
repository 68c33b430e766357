"""The options of a summary, and the progress that the engine reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from summaries.core import limits
from summaries.core.document import Embeddings
from summaries.core.errors import InputError
from summaries.core.languages import checked_code, language_asked_for
from summaries.core.styles import DEFAULT_STYLE, SummaryStyle, get_style
from summaries.core.summary import SummarySentence


@dataclass(frozen=True)
class Options:
    words: int = limits.DEFAULT_SUMMARY_WORDS
    focus: str = ""  # a question or topic to steer towards
    left_out: Sequence[Sequence[int]] = ()  # unticked sections, each as (document's position, start, end)
    earlier: Sequence[int] = ()  # positions of the documents that an earlier digest had
    still_new: Sequence[Sequence[int]] = ()  # spans in those, as in `left_out`, that no digest has shown
    own_length: bool = False  # the user gave no length, so the worker sets `words` once the text is read
    model: str = ""  # the name of a user-trained model for the method; the shipped weights otherwise
    vectors: str = ""  # the name of trained word vectors, for a method that compares sentences
    rewrite: bool = False  # the abstractive form of a method that has one
    style: str = DEFAULT_STYLE
    headings: Sequence[Sequence[str]] = ()  # of a user's own style, copied so that it may change later
    read_all: bool = False  # the writer reads past the worker's limit
    language: str = ""  # to write in. By default the documents', or a question's own
    instruction: str = ""  # for a revision of another summary

    def __post_init__(self) -> None:
        if not limits.MIN_SUMMARY_WORDS <= self.words <= limits.MAX_SUMMARY_WORDS:
            raise InputError(
                f"The length must be between {limits.MIN_SUMMARY_WORDS} and "
                f"{limits.MAX_SUMMARY_WORDS:,} words, not {self.words:,}."
            )
        if len(self.focus) > limits.MAX_FOCUS_CHARACTERS:
            raise InputError(f"The focus may have at most {limits.MAX_FOCUS_CHARACTERS} characters.")
        object.__setattr__(self, "language", checked_code(self.language))
        self.chosen_style()

    def chosen_style(self) -> SummaryStyle:
        return get_style(self.style, self.headings)


def question_options(question: str) -> Options:
    """A question is kept as the focus of its answer."""
    return Options(limits.MAX_ANSWER_WORDS, _typed(question, "question"))


def revision_options(options: Options, instruction: str) -> Options:
    instruction = _typed(instruction, "request")
    return replace(
        options, instruction=instruction, language=language_asked_for(instruction) or options.language
    )


def _typed(text: str, noun: str) -> str:
    if not any(map(str.isalnum, text := " ".join(text.split()))):
        raise InputError(f"The {noun} is empty.")
    if len(text) > limits.MAX_FOCUS_CHARACTERS:
        raise InputError(f"A {noun} may have at most {limits.MAX_FOCUS_CHARACTERS} characters.")
    return text


@dataclass(frozen=True)
class Progress:
    stage: str  # for the user, such as "Rewriting"
    round: int | None = None  # from 1
    extractive: tuple[SummarySentence, ...] = ()  # when a new extractive summary is ready to show
    checked: tuple[SummarySentence, ...] = ()  # the written summary so far
    embeddings: tuple[tuple[int, Embeddings], ...] = ()  # to be kept, each with its document's position
    done: float | None = None  # the share of this stage, if that is known

    def renumbered(self, positions: Sequence[int]) -> Self:
        extractive, checked = (
            tuple(one.renumbered(positions) for one in side) for side in (self.extractive, self.checked)
        )
        embeddings = tuple((positions[position], one) for position, one in self.embeddings)
        return replace(self, extractive=extractive, checked=checked, embeddings=embeddings)


# The engine calls this between steps. It may raise to abandon the work.
Reporter = Callable[[Progress], None]
