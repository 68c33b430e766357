"""Styles, as plain data: the headings of a summary, and what each looks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from summaries.core import limits
from summaries.core.errors import InputError


class Division(Enum):
    NONE = auto()
    HEADINGS = auto()
    CHAPTERS = auto()
    THEMES = auto()


@dataclass(frozen=True)
class StyleHeading:
    name: str
    looks_for: str = ""  # phrases, parted by commas. With none, it takes what fits no other heading
    examples: str = ""  # a set of sentences in the engine's styles/examples.toml
    is_main: bool = False  # it takes the weightiest sentences
    asks: str = ""  # what a chat model is told to put there, if that is not what it looks for


@dataclass(frozen=True)
class SummaryStyle:
    name: str
    label: str
    description: str
    division: Division = Division.HEADINGS
    headings: tuple[StyleHeading, ...] = ()
    is_list: bool = True
    words: int = 2 * limits.DEFAULT_SUMMARY_WORDS  # where the user gives no length

    @property
    def is_divided(self) -> bool:
        return self.division is not Division.NONE


_COLON = re.compile(r"(?<!\d):|:(?!\d)")  # not that of a time
LIKED, DISLIKED = "Liked", "Disliked"
STYLES = (
    SummaryStyle(
        "summary",
        "Summary",
        "Running text, the main point first.",
        Division.NONE,
        (),
        False,
        limits.DEFAULT_SUMMARY_WORDS,
    ),
    SummaryStyle(
        "bullets", "Bullets", "The main points as a list.", Division.NONE, words=limits.DEFAULT_SUMMARY_WORDS
    ),
    SummaryStyle(
        "brief",
        "Brief",
        "For a notice, rule or policy: what is decided, who is affected, cost and deadlines.",
        headings=(
            StyleHeading(
                "What is decided",
                "what is decided or required",
                is_main=True,
                asks="what is decided or required, and why",
            ),
            StyleHeading("Who is affected", "who or what is affected, and how many", "affected"),
            StyleHeading("Cost", "costs, fees, fines, funding", "cost"),
            StyleHeading("Deadlines", "deadlines, the effective date", "deadline"),
            StyleHeading("Other points", examples="other_notice"),
        ),
    ),
    SummaryStyle(
        "minutes",
        "Minutes",
        "For a meeting: decisions, actions with their owners and dates, and open points.",
        headings=(
            StyleHeading(
                "Decisions",
                "what was decided, agreed, approved, rejected",
                "decision",
                asks="what the meeting finally agreed, adopted or voted for",
            ),
            StyleHeading("Actions", "who will do what, and by when", "action"),
            StyleHeading(
                "Open points",
                "what is unresolved, deferred, awaited",
                "open",
                asks="what was put off or left undecided",
            ),
            StyleHeading(
                "Other points",
                examples="other_meeting",
                asks="important news, and proposals that failed or were withdrawn",
            ),
        ),
    ),
    SummaryStyle(
        "contract",
        "Contract",
        "Parties, term and renewal, fees, liability, and how to get out.",
        headings=(
            StyleHeading("Parties", "who the agreement is made between, and for what purpose", "parties"),
            StyleHeading("Term and renewal", "the start date, how long the term lasts, renewal", "term"),
            StyleHeading("Fees", "fees, payment, price changes", "fees"),
            StyleHeading("Liability", "liability, indemnity, warranties", "liability"),
            StyleHeading(
                "Exit",
                "termination, cancellation",
                "exit",
                asks="who may end it, on what grounds and with what notice",
            ),
            StyleHeading("Other terms", examples="other_contract"),
        ),
    ),
    SummaryStyle(
        "thread",
        "Thread",
        "For e-mail or chat: where things stand, what changed, and who does what.",
        headings=(
            StyleHeading(
                "Where things stand",
                "the final outcome",
                is_main=True,
                asks="how the matter stands after the latest message",
            ),
            StyleHeading("What changed", "what was changed, corrected, cancelled", "change"),
            StyleHeading("Who does what", "who will do what, and by when", "action"),
            StyleHeading("Other points", examples="other_thread"),
        ),
    ),
    SummaryStyle(
        "reviews",
        "Reviews",
        "What people like and dislike, as themes with counted rows and ratings.",
        Division.THEMES,
    ),
    SummaryStyle(
        "outline",
        "Outline",
        "A long document or recording, chapter by chapter.",
        Division.CHAPTERS,
        is_list=False,
    ),
)
BY_NAME = {style.name: style for style in STYLES}
DEFAULT_STYLE = STYLES[0].name


def get_style(name: str, headings: Sequence[Sequence[str]] = ()) -> SummaryStyle:
    """With `headings`, each a name and what it looks for, it is a user's own."""
    if headings:
        own = tuple(StyleHeading(heading, looks_for or heading) for heading, looks_for in headings)
        return SummaryStyle(name, name, ", ".join(one.name for one in own) + ".", headings=own)
    if name not in BY_NAME:
        raise InputError(f"There is no style {name!r}. Choose from: {', '.join(BY_NAME)}.")
    return BY_NAME[name]


def parse_headings(text: str) -> list[list[str]]:
    """Lines of "Heading: what to look for". The second part is optional."""
    lines = (" ".join(line.replace("：", ":").split()) for line in text.splitlines())
    headings = [[part.strip() for part in [*_COLON.split(line, 1), ""][:2]] for line in lines if line]
    if not 0 < len(headings) <= limits.MAX_HEADINGS:
        raise InputError(f"A style has from 1 to {limits.MAX_HEADINGS} headings, one on each line.")
    seen = set()
    for number, (name, looks_for) in enumerate(headings, 1):
        if not name:
            raise InputError(f"Heading {number} has no name before its colon.")
        if len(name) + len(looks_for) > limits.MAX_HEADING_CHARACTERS:
            raise InputError(f"Heading {number} has more than {limits.MAX_HEADING_CHARACTERS} characters.")
        if name.casefold() in seen:
            raise InputError(f"The heading “{name}” is there twice.")
        seen.add(name.casefold())
    return headings
