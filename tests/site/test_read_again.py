import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from summaries.models import Document
from tests.site import rows

pytestmark = pytest.mark.usefixtures("no_broker")
FORM = b"[ ] The claim is paid.\n[x] The claim is refused."


def upload(client):
    client.post(reverse("upload"), {"file": SimpleUploadedFile("a.txt", FORM), "method": "lead", "words": 50})
    rows.read_waiting()
    return Document.objects.latest("created_at")


def offers(client, address):
    return rows.texts(client.get(address), "//form[contains(@class, 'outdated')]/button")


def test_an_old_reading_is_kept_and_offers_a_new_one(client):
    old = upload(client)
    pages = [reverse("document", args=[old.id]), reverse("result", args=[old.summaries.get().id])]
    assert [offers(client, page) for page in pages] == [[], []]
    misread = rows.document_of("The claim is paid.")
    rows.update(old, reader_version=1, text=misread.text, layout=misread.layout())
    assert [offers(client, page) for page in pages] == [["Read again"]] * 2
    client.post(reverse("reread", args=[old.id]))
    rows.read_waiting()
    texts = Document.objects.order_by("created_at").values_list("text", flat=True)
    assert list(texts) == ["The claim is paid.", "[ ] The claim is paid.\n\n[x] The claim is refused."]


def test_uploading_again_reuses_only_a_current_reading(client):
    old = upload(client)
    assert upload(client) == old
    rows.update(old, reader_version=1)
    new = upload(client)
    assert new != old
    assert upload(client) == new
