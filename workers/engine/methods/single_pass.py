"""The rewriter alone on the opening window: the baseline that the loop has to beat."""

from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Summary
from workers.engine.checking.gate import Gate
from workers.engine.extracting.selection.budget import take_in_order
from workers.engine.methods.classic import lead
from workers.engine.preparing.task import Task
from workers.engine.writing.seq2seq.generation import (
    NO_WRITER,
    fill_windows,
    share_read,
    window_rewriter,
    words_to_ask,
)
from workers.engine.writing.seq2seq.linking import link

_BEAMS = 4
_MOST_WORDS = 300  # the model's own limit is not far beyond, and it rambles well before that
_NOTHING_FITS = "The writer wrote no sentence that fits and has a source, so this is the text's own opening."


def summarize(task: Task) -> Summary:
    corpus, budget = task.corpus, task.options.words
    language, *others = {document.language for document in corpus.documents}
    if others or language not in task.backends.rewriter_languages:
        return replace(lead.summarize(task), notes=(NO_WRITER,))
    task.report(Progress("Rewriting"))
    rewriter = window_rewriter(task, language)
    readable = (original for original in corpus.sentences if original.language == language)
    for window in fill_windows(readable, rewriter, count=1):
        words = words_to_ask([window], min(budget, _MOST_WORDS))
        for beam in rewriter.rewrite([window.text], words, _BEAMS)[0]:
            linked = link(beam.text, window, language, beam.cut_off)
            written = dict.fromkeys(passage.sentences[0] for passage in linked)
            if sentences := take_in_order(written, budget):
                # A baseline shows what the model wrote, so a failing sentence is marked and not replaced.
                gate = Gate(task)
                gate.check(sentences)
                notes = (share_read(window.words, corpus.words), *gate.failures(), *gate.notes(sentences))
                return Summary(tuple(map(gate.marked, sentences)), notes=notes)
    return replace(lead.summarize(task), notes=(_NOTHING_FITS,))
