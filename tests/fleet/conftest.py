import threading
from functools import partial

import pytest

from summaries.jobs.kinds import Queue
from tests.jobs.conftest import take_messages  # noqa: F401
from tests.jobs.scripted_engine import ScriptedEngine, on_cpu, switch
from workers.jobs import lanes
from workers.jobs.node import Node
from workers.processes import engine_process
from workers.processes.engine_process import EngineProcess


@pytest.fixture
def worker(take_messages, settings, tmp_path, monkeypatch):  # noqa: F811
    """Starts real lanes and subprocesses around a scripted engine. No message reaches them."""
    settings.MEDIA_ROOT = tmp_path / "site"
    monkeypatch.setattr(lanes, "LOOK_SECONDS", 0.05)
    monkeypatch.setattr(engine_process, "CANCEL_GRACE_SECONDS", 0.5)
    made = []

    def start(card="", is_site=True, width=3):
        model = EngineProcess(partial(ScriptedEngine, card=card) if card else on_cpu, may_use_gpu=bool(card))
        if card:
            model.keep_running()
        engines = lanes.Engines(EngineProcess(on_cpu), EngineProcess(on_cpu), model)
        made.append(lanes.Lanes(list(Queue), Node(is_site), engines, lambda _: width, threading.Event()))
        made[-1].start()
        return made[-1], model

    yield start
    for one in made:
        one.stop()
    switch("go on").unlink(missing_ok=True)
