"""Fits the salience model's four networks in turn. Each later one builds on those before it."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from summaries.core.summary import join_sentences
from summaries.core.weights import embedder_label
from workers.engine.common.arrays import Floats
from workers.engine.extracting.scoring.mlp import MLP
from workers.engine.extracting.scoring.roles import RoleModel
from workers.engine.extracting.scoring.salience import SalienceModel
from workers.engine.extracting.scoring.scale import Features
from workers.engine.extracting.selection.assembly import Assembler
from workers.engine.extracting.selection.extraction import grams_in, ranked, shortlist, source_passages
from workers.engine.extracting.selection.passages import Passage, in_reading_order
from workers.engine.preparing.window import RewrittenWindow
from workers.engine.writing.seq2seq.generation import rewrite_best
from workers.engine.writing.seq2seq.pool import gather
from workers.engine.writing.seq2seq.stages import Generation
from workers.training.data import Example, TrainingData
from workers.training.progress import progress_bar
from workers.training.salience.mlp import LabelledFeatures, Loss, fit_mlp, rate_loss, share_loss
from workers.training.salience.targets import gram_rates, sentence_shares


@dataclass
class Scored:
    example: Example
    is_held_out: bool
    model: SalienceModel
    rewrites: Sequence[RewrittenWindow] = ()

    def pool(self) -> list[Passage]:
        corpus = self.example.task.corpus
        sentences = shortlist(corpus, self.model.salience(), self.example.task.options.words)
        written = [
            passage
            for rewrite in self.rewrites
            for passage in Generation(self.example.task, "en").passages(rewrite)
        ]
        return gather(corpus, written, sentences, ()) if self.rewrites else source_passages(corpus, sentences)


class SalienceFitter:
    def __init__(
        self,
        data: TrainingData,
        starts: Callable[[str], MLP | None] = lambda name: None,
        roles: RoleModel | None = None,
    ) -> None:
        self.networks: dict[str, MLP] = {}
        self._data, self._starts = data, starts
        self._rows = [
            Scored(example, is_held_out, SalienceModel(example.task, self.networks.__getitem__, roles))
            for is_held_out, examples in ((False, data.training), (True, data.held_out))
            for example in examples
        ]

    def fit_from_source(self) -> None:
        self._fit("sentences", self._rows, share_loss, _sentences)
        self._fit("grams", self._rows, rate_loss, _grams)

    def fit_from_rewrites(self, counts: Mapping[str, int]) -> None:
        """Fit the guided networks on only `counts[file]` rows of each file, since rewriting is slow."""
        rows = []
        for origin, count in counts.items():
            held_out = max(1, count // 10)
            for side, most in ((False, count - held_out), (True, held_out)):
                rows += [r for r in self._rows if (r.example.origin, r.is_held_out) == (origin, side)][:most]
        for row in progress_bar(rows, "Rewriting"):
            task = row.example.task
            row.rewrites = rewrite_best(task, "en", ranked(task.corpus, row.model.salience()), 1)
        self._fit("guided_grams", rows, rate_loss, _guided_grams)
        self._fit("guided_sentences", rows, share_loss, _guided_sentences)

    def _fit(
        self,
        name: str,
        rows: Collection[Scored],
        loss: Loss,
        describe: Callable[[Scored], tuple[Features, Floats] | None],
    ) -> None:
        sizes = Counter(row.example.origin for row in rows)
        sides: tuple[list[LabelledFeatures], list[LabelledFeatures]] = ([], [])
        for row in progress_bar(rows, f"Describing {name}"):
            if described := describe(row):
                # Each file counts the same, whatever its size.
                weight = len(rows) / len(sizes) / sizes[row.example.origin]
                sides[row.is_held_out].append(LabelledFeatures(*described, weight))
        network = fit_mlp(name, *sides, loss, self._data, self._starts(name))
        files = ", ".join(f"{origin} ({size} rows)" for origin, size in sorted(sizes.items()))
        models = {embedder_label(model) for row in rows for model in row.example.task.models_used.values()}
        self.networks[name] = replace(network, fitted_on=f"{files}; with {', '.join(sorted(models))}")


def _sentences(row: Scored) -> tuple[Features, Floats]:
    return row.model.sentence_features, sentence_shares(row.example.task.corpus, row.example.references)


def _grams(row: Scored) -> tuple[Features, Floats] | None:
    if not (grams := grams_in(row.pool())):  # no sentence fits the budget
        return None
    return row.model.gram_features(grams), gram_rates(grams, row.example.references)


def _guided_grams(row: Scored) -> tuple[Features, Floats]:
    grams = grams_in(row.pool())
    return row.model.guided_gram_features(grams, row.rewrites), gram_rates(grams, row.example.references)


def _guided_sentences(row: Scored) -> tuple[Features, Floats]:
    pool, task = row.pool(), row.example.task
    expected = row.model.expected_counts(grams_in(pool), row.rewrites)
    rewrite = join_sentences(in_reading_order(Assembler(pool, expected, task.options.words).best()))
    return row.model.guided_sentence_features(rewrite), sentence_shares(task.corpus, row.example.references)
