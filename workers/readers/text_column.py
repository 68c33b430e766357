"""Guesses which column of a table holds what people wrote, if the others only describe it."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mean

from summaries.core.words import UNSPACED, count_words
from workers.engine.text.tables import YEAR
from workers.readers.ratings import ratings_in
from workers.readers.sheet_lines import DATE, is_figure
from workers.readers.table_rows import TableRow

TEXT_LABEL = re.compile(
    r"(?:\w+[ _.-]?)?(?:review|comment|text|body|feedback|response|answer|message|content|remark|note"
    r"|complaint|description|kommentar|commentaire|comentario|评论|评价|内容|反馈)s?(?: ?\d)?",
    re.IGNORECASE,
)
PLACEHOLDER = re.compile(r"\W*|#?n/a|nan?|null", re.IGNORECASE)
_SIDE_LABEL = re.compile("description|note|remark", re.IGNORECASE)  # these annotate a record
_COMMENT_LABEL = re.compile("[ck]omm?ent", re.IGNORECASE)  # which may annotate one too
_REPLY_LABEL = re.compile(
    r"repl(?:y|ies)|回复|(?:agent|owner|company|staff|support|dev\w*|manage\w+|seller)[ _.-]?(?:resp|answ)",
    re.IGNORECASE,
)
# These tell one row from another, and are no facts of their own.
_KEY_LABEL = re.compile(
    r"(?:.*[\W_])?(?:id|no|nr|index|date|time|timestamp|year|rating|stars?)\W*|.*(?-i:Id|ID)|#", re.IGNORECASE
)
_AUTHOR_LABEL = re.compile(
    r"(?:(?:user|author|customer|respondent|reviewer|first|last|full|your)[ _.-]?)?(?:name)?|e-?mail",
    re.IGNORECASE,
)
_DAY = re.compile(r"\d{4}/\d\d?/\d\d?.*|\d\d?[- ][^\W\d]{3,}[- ]\d+.*")
_MIN_TEXT_WORDS = 4
_SAMPLE_ROWS = 20_000
_FEWEST_FOR_A_TEMPLATE = 5  # rows


def text_columns(names: list[str], body: list[TableRow]) -> tuple[list[int], list[int]]:
    """The columns that could be the text, and all that hold words, likeliest first.

    There are none of the first if reading one column would hide what the table records.
    """
    values: list[list[str]] = [[] for _ in names]
    for row in body[:_SAMPLE_ROWS]:
        for index, cell in enumerate(row.cells[: len(names)]):
            if not PLACEHOLDER.fullmatch(cell := cell.strip()):
                values[index].append(cell)
    # Repeated values count once, which rules out names and categories.
    counts = {index: list(map(prose_words, set(own))) for index, own in enumerate(values)}
    ranked = sorted((index for index in counts if any(counts[index])), key=lambda index: -sum(counts[index]))
    named = [index for index in ranked if TEXT_LABEL.fullmatch(names[index][:60])]
    wordy = [index for index in ranked if mean(counts[index]) >= _MIN_TEXT_WORDS / (1 + (index in named))]
    replies = {index for index in wordy if _REPLY_LABEL.search(names[index]) or _is_template(values[index])}
    if any("complaint" in names[index].lower() for index in wordy):
        replies.update(index for index in wordy if re.search("response|answer", names[index], re.IGNORECASE))
    if own := [index for index in wordy if index not in replies]:
        wordy = own
    elif replies:  # with nothing else as wordy, they may answer a few words in another column
        replies = set()
        if any(index not in wordy and not _is_key(names[index], values[index]) for index in ranked):
            return [], ranked
    likely = [index for index in wordy if index in named or 4 * sum(counts[index]) >= sum(counts[wordy[0]])]
    likely = likely or named or ranked[:1]
    facts = {
        index: own
        for index, own in enumerate(values)
        if own and index not in likely and index not in replies and not _is_key(names[index], own)
    }
    if not (wordy or named) and (facts or any(is_figure(one) for own in values[1:] for one in own)):
        likely = []
    if likely and _hides(names, likely[0], facts, wordy, is_rated=bool(ratings_in(names, body[:200]))):
        likely = []
    return likely, list(dict.fromkeys(likely + ranked))


def names_comments(name: str) -> bool:
    return bool(TEXT_LABEL.fullmatch(name[:60]) and not _SIDE_LABEL.search(name))


def prose_words(value: str) -> float:
    """The word count without addresses, ids and figures. Two Chinese characters count as one word."""
    prose = " ".join(word for word in value.split() if not (word.isascii() and re.search(r"[\d@/]", word)))
    return count_words(prose) - len(re.findall(f"[{UNSPACED}]", prose)) / 2


def _hides(
    names: list[str], text: int, facts: dict[int, list[str]], wordy: list[int], is_rated: bool
) -> bool:
    """Whether the other columns are records in their own right, which the text only annotates."""
    name = names[text]
    if _SIDE_LABEL.search(name):
        return bool(facts)
    has_amounts = any(2 * sum(map(_is_amount, own)) > len(own) for own in facts.values())
    has_prose = any(index in wordy for index in facts)
    if (names_comments(name) and not _COMMENT_LABEL.search(name)) or name.endswith(("?", "？")):
        return not is_rated and (has_amounts or has_prose)
    is_annotated = _COMMENT_LABEL.search(name) and not all(_AUTHOR_LABEL.fullmatch(names[at]) for at in facts)
    return has_amounts or (not is_rated and (len(facts) > 1 or has_prose or bool(is_annotated)))


def _is_amount(value: str) -> bool:
    """2000 is one, since a column of years is told by its label. Up to 10 may be a score."""
    return bool(is_figure(value) or YEAR.fullmatch(value)) and not re.fullmatch(r"\d|10", value)


def _is_key(name: str, values: list[str]) -> bool:
    if _KEY_LABEL.fullmatch(name[:60]) or all(DATE.fullmatch(one) or _DAY.fullmatch(one) for one in values):
        return True
    numbers = [int(one) for one in values if re.fullmatch("[0-9]{1,9}", one)]
    return len(numbers) == len(values) and {later - number for number, later in pairwise(numbers)} == {1}


def _is_template(values: list[str]) -> bool:
    """Whether most of what its cells say is said by most of them."""
    sample = values[:: len(values) // 200 + 1]
    pairs = [set(pairwise(re.findall(rf"[{UNSPACED}]|[^\W\d]+", value[:2_000]))) for value in sample]
    uses = Counter(pair for own in pairs for pair in own)
    shared = sum(count for count in uses.values() if 2 * count > len(sample))
    return len(sample) >= _FEWEST_FOR_A_TEMPLATE and shared > 0.8 * uses.total()
