"""The writer's sentences as passages: in the draft's order, and discounted by how they would read in it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from summaries.core.summary import SentenceKind, join_sentences
from summaries.core.words import count_words
from workers.engine.common.arrays import Floats
from workers.engine.extracting.selection.passages import Passage
from workers.engine.preparing.context import Context
from workers.engine.preparing.task import Task
from workers.engine.preparing.window import RewrittenWindow
from workers.engine.text.readability import LONGEST_CHAIN, dangles, readability
from workers.engine.text.speakers import is_first_person
from workers.engine.text.terms import terms_of
from workers.engine.writing.prompts import NOTHING
from workers.engine.writing.seq2seq.linking import link

# Factors on a passage's gain. The best draft is the most coherent, and copied sentences the least.
REPAIRED, OTHER_BEAM, LISTED, RESTATED, COPIED = 0.8, 0.85, 0.8, 0.45, 0.35

_DESCRIBES_THE_TEXT = re.compile(
    r"(?:^|: )(?:The|This) (?:text|document|passage|summary|excerpt|thread|conversation|main point)\b"
    rf"|^Here (?:is|are)\b|\b(?i:{NOTHING})\b|\b(?:in|by) the text\b"
)
_FRAMING = re.compile(r"\b(?:The text (?:states|says|mentions) that|According to the text,) (.)")
_SECOND_PERSON = re.compile(r"\b[Yy]ou(?:rs?)?\b")  # clumsy, but terms of service leave no other name
_LABEL = re.compile(r".{1,40}: ")  # a heading or a time in front makes it a note, and not prose
_CLUMSY, _MOST_WORDS = 0.6, 42


def passages_of(
    context: Context, rewrite: RewrittenWindow, language: str, asked: frozenset[str] = frozenset()
) -> list[list[Passage]]:
    """For each beam, its linked sentences. One that opens with "He" or "This" comes with its antecedent."""
    found = []
    for beam in rewrite.beams:
        passages: list[Passage] = []
        for passage in link(
            text := _without_framing(beam.text), rewrite.window, language, beam.cut_off, context, asked
        ):
            [sentence] = passage.sentences
            is_title = passage.terms == terms_of(context.title(sentence.sources[0]))
            if is_title or _DESCRIBES_THE_TEXT.search(sentence.text) or is_first_person(sentence.text):
                continue
            if context.is_bare_copy(passage.terms, passage.indices[0]):  # which the check would let through
                continue
            last = passages[-1] if passages else None
            if not dangles(sentence.text):
                passages.append(passage)
            elif last and len(last.sentences) < LONGEST_CHAIN and _follows(text, last, sentence.text):
                worst = min(last.readability, readability(sentence.text, in_context=True))
                passages.append(
                    Passage((*last.sentences, sentence), (*last.indices, *passage.indices), worst)
                )
        found.append(passages)
    return found


def _without_framing(text: str) -> str:
    return _FRAMING.sub(lambda found: found[1].upper(), text)


def _follows(written: str, last: Passage, text: str) -> bool:
    return f"{last.sentences[-1].text[-20:]} {text[:2]}" in written


def discounted(passage: Passage, factor: float, is_point: bool = False) -> Passage:
    """A point of a list need not read as prose, so a short copy or a label does it little harm."""
    texts = [one.text for one in passage.sentences]
    is_long = any(count_words(one) > _MOST_WORDS for one in texts)
    if any(sentence.kind is SentenceKind.COPIED for sentence in passage.sentences):
        factor = min(factor, LISTED if is_point and not is_long else COPIED)
    if is_long or any(_SECOND_PERSON.search(one) or (_LABEL.match(one) and not is_point) for one in texts):
        factor *= _CLUMSY
    return replace(passage, readability=passage.readability * factor)


def placed(passage: Passage, draft: Iterable[Passage]) -> Passage:
    """Beside the draft's sentence whose source is nearest to its own."""
    index = passage.indices[0]
    nearest = min(draft, key=lambda one: abs(one.indices[-1] - index), default=None)
    if nearest is None or nearest.order is None:
        return passage
    distance = index - nearest.indices[-1]
    if nearest.order == 0:  # the draft's opening stays first
        distance = abs(distance)
    return replace(passage, order=nearest.order + distance / (2 * abs(distance) + 1))


def cosines(task: Task, passages: Sequence[Passage], draft: Sequence[Passage]) -> Floats:
    """How near each two are in meaning. The sentences of one draft are taken to differ."""
    vectors = task.embedder.embed([join_sentences(one.sentences) for one in passages])
    is_drafted = np.array([one in draft for one in passages])
    return np.where(np.outer(is_drafted, is_drafted), 0.0, vectors @ vectors.T)
