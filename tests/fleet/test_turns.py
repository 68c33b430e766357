import random
from collections import Counter
from uuid import uuid4

import pytest

from summaries.jobs import leases, scheduling
from summaries.jobs.kinds import Queue
from summaries.services import analyses
from tests.fleet.rows import waiting_summary

pytestmark = pytest.mark.django_db


def take(queue=Queue.EXTRACT):
    job = scheduling.next_in_line(queue)[0]
    return job, leases.claim(job.model, job.job_id, uuid4())


def test_one_job_does_not_wait_for_anothers_hundred():
    flood = [waiting_summary("ada").pk for _ in range(100)]
    take()[1].succeed()
    single = waiting_summary("bo").pk
    order = []
    for _ in range(3):
        job, held = take()
        held.succeed()
        order.append(job.job_id)
    assert order == [single, flood[1], flood[2]]


def test_owner_with_fewer_jobs_running_goes_first():
    for name in ["ada", "ada", "bo", "bo"]:
        last = waiting_summary(name)
    take()
    take()[1].succeed()
    assert take()[0].job_id == last.pk


@pytest.mark.parametrize("seed", range(3))
def test_every_job_is_taken_once_and_no_owner_gets_two_turns_ahead(seed):
    rows = [waiting_summary(name) for name in random.Random(seed).choices("aaabbcd", k=25)]
    left, served = Counter(row.owner_id for row in rows), Counter()
    for _ in rows:
        job, held = take()
        assert served[job.owner_id] == min(served[owner] for owner in +left)
        held.succeed()
        served[job.owner_id] += 1
        left[job.owner_id] -= 1
    assert scheduling.next_in_line(Queue.EXTRACT) == []


def test_long_jobs_are_told_apart_and_hide_no_quick_one():
    long, quick = waiting_summary("ada", size=1_000_000), waiting_summary("ada", words=2_000)
    keywords = analyses.of_document(long.documents.get())
    wordy, brief = waiting_summary("ada", "pseudo-title", words=2_000), waiting_summary("ada", "pseudo-title")
    found = {queue: [(job.job_id, job.is_long) for job in scheduling.next_in_line(queue)] for queue in Queue}
    assert found == {
        "read": [],
        "extract": [(long.pk, True), (quick.pk, False), (keywords.pk, True)],
        "model": [(wordy.pk, True), (brief.pk, False)],
    }
