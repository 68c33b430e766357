"""Fits the scorer's four networks in turn. Each later one builds on those before it."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from summaries.core.summary import join_sentences
from summaries.core.weights import embedder_label
from workers.engine.arrays import Floats
from workers.engine.rewriting.generation import rewrite_best
from workers.engine.rewriting.pool import gather
from workers.engine.rewriting.stages import Generation
from workers.engine.scoring.mlp import Features, Network
from workers.engine.scoring.salience import Scorer
from workers.engine.selection.assembly import Assembler
from workers.engine.selection.extraction import grams_in, ranked, shortlist, source_passages
from workers.engine.selection.passages import Passage, in_reading_order
from workers.engine.training.data import Case, Lesson
from workers.engine.training.progress import shown
from workers.engine.training.salience.mlp import Example, Loss, fit_network, rate_loss, share_loss
from workers.engine.training.salience.targets import gram_rates, sentence_shares
from workers.engine.window import Reading


@dataclass
class Scored:
    case: Case
    is_held_out: bool
    scorer: Scorer
    readings: Sequence[Reading] = ()

    def pool(self) -> list[Passage]:
        corpus = self.case.task.corpus
        units = shortlist(corpus, self.scorer.salience(), self.case.task.options.words)
        written = [passage for reading in self.readings for passage in Generation("en").passages(reading)]
        return gather(corpus, written, units, ()) if self.readings else source_passages(corpus, units)


class ScorerFitter:
    def __init__(self, lesson: Lesson, starts: Callable[[str], Network | None] = lambda name: None) -> None:
        self.networks: dict[str, Network] = {}
        self._lesson, self._starts = lesson, starts
        self._rows = [
            Scored(case, is_held_out, Scorer(case.task, self.networks.__getitem__))
            for is_held_out, cases in ((False, lesson.training), (True, lesson.held_out))
            for case in cases
        ]

    def fit_from_source(self) -> None:
        self._fit("sentences", self._rows, share_loss, _sentences)
        self._fit("grams", self._rows, rate_loss, _grams)

    def fit_from_rewrites(self, counts: Mapping[str, int]) -> None:
        """On so many rows of each file, since rewriting is slow."""
        rows = []
        for origin, count in counts.items():
            held_out = max(1, count // 10)
            for side, most in ((False, count - held_out), (True, held_out)):
                rows += [r for r in self._rows if (r.case.origin, r.is_held_out) == (origin, side)][:most]
        for row in shown(rows, "Rewriting"):
            task = row.case.task
            row.readings = rewrite_best(task, "en", ranked(task.corpus, row.scorer.salience()), 1)
        self._fit("guided_grams", rows, rate_loss, _guided_grams)
        self._fit("guided_sentences", rows, share_loss, _guided_sentences)

    def _fit(
        self,
        name: str,
        rows: Collection[Scored],
        loss: Loss,
        describe: Callable[[Scored], tuple[Features, Floats] | None],
    ) -> None:
        sizes = Counter(row.case.origin for row in rows)
        sides: tuple[list[Example], list[Example]] = ([], [])
        for row in shown(rows, f"Describing {name}"):
            if described := describe(row):
                # Each file counts the same, whatever its size.
                weight = len(rows) / len(sizes) / sizes[row.case.origin]
                sides[row.is_held_out].append(Example(*described, weight))
        network = fit_network(name, *sides, loss, self._lesson, self._starts(name))
        files = ", ".join(f"{origin} ({size} rows)" for origin, size in sorted(sizes.items()))
        models = {embedder_label(model) for row in rows for model in row.case.task.models_used.values()}
        self.networks[name] = replace(network, fitted_on=f"{files}; with {', '.join(sorted(models))}")


def _sentences(row: Scored) -> tuple[Features, Floats]:
    return row.scorer.sentence_features, sentence_shares(row.case.task.corpus, row.case.references)


def _grams(row: Scored) -> tuple[Features, Floats] | None:
    if not (grams := grams_in(row.pool())):  # no sentence fits the budget
        return None
    return row.scorer.gram_features(grams), gram_rates(grams, row.case.references)


def _guided_grams(row: Scored) -> tuple[Features, Floats]:
    grams = grams_in(row.pool())
    return row.scorer.guided_gram_features(grams, row.readings), gram_rates(grams, row.case.references)


def _guided_sentences(row: Scored) -> tuple[Features, Floats]:
    pool, task = row.pool(), row.case.task
    expected = row.scorer.expected_counts(grams_in(pool), row.readings)
    rewrite = join_sentences(in_reading_order(Assembler(pool, expected, task.options.words).best()))
    return row.scorer.guided_sentence_features(rewrite), sentence_shares(task.corpus, row.case.references)
