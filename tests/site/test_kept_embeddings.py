from types import SimpleNamespace

import pytest

from summaries.core.request import Options
from summaries.models import SentenceVectors, Summary
from summaries.services import deletion
from summaries.services.summaries import request_summary
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR
from tests.site import rows
from workers.engine.pipeline import summarize
from workers.jobs.runner import Runner
from workers.readers import read_text

OTHER = "The library closes on Friday for repairs. Readers may return their books on Monday. " * 3


def run(user, documents, models=None, **options):
    """On a worker of its own. Gives the summary, and which of the documents' sentences it embedded."""
    models = models or FakeModels()
    engine = SimpleNamespace(
        ask=lambda asked, report, _: summarize(**asked.arguments, models=models, report=report),
        settle=lambda _: None,
    )
    summary = request_summary(user, documents, "mmr", Options(20, **options))
    Runner(engine).run(Summary, summary.pk)
    summary.refresh_from_db()
    return summary.content().text, models.embedder.embedded


@pytest.fixture
def documents(user, no_broker):
    return [rows.finished(user, read_text(text)).documents.get() for text in (HARBOUR, OTHER)]


def test_a_second_summary_embeds_nothing_and_is_the_same(user, documents):
    (first, embedded), second = (run(user, documents[:1]) for _ in range(2))
    assert len(embedded) == len(documents[0].content().sentences)
    assert second == (first, [])


def test_sections_left_out_at_first_are_embedded_later(user, documents):
    half = documents[0].content().sentences[4].start
    run(user, documents[:1], left_out=[[0, 0, half]])
    assert len(run(user, documents[:1])[1]) == 4


def test_a_digest_keeps_each_documents_own(user, documents):
    alone, _ = run(user, documents[:1])
    SentenceVectors.objects.all().delete()
    run(user, documents[::-1])
    assert run(user, documents[:1]) == (alone, [])


def test_another_revision_of_the_embedder_shares_none(user, documents):
    run(user, documents[:1])
    models = FakeModels()
    models.revision = lambda name: "newer"
    assert run(user, documents[:1], models)[1]


def test_they_are_deleted_with_the_document(user, documents):
    run(user, documents[:1])
    assert SentenceVectors.objects.exists()
    deletion.delete_documents(user, [documents[0].pk])
    assert not SentenceVectors.objects.exists()
