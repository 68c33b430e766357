"""What the layout promises a newcomer, beyond the import contracts."""

import ast
from collections import Counter
from pathlib import Path

import pytest
from django.apps import apps

from summaries.core.request import Options
from summaries.jobs.kinds import KINDS
from summaries.models import Job
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR
from workers.engine import pipeline
from workers.jobs import tasks
from workers.readers import read_text

ROOT = Path(__file__).parent.parent


def test_a_class_name_has_one_meaning_in_the_engine_and_its_types():
    paths = [*ROOT.glob("workers/engine/**/*.py"), *ROOT.glob("summaries/core/**/*.py")]
    nodes = (node for path in paths for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef) and node.name[0] != "_")
    assert [name for name, count in names.items() if count > 1] == []


def test_every_job_has_a_kind_and_every_kind_a_function():
    assert set(KINDS) == {model for model in apps.get_models() if issubclass(model, Job)}
    assert all(callable(getattr(tasks, kind.task)) for kind in KINDS.values())


def test_a_single_document_does_not_pass_through_the_digest(monkeypatch):
    for step in ("digest", "with_backing_rows"):
        monkeypatch.setattr(pipeline, step, lambda *_: pytest.fail("The digest ran."))
    assert pipeline.summarize([read_text(HARBOUR)], "extract", Options(30), FakeModels()).sentences
