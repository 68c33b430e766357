import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from summaries.jobs import actions
from summaries.models import Document, Status, Summary, Upload
from summaries.services import deletion
from summaries.services.tokens import create_token
from tests.site import rows

FORM = {"method": "lead", "words": 50}
FULL = "limit of 2 summaries waiting"


@pytest.fixture
def post(user):
    client = Client(headers={"Authorization": f"Bearer {create_token(user, 'Script')}"})
    return lambda route, **body: client.post(f"/api/v1/{route}", body, "application/json")


@pytest.fixture
def waiting(user, settings):
    """A stopped summary, and then as many queued ones as are allowed."""
    stopped = rows.update(rows.finished(user), status=Status.FAILED)
    settings.MAX_QUEUED_JOBS = 2
    return stopped, [rows.update(rows.finished(user), status=Status.QUEUED) for _ in range(2)]


def test_the_largest_batch_fits_under_the_defaults(user, post):
    Document.objects.bulk_create(Document(owner=user, size=10 * 2**20) for _ in range(1000))
    Summary.objects.bulk_create(Summary(owner=user, options={}) for _ in range(1000))
    assert post("summaries", documents=[post("documents", text="More.").json()["id"]]).status_code == 202


def test_every_button_that_queues_says_that_the_queue_is_full(client, waiting, settings):
    stopped, _ = waiting
    document = stopped.documents.get()
    paths = [reverse(name, args=[stopped.id]) for name in ("retry", "run_again", "add_column")]
    paths += [reverse("summarize", args=[document.id]), reverse("sample"), "/"]
    for path in paths:
        assert FULL in client.post(path, FORM | {"text": "More.", "words": 60}, follow=True).text, path
    assert (
        Summary.objects.count() == Document.objects.count() == len(list(settings.MEDIA_ROOT.iterdir())) == 3
    )


def test_htmx_is_given_the_refusal_to_show(client, waiting):
    response = client.post(reverse("retry", args=[waiting[0].id]), headers={"HX-Request": "true"})
    assert (response.status_code, response["HX-Retarget"], FULL in response.text) == (200, "#main", True)


def test_the_api_refuses_until_there_is_room_and_others_go_on(post, waiting):
    ids = [waiting[0].documents.get().id]
    refused = post("summaries", documents=ids)
    assert (refused.status_code, FULL in refused.json()["detail"]) == (429, True)
    assert rows.queued(User.objects.create_user("colleague")).is_active
    actions.cancel(waiting[1][0])
    assert post("summaries", documents=ids).status_code == 202


def test_a_batch_names_each_file_past_the_limit(client, settings):
    settings.MAX_QUEUED_JOBS = 2
    files = [SimpleUploadedFile(f"{name}.txt", name[0].encode()) for name in ("a", "b", "c", "a again")]
    client.post("/", FORM | {"file": files})
    refusals = Upload.objects.order_by("pk").values_list("refusal", flat=True)
    assert ["limit of 2" in refusal for refusal in refusals] == [False, False, True, True]
    assert len(list(settings.MEDIA_ROOT.iterdir())) == 2


def test_storage_may_be_filled_but_not_passed(client, post, user, settings):
    settings.MAX_STORAGE_MB = 1
    filling = post("documents", text="a" * 2**20).json()["id"]
    refused = post("documents", text="b")
    assert (refused.status_code, "storage limit of 1 MB" in refused.json()["detail"]) == (413, True)
    page = client.post("/", FORM | {"text": "Typed with care."}).text
    assert "storage limit of 1 MB" in page
    assert "Typed with care." in page
    deletion.delete_documents(user, [filling])
    assert post("documents", text="b").status_code == 201
