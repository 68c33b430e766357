"""The engine's entry: documents in, a linked summary out."""

import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from summaries.core.catalog import ASK, DEFAULT_METHOD, Method, MethodKind, check_style, get_method
from summaries.core.document import Document
from summaries.core.errors import InputError
from summaries.core.languages import language_name
from summaries.core.request import Options, Reporter
from summaries.core.speakers import Senders
from summaries.core.styles import Division
from summaries.core.summary import Summary, SummarySentence
from summaries.core.weights import Weights
from workers.engine.backends.interfaces import Backends
from workers.engine.digest.steps import digest, with_backing_rows
from workers.engine.extracting.selection.budget import is_misleading
from workers.engine.extracting.selection.unchanged import unchanged_summary
from workers.engine.methods import module_of
from workers.engine.preparing.bundle import kept_apart, main_part, parts_of
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.engine.revising.steps import revised
from workers.engine.styles.senders import with_senders
from workers.engine.styles.steps import focused, styled
from workers.engine.styles.themes import by_theme
from workers.engine.writing.answer import Answerer
from workers.engine.writing.more_points import further_points
from workers.engine.writing.writer import sole_writer

_SHORTENED = "No whole sentence fits in {words} words, so this is part of one, shortened."
_UNTRANSLATED = "This is in the source's own language. It could not be put into {language}."
_NEEDS_CHAT = "Only a writer that follows instructions can translate."
_MISLEADING = "The part cut off may hold a negation or a condition. Read the whole sentence before quoting."


def summarize(
    documents: Sequence[Document],
    method: str,
    options: Options,
    models: Backends,
    report: Reporter = lambda progress: None,
    without: frozenset[str] = frozenset(),
    trained: Sequence[Weights] = (),
) -> Summary:
    entry, style = get_method(method), options.chosen_style()
    check_style(entry, style)
    run = _implementation(entry, options)
    started = time.perf_counter()
    documents = _to_summarize(documents, options)
    own = options if method == DEFAULT_METHOD else replace(options, language="")  # only the loop translates
    task = Task(Corpus(documents), own, models, report, without, trained)
    if not task.corpus.sentences:
        raise InputError("There are no sentences to summarize.")
    _check_language(task)
    if style.division is Division.THEMES or (style.division is Division.CHAPTERS and len(documents) > 1):
        summary = run(task)  # a digest would drop the repeats that these count, or whole chapters
    elif len(documents) > 1:
        summary = digest(task, run, entry.kind is MethodKind.ABSTRACTIVE or options.rewrite)
    else:
        summary = unchanged_summary(task) or with_senders(task, kept_apart(task, run))
    if len(documents) == 1 and documents[0].holds_comments and style.division is not Division.THEMES:
        summary = with_backing_rows(task, summary)
    notes = [*_reading_notes(documents), *task.notes, *summary.notes]
    if options.focus and not entry.follows_focus:
        notes.append("This method cannot follow a focus, so it was not used.")
    if options.language not in ("", summary.language or task.corpus.main_language):
        notes.insert(0, _UNTRANSLATED.format(language=language_name(options.language)))
    if count := len(options.left_out):
        notes.append(f"{count} unticked {'section was' if count == 1 else 'sections were'} left out.")
    if any(sentence.shortened for sentence in summary.sentences):
        notes.append(_SHORTENED.format(words=options.words))
    if any(is_misleading(task.corpus, sentence) for sentence in summary.sentences):
        notes.append(_MISLEADING)
    return _finished(task, documents, summary, method, notes, started)


def ask(
    documents: Sequence[Document],
    options: Options,
    models: Backends,
    report: Reporter = lambda progress: None,
    earlier: Sequence[str] = (),
) -> Summary:
    """Answers the focus. `earlier` is the last question and its answer."""
    started = time.perf_counter()
    parts = [(position, part) for position, document in enumerate(documents) for part in parts_of(document)]
    positions = [position for position, _ in parts]
    corpus = Corpus([part for _, part in parts])
    task = Task(corpus, options, models, lambda progress: report(progress.renumbered(positions)))
    if not task.corpus.sentences:
        raise InputError("There are no sentences to answer from.")
    _check_language(task)
    may_follow_question = not options.language and task.asked_in != task.language
    if may_follow_question and sole_writer(replace(task, language=task.asked_in)):
        task.language = task.asked_in
    answer = Answerer(task, earlier).run().renumbered(positions)
    return _finished(
        task, documents, answer, ASK.name, [*_reading_notes(documents), *task.notes, *answer.notes], started
    )


def more_points(
    documents: Sequence[Document],
    options: Options,
    said: Sequence[SummarySentence],
    models: Backends,
    report: Reporter = lambda progress: None,
) -> Summary:
    """Checked points that a summary of these documents lacks. `said` is its sentences."""
    started = time.perf_counter()
    task = Task(Corpus(_to_summarize(documents, options)), options, models, report)
    points = further_points(task, said)
    return _finished(task, documents, points, DEFAULT_METHOD, points.notes, started)


def revise(
    documents: Sequence[Document],
    options: Options,
    old: Summary,
    models: Backends,
    report: Reporter = lambda progress: None,
) -> Summary:
    """The summary `old` of these documents, changed as the options' instruction asks."""
    started = time.perf_counter()
    task = Task(Corpus(_to_summarize(documents, options)), options, models, report)
    task.language = options.language or old.language or task.language
    _check_language(task)
    summary = revised(task, old)
    return _finished(task, documents, summary, DEFAULT_METHOD, summary.notes, started)


def _check_language(task: Task) -> None:
    if task.translates and not task.writer_for(task.language):
        known = [code for code in task.backends.rewriter_languages if task.writer_for(code)]
        others = f"Choose from: {', '.join(sorted(map(language_name, known)))}." if known else _NEEDS_CHAT
        raise InputError(f"No writer is set to translate into {language_name(task.language)}. {others}")


def _to_summarize(documents: Sequence[Document], options: Options) -> list[Document]:
    kept = _without(options.left_out, documents)
    # A focus may be about one of the scraps of other notices that `main_part` leaves out.
    return kept if options.focus else list(map(main_part, kept))


def _finished(
    task: Task,
    documents: Sequence[Document],
    summary: Summary,
    method: str,
    notes: Sequence[str],
    started: float,
) -> Summary:
    seconds = round(time.perf_counter() - started, 3)
    sentences, extractive = map(Senders(documents).name_speakers, (summary.sentences, summary.extractive))
    summary = replace(summary, sentences=sentences, extractive=extractive)
    summary = replace(summary, models=task.models_used, revisions=task.revisions)
    return replace(summary, method=method, notes=tuple(notes), seconds=seconds)


def _implementation(method: Method, options: Options) -> Callable[[Task], Summary]:
    writes = method.kind is MethodKind.ABSTRACTIVE
    if options.chosen_style().division is Division.THEMES:
        return partial(by_theme, writes)
    run = partial(styled, module_of(method.name).summarize)
    return partial(focused, run, writes) if options.focus and method.follows_focus else run


def _without(spans: Sequence[Sequence[int]], documents: Sequence[Document]) -> list[Document]:
    """The documents, less the sentences in these spans. The text stays, so offsets keep their meaning."""
    kept = []
    for position, document in enumerate(documents):
        starts = [sentence.start for sentence in document.sentences]
        dropped = {
            index
            for owner, start, end in spans
            if owner == position
            for index in range(bisect_left(starts, start), bisect_left(starts, end))
        }
        sentences = tuple(s for index, s in enumerate(document.sentences) if index not in dropped)
        kept.append(replace(document, sentences=sentences))
    return kept


def _reading_notes(documents: Sequence[Document]) -> list[str]:
    """The readers' notes on what was skipped, which the summary passes on to its own reader."""
    if len(documents) == 1:
        return list(documents[0].notes)
    return [
        f"Document {number}: {note}"
        for number, document in enumerate(documents, 1)
        for note in document.notes
    ]
