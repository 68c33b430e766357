import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import torch

from summaries.core.errors import GpuMemoryError
from tests.live_site import wait_for
from workers.engine.backends import batching
from workers.engine.backends.batching import Batcher, while_waiting


class Doubler:
    def __init__(self, size, room=1000):
        self.room, self.batches, self.is_open = room, [], threading.Event()
        self.is_open.set()
        self.batcher = Batcher("doubler", self.run, size)

    def run(self, inputs, factor=2):
        self.is_open.wait()
        if len(inputs) > self.room:
            raise torch.OutOfMemoryError
        outputs = [factor * abs(one) for one in inputs]
        self.batches.append(list(inputs))
        return outputs

    def together(self, *calls):
        """Holds the model until every call waits for it."""
        self.is_open.clear()
        with ThreadPoolExecutor(len(calls)) as pool:
            futures = [pool.submit(self.batcher.map, *call) for call in calls]
            wait_for(lambda: len(batching._DISPATCHER._calls) == len(calls))
            self.is_open.set()
        return [future.exception() or future.result() for future in futures]


def test_jobs_share_a_batch_only_if_their_settings_agree():
    model = Doubler(100)
    assert model.together(([0], 5), ([1, 2], 2), ([3], 3), ([4], 2)) == [[0], [2, 4], [9], [8]]
    assert sorted(map(sorted, model.batches)) == [[0], [1, 2, 4], [3]]


@pytest.mark.parametrize("seed", range(5))
def test_each_job_gets_its_own_outputs_in_order(seed):
    chance = random.Random(seed)
    model = Doubler(chance.randint(1, 12), room=chance.randint(1, 12))
    jobs = [chance.sample(range(1000), chance.randint(1, 20)) for _ in range(6)]
    assert model.together(*zip(jobs)) == [[2 * one for one in job] for job in jobs]


def test_a_long_job_takes_turns_with_a_short_one():
    model = Doubler(2)
    model.together((range(20),), ([99],))
    assert any(99 in batch for batch in model.batches[:3])


def test_a_bad_input_fails_only_its_own_job():
    _, good, bad = Doubler(100).together(([0], 5), ([1, 2],), ([3, "x"],))
    assert (good, type(bad)) == ([2, 4], TypeError)


def test_the_size_recovers_after_memory_runs_out():
    model = Doubler(8, room=1)
    assert model.batcher.map(range(8)) == list(range(0, 16, 2))
    model.room = 8
    model.batcher.map(range(8))
    assert len(model.batches[-1]) == 8
    model.room = 0
    with pytest.raises(GpuMemoryError, match="too little free memory for doubler"):
        model.batcher.map([1])


def test_an_abandoned_job_ends_with_the_batch_that_holds_it():
    def abandon():
        raise KeyError

    def job(inputs):
        while_waiting.set(abandon)
        return model.batcher.map(inputs)

    model = Doubler(1)
    model.is_open.clear()
    with ThreadPoolExecutor(2) as pool:
        held = pool.submit(job, [1, 2, 3])
        wait_for(lambda: batching._DISPATCHER._running)
        assert isinstance(pool.submit(job, [9]).exception(), KeyError)  # one that only waits ends at once
        assert not held.done()
        model.is_open.set()
    assert isinstance(held.exception(), KeyError)
    assert (model.batcher.map([4]), model.batches) == ([8], [[1], [4]])


@pytest.mark.skipif(sys.platform != "linux", reason="Only GNU OpenMP needs it.")
def test_a_caller_keeps_no_openmp_threads_beside_those_of_the_models():
    def threads():
        return {thread.id for thread in psutil.Process().threads()}

    batcher, count = Batcher("echo", list, 1), torch.get_num_threads()
    batcher.map([0])
    torch.set_num_threads(2)
    try:
        started = threads()
        torch.ones(1_000_000).sum()
        team = threads() - started
        assert batcher.map([1]) == [1]
    finally:
        torch.set_num_threads(count)
    assert team
    wait_for(lambda: not team & threads(), seconds=10)
