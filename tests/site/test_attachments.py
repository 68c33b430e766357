"""An e-mail's attachments, as documents of their own."""

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from summaries.core import limits
from summaries.models import Document, Status
from summaries.services import collections, deletion, documents
from tests.reading.test_mail import mail
from tests.site import rows
from workers.jobs import tasks
from workers.readers import attachments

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
    assert read(letter).error.startswith("The e-mail has no text of its own.")
    assert letter.error.endswith("Attachments became documents of their own: plan.txt.")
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


@pytest.mark.parametrize("body", ["See the plan.", ""])
def test_an_e_mail_and_its_attachment_link_to_each_other(client, user, body):
    letter = read(upload(user, body))
    its, plans = (reverse("document", args=[one.pk]) for one in (letter, letter.attachments.get()))
    assert rows.html_of(client.get(its)).xpath("//*[@id='attachments']/a/@href") == [plans]
    assert rows.html_of(client.get(plans)).xpath("//*[@id='mails']/a/@href") == [its]


def test_an_attachment_joins_the_collections_of_its_e_mail(user):
    before = collections.create(user, "Before", [letter := upload(user)])
    after = collections.create(user, "After", [read(letter)])
    assert set(letter.attachments.get().collections.all()) == {before, after}


def test_a_full_collection_is_noted(user, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DIGEST_DOCUMENTS", 1)
    collections.create(user, "Full", [letter := upload(user)])
    assert "“plan.txt” did not join a collection" in read(letter).content().notes[-1]
    assert not letter.attachments.get().collections.exists()


def test_reading_again_undoes_nothing_that_the_user_did(user):
    collection = collections.create(user, "Pier", [letter := upload(user, "")])
    plan = read(letter).attachments.get()
    Document.objects.filter(pk=plan.pk).update(status=Status.CANCELLED)
    collections.remove(user, collection, [plan.pk])
    documents.resume(letter)
    copy = read(documents.add_copy(letter))
    assert copy.attachments.get().status == Status.CANCELLED
    assert list(collection.documents.all()) == [letter]


@pytest.mark.parametrize(
    ("name", "stated", "content", "kept"),
    [
        ("report", "application/octet-stream", b"%PDF-1.4", ["report.pdf"]),
        ("report v1.2", "application/pdf", b"%PDF-1.4", ["report v1.2.pdf"]),
        ("", "application/pdf", b"%PDF-1.4", ["Attachment.pdf"]),
        ("README", "text/plain", b"Hello.", ["README.txt"]),
        ("run.py", "text/plain", b"pass", []),
        ("data", "application/octet-stream", b"1234", []),
    ],
)
def test_an_attachment_without_a_known_ending_is_told_by_content_or_type(name, stated, content, kept):
    names = []
    token = attachments.keeper.set(lambda name, content: names.append(name))
    attachments.hand_over(name, stated, content)
    attachments.keeper.reset(token)
    assert names == kept
