"""A small writer summarizes in the source's language, and then translates one sentence at a time.

Asked to do both at once, it keeps fewer facts and leaves many words untranslated.
"""

from collections.abc import Sequence
from dataclasses import replace

from summaries.core import limits
from summaries.core.languages import language_name
from summaries.core.request import Progress
from summaries.core.summary import SentenceKind, Summary, SummarySentence
from summaries.core.words import count_words, with_stop
from workers.engine.backends.interfaces import ChatModel
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.preparing.task import Task
from workers.engine.text.notation import with_own_separators, without_myriads
from workers.engine.writing import prompts, tuning
from workers.engine.writing.choosing import choose
from workers.engine.writing.loop import WriterLoop
from workers.engine.writing.replies import plain_text
from workers.engine.writing.writer import Material, Request, Writer

_LEFT_OUT = "Left out, because its translation did not pass the check: “{sentence}”"
_EDITS_KEPT = "Sentences that a person edited were not translated."


def written_then_translated(task: Task, model: ChatModel) -> Summary:
    """It stays in the source's language if no sentence could be written or translated."""
    source, words = task.corpus.main_language, task.options.words
    length = round(words * tuning.units_a_word(source) / tuning.units_a_word(task.language))
    length = min(max(length, limits.MIN_SUMMARY_WORDS), limits.MAX_SUMMARY_WORDS)
    own = replace(task, language=source, options=replace(task.options, words=length))
    summary, writer = WriterLoop(own, own.writer_for(source) or model).run(), Writer(task, model)
    if not summary.language:
        return summary
    if own.is_english == task.is_english:  # the same embedder, so the text is not embedded again
        task.vectors = own.vectors
    sentences = choose(translated(writer, summary.sentences, source), ceiling(words))
    if not sentences:
        return replace(summary, sentences=tuple(choose(summary.sentences, ceiling(words))))
    notes = (*summary.notes, *writer.gate.notes(sentences))
    return replace(summary, sentences=tuple(sentences), notes=notes, language=task.language)


def translated(writer: Writer, sentences: Sequence[SummarySentence], language: str) -> list[SummarySentence]:
    """From `language`. Each keeps its sources, and is checked against them again. Edits stay as they are."""
    written = [one for one in sentences if one.kind is not SentenceKind.EDITED]
    drafts = dict(zip(written, _drafts(writer, written, language), strict=True))
    writer.gate.check(drafts.values())
    if len(written) < len(sentences):
        writer.task.notes.append(_EDITS_KEPT)
    kept = []
    for old in sentences:
        if not (new := drafts.get(old)):
            kept.append(old)
        elif writer.gate.is_refused(new) or not count_words(new.text):
            writer.task.notes.append(_LEFT_OUT.format(sentence=old.text))
        elif old.doubtful:  # a translation does not settle the doubt
            kept.append(replace(new, checks_passed=False, doubtful=True, doubt=old.doubt))
        else:
            kept.append(writer.gate.marked(new))
    return kept


def _drafts(writer: Writer, sentences: Sequence[SummarySentence], language: str) -> list[SummarySentence]:
    instruction = prompts.TRANSLATE.format(own=language_name(language), other=language_name(writer.language))
    texts = [without_myriads(one.text) for one in sentences]
    requests = [Request(Material(text, (), ()), instruction) for text in texts]
    longest = 2 * max(map(count_words, texts), default=0) + tuning.SENTENCE
    replies = writer.complete(requests, longest, Progress("Translating")) if requests else []
    drafts = []
    for old, (reply, *_) in zip(sentences, replies, strict=True):
        text = with_own_separators(with_stop(plain_text(reply)), writer.language, old.text, language)
        drafts.append(SummarySentence(text, SentenceKind.REWRITTEN, old.sources).in_place_of(old))
    return drafts
