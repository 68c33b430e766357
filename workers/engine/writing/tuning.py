"""The numbers by which a chat model is set to write. Lengths are in words, unless a name says otherwise."""

from typing import NamedTuple


class Stamina(NamedTuple):
    """How much a model handles well in one prompt, whatever its context."""

    draft: int  # the longest reply
    part: int  # the longest text to take notes on
    passages: int  # the most that it is given for a question about a text that does not fit


SMALL = Stamina(draft=250, part=400, passages=450)
LARGE = Stamina(draft=1000, part=6000, passages=4000)

BEAMS = 2
SENTENCE = 18  # by which a length is turned into a number of sentences
VERDICT = 3  # for each statement, in a large model's opinion of its draft
INSTRUCTION_TOKENS = 350
REPLY_TOKENS_A_WORD = 2.5
NUMBER_TOKENS = 4  # for a sentence's number, and for a heading or a gap before it
NEIGHBOUR_SALIENCE = 0.15  # so that a writer who cannot read it all sees runs of text

NOTES_OF_TEXT = 0.04  # the notes on a long text have this share of its length,
NOTES_OF_BUDGET = 3  # or this many times the summary's if that is more
OPENING = 50  # from which the writer tells the kind of a document
PASSAGE = 130  # of source, for one repair or one further point
MORE_POINTS_PASSAGES = 8
SURE = -0.16  # log probability for each token, of a refusal that is believed
OTHER_POINTS = 4  # the most sentences under the heading that takes the rest
REPEATED = 0.7  # the share of a sentence's content that, said before, makes it a repeat

SHOWN_PASSAGES = 3  # beside an answer
HELD = 0.6  # the share of a failed answer's own words that its sources must hold, to be quoted
AS_RELEVANT = 0.2  # how far below the best passage another may be, to bear on the question too

REMARKS_READ = 6  # of a theme, by the writer
REMARKS_TRIED = 10  # of a theme, by the check

SHORTER = 0.65  # the share of a summary that is kept, if its reader names no length
ADDED = 60  # the most, for one subject
LONGER_PASSAGES = 2
ABOUT_FROM = -9  # the reranker's log odds from which a sentence may be about a subject


def units_a_word(language: str) -> float:
    """A length in Chinese counts characters, but a writer is told it in words."""
    return 5 / 3 if language == "zh" else 1
