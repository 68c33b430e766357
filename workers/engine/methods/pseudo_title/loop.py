"""Extract, rewrite, and let the rewrite guide the next extraction."""

import math
from dataclasses import replace

from summaries.core.request import Progress
from summaries.core.summary import Candidate, Round, StopReason, Summary, join_sentences
from workers.engine.methods import extract as extract_method
from workers.engine.rewriting.linking import link
from workers.engine.rewriting.windows import NOT_ENGLISH, fill_windows, words_to_ask
from workers.engine.selection.assembly import Assembler, Passage
from workers.engine.selection.extraction import extract, in_reading_order, ranked, source_passages
from workers.engine.selection.objective import expected_counts
from workers.engine.selection.salience import first_pseudo_title, salience
from workers.engine.task import Task

BEAMS = 4
MOST_ROUNDS = 3
WORDS_A_WINDOW = 70
SOURCE_APPEAL = 0.6


def summarize(task: Task) -> Summary:
    corpus, budget = task.corpus, task.options.words
    if not corpus.is_english:
        return replace(extract_method.summarize(task), notes=(NOT_ENGLISH,))
    pseudo_title = first_pseudo_title(corpus)
    scores = salience(task, pseudo_title)
    expected = expected_counts(corpus, scores, budget)
    extractive = extract(corpus, scores, expected, budget)
    pool = [replace(p, appeal=SOURCE_APPEAL) for p in source_passages(corpus, scores, budget)]
    read: set[int] = set()
    rounds: list[Round] = []
    best, best_round, reason = extractive, 0, StopReason.ROUND_CAP
    for number in range(1, MOST_ROUNDS + 1):
        task.report(Progress("Rewriting", number, extractive))
        count = math.ceil(budget / WORDS_A_WINDOW)
        unread = [unit for unit in ranked(corpus, scores) if unit.index not in read]
        windows = fill_windows(unread, task.rewriter, count)
        words = words_to_ask(windows, math.ceil(budget / count))
        beams = task.rewriter.rewrite([window.text for window in windows], words, BEAMS)
        written: list[Passage] = [
            p for w, bs in zip(windows, beams, strict=True) for b in bs for p in link(b.text, w)
        ]
        written = [replace(p, appeal=0.8) if p.sentences[0].kind == "copied" else p for p in written]
        pool = list(dict.fromkeys(pool + written))
        read.update(unit.index for window in windows for unit in window.units)
        assembler = Assembler(pool, expected, budget)
        chosen = assembler.best()
        sentences = in_reading_order(pool[row] for row in chosen) or extractive
        rounds.append(
            Round(
                pseudo_title,
                tuple(unit.source for window in windows for unit in window.units),
                tuple(Candidate(index, *beam) for index, found in enumerate(beams) for beam in found),
                join_sentences(sentences),
                assembler.score(chosen),
            )
        )
        if number > 1 and rounds[-1].score <= rounds[best_round].score:
            reason = StopReason.NO_GAIN
            break
        best, best_round, pseudo_title = sentences, number - 1, rounds[-1].summary
        scores = salience(task, pseudo_title)
        extractive = extract(corpus, scores, expected_counts(corpus, scores, budget), budget)
        if len(read) == len(corpus.distinct):
            reason = StopReason.NOTHING_UNREAD
            break
        if all(unit.index in read for unit in ranked(corpus, scores)[: budget // 4]):
            reason = StopReason.UNCHANGED
            break
    return Summary(
        best, extractive=extractive, rounds=tuple(rounds), best_round=best_round, stop_reason=reason
    )
