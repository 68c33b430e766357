"""What the fault tests do within a live site, through `site.call`."""

import json
from uuid import uuid4

import psutil
from django.contrib.auth.models import User
from django.db import transaction

from summaries.core.document import Document as Content
from summaries.jobs import actions, broker, heartbeats
from summaries.models import Document, Summary, Worker
from summaries.services import tokens
from summarizer_site.celery import app
from tests.jobs import rows


def token():
    return tokens.create_token(User.objects.get_or_create(username="ada")[0], "faults")


def submit(behaviour):
    """Of a document that is read already, which saves starting a reader."""
    document = rows.new_document(status="succeeded", layout=Content("", "en", "", (), ()).layout())
    summary = rows.new_summary(document, method=behaviour)
    actions.enqueue(summary)
    return summary.pk


def row(pk):
    for model in (Summary, Document):
        if found := model.objects.filter(pk=pk).values().first():
            return found
    return None


def document_of(pk):
    return Summary.objects.get(pk=pk).documents.get().pk


def deliver(pk):
    broker.send(Summary.objects.get(pk=pk))


def submit_many(count):
    return [submit("fine") for _ in range(count)]


def unfinished():
    return Summary.objects.filter(status__in=("queued", "running")).count()


def worker_pid(pk):
    return Worker.objects.filter(pk=row(pk)["worker_id"]).values_list("pid", flat=True).first()


def worker_pids():
    return list(heartbeats.live_workers().values_list("pid", flat=True))


@transaction.atomic
def freeze(pid):
    """Holding SQLite's one write lock, so that the worker is not frozen with it."""
    psutil.Process(pid).suspend()


def copies_of_a_message(count):
    """As Redis holds them."""
    app.send_task("write_summary", args=[""], queue="copied")
    with app.connection_for_write() as connection:
        message = connection.default_channel._get("copied")
    return [
        json.dumps(message | {"properties": message["properties"] | {"delivery_tag": str(uuid4())}})
        for _ in range(count)
    ]
