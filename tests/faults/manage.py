"""manage.py with a scripted engine and short waits. `start` runs its workers through this file too."""

import os
import signal
import sys
from datetime import timedelta

import django

from summarizer_site.cli import main
from tests.jobs import scripted_engine
from tests.jobs.scripted_engine import switch


def override(module, **values):
    for name, value in values.items():
        assert hasattr(module, name), f"{module.__name__} has no {name}"
        setattr(module, name, value)


def rig():
    from summaries.jobs import leases
    from summaries.services import indexing
    from workers.jobs import attempt, consumer, lanes, sweeper
    from workers.processes import engine_process, supervisor

    begin, index, lease = attempt.Attempt.__init__, indexing.index_job, leases.DURATION

    def begin_with_limits(self, *args):
        # Short only for the tests that wait for them, so that a slow machine fails no other.
        override(attempt, DEADLINE_MINUTES=0.02 if switch("short deadline").exists() else 60)
        override(leases, DURATION=timedelta(seconds=2) if switch("short lease").exists() else lease)
        begin(self, *args)

    def index_and_count(model, job_id):
        """Runs once for each result that is stored, inside its transaction."""
        if switch("freeze in saving").exists():
            switch("freeze in saving").unlink()
            os.kill(os.getpid(), signal.SIGSTOP)
        index(model, job_id)
        with switch("stored").open("a") as journal:
            print(job_id, file=journal)

    override(attempt.Attempt, __init__=begin_with_limits)
    override(attempt, RENEW_SECONDS=0.3, CHECK_SECONDS=0.1)
    override(indexing, index_job=index_and_count)
    override(consumer, ModelEngine=scripted_engine.load)
    override(engine_process, CANCEL_GRACE_SECONDS=0.5)
    override(supervisor, RESTART_SECONDS=0)
    override(sweeper, SWEEP_SECONDS=0.3, AFTER_OUTAGE_SECONDS=1)
    override(lanes, LOOK_SECONDS=0.5)


if __name__ == "__main__" and sys.argv[1] != "fetch_models":
    os.environ["DJANGO_SETTINGS_MODULE"] = "summarizer_site.settings"
    django.setup()
    rig()
    main()
