"""Fits the scorer's four networks in turn. Each later one builds on those before it."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from summaries.core.document import Block, BlockKind, Document
from summaries.core.request import Options
from summaries.core.summary import join_sentences
from workers.engine.backends.interfaces import Backends, Floats
from workers.engine.corpus import Corpus
from workers.engine.methods.pseudo_title.pool import gather
from workers.engine.methods.pseudo_title.reading import rewrite_best
from workers.engine.methods.pseudo_title.stages import Generation
from workers.engine.rewriting.windows import Reading
from workers.engine.rows import read_rows
from workers.engine.scoring.network import Features, Network
from workers.engine.scoring.scorer import Scorer
from workers.engine.selection.assembly import Assembler
from workers.engine.selection.extraction import grams_in, ranked, shortlist, source_passages
from workers.engine.selection.passages import Passage, in_reading_order
from workers.engine.task import Task
from workers.engine.training.networks import Example, Loss, fit_network, rate_loss, share_loss
from workers.engine.training.targets import gram_rates, sentence_shares

_MOST_DOCUMENTS = 10  # of one row


@dataclass(frozen=True)
class PairSet:
    path: Path
    words: int  # the budget at which its rows are summarized
    rows: int  # how many to use, from the top
    rewritten: int  # how many of those also go through the rewriter, which is slow


@dataclass
class Case:
    origin: PairSet
    group: str
    references: list[str]
    task: Task
    scorer: Scorer
    readings: Sequence[Reading] = ()

    def pool(self) -> list[Passage]:
        corpus = self.task.corpus
        units = shortlist(corpus, self.scorer.salience(), self.origin.words)
        written = [passage for reading in self.readings for passage in Generation("en").passages(reading)]
        return gather(corpus, written, units, ()) if self.readings else source_passages(corpus, units)


class ScorerFitter:
    def __init__(self, sets: Sequence[PairSet], models: Backends, folder: Path) -> None:
        self._folder = folder
        self._networks: dict[str, Network] = {}
        self._cases = {origin: list(self._load(origin, models)) for origin in sets}

    def fit_from_source(self) -> Iterator[tuple[str, float]]:
        """Yields each network's name and held-out loss once it is saved."""
        cases = [case for cases in self._cases.values() for case in cases]
        yield self._fit("sentences", cases, share_loss, _sentences)
        yield self._fit("grams", cases, rate_loss, _grams)

    def fit_from_rewrites(self) -> Iterator[tuple[str, float]]:
        cases = [case for origin, cases in self._cases.items() for case in cases[: origin.rewritten]]
        for case in tqdm(cases, "Rewriting", disable=None):
            case.readings = rewrite_best(case.task, "en", ranked(case.task.corpus, case.scorer.salience()), 1)
        yield self._fit("guided_grams", cases, rate_loss, _guided_grams)
        yield self._fit("guided_sentences", cases, share_loss, _guided_sentences)

    def _load(self, origin: PairSet, models: Backends) -> Iterator[Case]:
        for row in islice(read_rows(origin.path), origin.rows):
            documents = _roughened(row.documents()[:_MOST_DOCUMENTS], random.Random(row.line))
            task = Task(Corpus(documents), Options(origin.words), models, lambda progress: None)
            group = f"{origin.path.name} {row.fields.get('group', row.line)}"
            yield Case(origin, group, row.texts("references"), task, Scorer(task, self._networks.__getitem__))

    def _fit(
        self,
        name: str,
        cases: Sequence[Case],
        loss: Loss,
        describe: Callable[[Case], tuple[Features, Floats]],
    ) -> tuple[str, float]:
        sizes = {origin: sum(case.origin == origin for case in cases) for origin in self._cases}
        # Each set counts the same, whatever its size.
        examples = [
            Example(*describe(case), case.group, weight=len(cases) / len(sizes) / sizes[case.origin])
            for case in tqdm(cases, name, disable=None)
        ]
        sets = ", ".join(f"{origin.path.name} (first {size} rows)" for origin, size in sizes.items())
        models = ", ".join(cases[0].task.models_used.values())
        self._networks[name], held_out_loss = fit_network(examples, loss, f"{sets}; with {models}")
        self._networks[name].save(self._folder / f"{name}.json")
        return name, held_out_loss


def _sentences(case: Case) -> tuple[Features, Floats]:
    return case.scorer.sentence_features, sentence_shares(case.task.corpus, case.references)


def _grams(case: Case) -> tuple[Features, Floats]:
    grams = grams_in(case.pool())
    return case.scorer.gram_features(grams), gram_rates(grams, case.references)


def _guided_grams(case: Case) -> tuple[Features, Floats]:
    grams = grams_in(case.pool())
    return case.scorer.guided_gram_features(grams, case.readings), gram_rates(grams, case.references)


def _guided_sentences(case: Case) -> tuple[Features, Floats]:
    pool = case.pool()
    expected = case.scorer.expected_counts(grams_in(pool), case.readings)
    rewrite = join_sentences(in_reading_order(Assembler(pool, expected, case.origin.words).best()))
    return case.scorer.guided_sentence_features(rewrite), sentence_shares(case.task.corpus, case.references)


def _roughened(documents: list[Document], chance: random.Random) -> list[Document]:
    """Real uploads often lack a title or paragraph breaks, so some rows lose theirs."""
    if chance.random() < 0.5:
        documents = [replace(document, title="") for document in documents]
    if chance.random() < 0.3:
        documents = [
            replace(
                document,
                blocks=(Block(0, len(document.text), BlockKind.PARAGRAPH),),
                sentences=tuple(sentence._replace(block=0) for sentence in document.sentences),
            )
            for document in documents
        ]
    return documents
