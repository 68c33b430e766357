"""Runs one variant over the samples that its output file lacks."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from tqdm import tqdm

from summaries.core.errors import InputError, ModelError, SummarizerError, first_line
from summaries.core.request import Options
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.interfaces import Backends
from workers.engine.backends.models import Models
from workers.engine.common.memory import PeakMemory
from workers.evaluation.outputs import Output, OutputFile, engine_key, hash_of, models_key, weights_key
from workers.evaluation.samples import Sample
from workers.evaluation.variants import Variant


@dataclass(frozen=True)
class EvaluationRun:
    variant: Variant
    options: Options
    config: ModelConfig
    folder: Path

    @property
    def file(self) -> OutputFile:
        return OutputFile(self.folder, self.variant.name)

    def outputs(self, samples: list[Sample], shared_models: Backends | None = None) -> list[Output]:
        """One output for each sample. Time and memory are measured only without `shared_models`."""
        if self.file.holds_other_data():
            raise InputError(f"{self.file.path} is not an output of evaluate. Choose another --out.")
        measured = shared_models is None
        models = (models_key(self.config), weights_key(self.variant.trained))
        settings = hash_of(self.variant.name, repr(self.options), models, engine_key(), measured)
        keyed = {hash_of(settings, sample.row.id, _content(sample)): sample for sample in samples}
        done = self.file.resume(keyed)
        pending = {key: sample for key, sample in keyed.items() if key not in done}
        print(f"{self.variant.name}: {len(done)} rows reused, {len(pending)} to run", file=sys.stderr)
        if shared_models is not None:
            self._write(pending, shared_models)
        elif pending:
            self._measure_apart(pending)
        written = self.file.read()
        return [written[key] for key in keyed]

    def _measure_apart(self, pending: dict[str, Sample]) -> None:
        """Run in a fresh process, or an earlier method's models would count as this one's memory."""
        try:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                pool.submit(self._measure, pending).result()
        except BrokenProcessPool as error:
            raise SummarizerError(
                f"{self.variant.name} was stopped, perhaps for lack of memory. Run again to resume."
            ) from error

    def _measure(self, pending: dict[str, Sample]) -> None:
        models = Models(self.config)
        with PeakMemory(psutil.Process()) as memory:
            self._summarize(next(iter(pending.values())), models)  # keeps loading out of the times
            self._write(pending, models, memory)

    def _write(self, pending: dict[str, Sample], models: Backends, memory: PeakMemory | None = None) -> None:
        # A log file gets a line now and then, where a terminal gets a live bar.
        interval = 0.1 if sys.stderr.isatty() else 30
        for key, sample in tqdm(
            pending.items(), self.variant.name, unit="row", mininterval=interval, disable=not pending
        ):
            output = {"key": key, "id": sample.row.id} | self._summarize(sample, models)
            if "error" in output:
                tqdm.write(f"Row {sample.id} failed: {output['error']}", file=sys.stderr)
            cost = {"peak_bytes": memory.bytes()} if memory else {"seconds": None}
            self.file.append(output | cost)

    def _summarize(self, sample: Sample, models: Backends) -> Output:
        try:
            return self.variant.summarize(sample.documents, self.options, models).to_dict()
        except ModelError:
            raise
        except Exception as error:  # one row must not cost the rest of a long run
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            return {"text": "", "error": kind + first_line(error)}


def _content(sample: Sample) -> object:
    with suppress(InputError):  # an unreadable row fails again when it is run, and is counted then
        return [(document.text, document.layout()) for document in sample.documents]
    return None
