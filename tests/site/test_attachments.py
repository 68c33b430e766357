"""An e-mail's attachments, as documents of their own."""

import pytest
from django.core.files.base import ContentFile

from summaries.models import Document
from summaries.services import deletion, documents
from tests.reading.test_mail import mail
from tests.site import rows
from workers.jobs import tasks

pytestmark = pytest.mark.usefixtures("no_broker")


def upload(user, body="See the plan."):
    message = mail("Plans", body)
    for name in ("../plan.txt", "again.txt"):
        message.add_attachment("The pier is shut.", filename=name)
    message.add_attachment(b"PK", "application", "zip", filename="old.zip")
    message.add_attachment(b"logo", "image", "png", filename="logo.png", disposition="inline", cid="<a>")
    return documents.add_file(user, ContentFile(bytes(message), name="a.eml"))


def read(document):
    rows.read_waiting()
    document.refresh_from_db()
    return document


def test_a_readable_attachment_becomes_a_document_that_outlasts_the_e_mail(user):
    letter = read(upload(user))
    assert letter.content().notes == (
        "Attachments were not read: old.zip, logo.png.",
        "Attachments became documents of their own: plan.txt.",
    )
    deletion.delete_documents(user, [letter.pk])
    plan = read(Document.objects.get())
    assert (plan.owner, plan.file_name, plan.text) == (user, "plan.txt", "The pier is shut.")


def test_an_e_mail_without_text_gives_its_attachments_once(user):
    letter = read(upload(user, ""))
    documents.resume(letter)
    assert "documents of their own: plan.txt" in read(letter).error
    assert Document.objects.count() == 2


def test_an_attachment_counts_towards_the_quota(user, settings):
    letter = upload(user)
    settings.MAX_STORAGE_MB = 0
    assert "not read: plan.txt. This would take your files over" in read(letter).content().notes[-1]
    assert Document.objects.count() == 1


def test_an_e_mail_deleted_while_it_is_read_leaves_nothing(user, monkeypatch, settings):
    def delete_then_keep(row, *arguments, keep=tasks._keep_attachments):
        deletion.delete_documents(user, [row.pk])
        return keep(row, *arguments)

    monkeypatch.setattr(tasks, "_keep_attachments", delete_then_keep)
    upload(user)
    rows.read_waiting()
    assert not Document.objects.exists()
