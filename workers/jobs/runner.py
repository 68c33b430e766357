"""Takes a job's lease and runs its kind's task."""

import math
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from summaries.jobs import actions
from summaries.jobs.kinds import KINDS
from summaries.jobs.leases import Lease, claim
from summaries.models import Document, Job, Summary
from workers.jobs import tasks
from workers.jobs.attempt import Abandoned, Attempt
from workers.processes.engine_process import EngineProcess


@dataclass
class Runner:
    engine: EngineProcess
    worker_id: UUID = field(default_factory=uuid4)
    stopping: threading.Event = field(default_factory=threading.Event)
    read_seconds: float = math.inf  # a document that takes longer to read is moved to the long lane

    def run(self, model: type[Job], job_id: UUID) -> None:
        if lease := claim(model, job_id, self.worker_id):
            self.finish(lease)

    def finish(self, lease: Lease) -> None:
        task = getattr(tasks, KINDS[lease.model].task)
        Attempt(lease, self.engine, self.stopping, self.read_seconds).run(task)
        if lease.model is Document:
            actions.advance(Summary.objects.filter(documents=lease.job_id))
        with suppress(Abandoned):
            self.engine.settle(self._abandon_if_stopping)

    def _abandon_if_stopping(self) -> None:
        if self.stopping.is_set():
            raise Abandoned
