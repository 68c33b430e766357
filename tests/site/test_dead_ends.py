"""Back, or another tab, after something has been deleted."""

from uuid import uuid4

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from tests.site import rows
from tests.site.browsing import browser_of, filled
from tests.site.pages import ids_of

pytestmark = pytest.mark.usefixtures("no_broker")


@pytest.fixture
def browser(user):
    return browser_of(rows.update(user, is_superuser=True))


@pytest.fixture
def ids(user):
    return ids_of(rows.finished(user)) | {"person_id": User.objects.create_user("guest").pk}


@pytest.mark.parametrize(
    ("route", "name", "button", "said"),
    [
        ("account", None, "Revoke", "That token was revoked already."),
        ("styles", None, "Delete", "That style has been deleted."),
        ("delete_version", "version_id", "Delete version", "That version has been deleted."),
        ("delete_collection", "collection_id", "Delete the collection", "That collection has been deleted."),
        ("remove_person", "person_id", "Remove for good", "That person has been removed."),
    ],
)
def test_another_tab_and_back_say_what_became_of_it(browser, ids, route, name, button, said):
    path = reverse(route, args=[ids[name]] if name else [])
    first, second = (filled(browser.get(path), button, confirmed="yes") for _ in range(2))
    assert said not in first.send(browser, follow=True).text
    for page in [second.send(browser, follow=True), *([browser.get(path, follow=True)] if name else [])]:
        assert page.status_code == 200
        assert said in page.text


def test_a_deleted_document_and_its_summary_lead_to_their_lists(browser, ids):
    document, summary = (
        reverse("document", args=[ids["document_id"]]),
        reverse("result", args=[ids["summary_id"]]),
    )
    asked = filled(browser.get(document), "Delete…").send(browser)
    assert rows.html_of(asked).xpath("//a[.='Keep everything']/@href") == [document]
    assert filled(asked, "Delete for good").send(browser).url == "/documents/"
    assert [browser.get(path).url for path in (document, summary)] == ["/documents/", "/history/"]
    assert browser.get(summary, headers={"Accept": "*/*"}).status_code == 404  # scripts must hear of it


def test_others_learn_nothing_of_what_was_deleted(browser, ids):
    stranger = browser_of(User.objects.get(username="guest"))
    path = reverse("delete_collection", args=[ids["collection_id"]])
    assert stranger.get(path).status_code == 404
    filled(browser.get(path), "Delete the collection").send(browser)
    assert stranger.get(path).status_code == 404
    assert browser.get(reverse("delete_collection", args=[uuid4()])).status_code == 404
