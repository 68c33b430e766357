"""Replays recorded replies through the real writing path, and fails if its results get worse.

A prompt that has changed finds no reply. docs/development.md says how to record again.
"""

from dataclasses import replace

import pytest

from tests.quality.cases import JOBS, Tally, own_cases
from tests.quality.recorded import FOLDER, RecordedChat, Recording, WithWriter
from tests.quality.relay import relayed_writer
from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models

EVERY_JOB = "contract-2 contract-4 meeting-2 meeting-5 notice-1 thread-2 thread-3".split()
BY_THE_DEFAULT_WRITER = "contract-4 meeting-5 notice-1 thread-2".split()


@pytest.fixture(scope="module")
def models():
    return Models(replace(ModelConfig.from_environment(), checker=ModelConfig.checker, device="cpu"))


def shortfalls(models, writer, jobs_of, floors):
    tally, writing = Tally(), WithWriter(models, writer, Recording(FOLDER / "check.json"))
    for case in own_cases():
        for job in jobs_of(case.id):
            case.run(job, writing, tally)
    print(tally)
    return {name: tally.share(name) for name, floor in floors.items() if tally.share(name) < floor}


def test_a_large_writer_s_work_reaches_the_reader(models):
    floors = {
        "facts in summary": 0.9,
        "facts in style": 0.9,
        "facts in summary's key sentences": 0.5,
        "summary's key sentences without a trap": 0.9,
        "summary without a trap": 0.9,
        "facts under a right heading": 0.9,
        "drafted sentences that passed": 0.88,
        "sentences with at most three sources": 0.8,
        "questions right": 0.85,
        "unanswerable questions declined": 0.85,
    }
    with relayed_writer(Recording(FOLDER / "large_writer.json")) as writer:
        assert (
            shortfalls(models, writer, lambda name: JOBS if name in EVERY_JOB else ["summary"], floors) == {}
        )


def test_the_default_writer_s_results_hold(models):
    floors = {"facts in summary": 0.45, "written sentences": 0.8, "questions right": 0.7}
    writer = RecordedChat(Recording(FOLDER / "default_writer.json"))

    def jobs_of(name):
        return ["summary", "questions"] if name in BY_THE_DEFAULT_WRITER else []

    assert shortfalls(models, writer, jobs_of, floors) == {}
