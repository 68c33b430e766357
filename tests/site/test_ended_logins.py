"""A form survives the end of its login, and no way back in is a dead end."""

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.urls import reverse

from summaries.models import ApiToken, Collection, Summary
from summaries.services.tokens import create_token
from summaries.urls import urlpatterns
from tests.site import rows
from tests.site.browsing import browser_of, filled
from tests.site.pages import ids_of, path_with

pytestmark = pytest.mark.usefixtures("no_broker")

PASSWORD = "a long pass phrase"
TEXT = 'The <b>otters</b> said "no".\n\n河水上涨了。'


@pytest.fixture
def browser(user):
    return browser_of(user)


@pytest.fixture(params=["session", "cookies"])
def end_login(request, browser):
    return lambda: Session.objects.all().delete() if request.param == "session" else browser.cookies.clear()


def log_in(browser, page, name="reader", password=PASSWORD):
    return filled(page, "Log in", username=name, password=password).send(browser, follow=True)


def test_a_form_goes_through_after_logging_in_again(browser, end_login):
    form = filled(browser.get("/"), "Summarize", text=TEXT, words=42, focus="otters")
    end_login()
    page = log_in(browser, form.send(browser), password="wrong")
    assert "held=*" in AccessAttempt.objects.get().post_data
    page = log_in(browser, page)
    assert not Summary.objects.exists()
    assert "data-sends-itself" in page.text
    filled(page, "Send it now").send(browser)
    summary = Summary.objects.get()
    assert (summary.options["words"], summary.options["focus"]) == (42, "otters")
    assert summary.documents.get().file.read().decode() == TEXT


def test_a_file_is_asked_for_again(browser, end_login):
    form = filled(browser.get("/"), "Summarize", file=b"The river rose.", words=42)
    end_login()
    page = log_in(browser, form.send(browser))
    assert "Choose the files again" in page.text
    assert "data-sends-itself" not in page.text
    filled(page, "Send it now", file=b"The river rose.").send(browser)
    assert Summary.objects.get().options["words"] == 42


@pytest.mark.parametrize("was_held", [False, True])
def test_a_form_from_before_a_login_in_another_tab_needs_a_click(browser, end_login, was_held):
    form = filled(browser.get("/collections/"), "Create", name="Floods")
    end_login()
    if was_held:
        form = filled(form.send(browser), "Log in", username="reader", password=PASSWORD)
    log_in(browser, browser.get("/login/"))
    page = form.send(browser)
    assert "data-sends-itself" not in page.text
    assert not Collection.objects.exists()
    filled(page, "Send it now").send(browser)
    assert Collection.objects.get().name == "Floods"


def test_a_form_is_never_sent_for_another_user(browser, end_login):
    User.objects.create_user("other", password=PASSWORD)
    form = filled(browser.get("/collections/"), "Create", name="Floods")
    end_login()
    pages = [log_in(browser, form.send(browser), "other"), form.send(browser)]
    form.fields["csrfmiddlewaretoken"] = browser.get(reverse("current_login")).json()["token"]
    for page in (*pages, form.send(browser)):
        assert rows.texts(page, "//h1") == ["That form was not sent"]
        assert "Floods" not in page.text
    assert not Collection.objects.exists()


def test_a_form_from_another_site_is_not_held(browser, end_login):
    form = filled(browser.get("/collections/"), "Create", name="Floods")
    end_login()
    page = form.send(browser, headers={"Origin": "https://elsewhere.test"})
    assert rows.texts(page, "//h1") == ["That form has expired"]


def test_a_password_is_not_held(browser, end_login):
    form = filled(browser.get("/account/password/"), "Change password", old_password=PASSWORD)
    end_login()
    asked = form.send(browser, follow=True)
    page = log_in(browser, asked)
    assert rows.texts(page, "//h1") == ["New password"]
    assert "nothing was changed" in page.text
    assert not rows.html_of(asked).xpath("//*[@name='held']")


def test_a_login_page_left_open_in_another_tab_leads_on():
    browser = browser_of()
    User.objects.create_user("other", password=PASSWORD)
    left_open = browser.get("/history/", follow=True)
    log_in(browser, browser.get("/login/"), "other")
    assert log_in(browser, left_open, "other").redirect_chain[-1][0] == "/history/"


def test_log_out_and_revoke_on_an_ended_login_lead_on(browser, end_login, user):
    create_token(user, "Script")
    account = browser.get("/account/")
    end_login()
    assert filled(account, "Log out").send(browser).url == "/login/"
    page = log_in(browser, filled(account, "Revoke").send(browser))
    assert "The token is revoked." in filled(page, "Send it now").send(browser, follow=True).text
    assert not ApiToken.objects.exists()


def test_no_address_shows_a_browser_405(user):
    browser = browser_of(rows.update(user, is_superuser=True))
    ids = ids_of(rows.finished(user)) | {"token": "unknown"}
    statuses = {r.name: browser.get(path_with(r, ids), follow=True).status_code for r in urlpatterns}
    assert [name for name, status in statuses.items() if status == 405] == []
    assert browser.get(reverse("delete_summaries")).url == "/history/"
    assert browser.get(reverse("revoke_token", args=[ids["token_id"]])).url == "/account/"


def test_log_out_from_an_earlier_login_asks_in_those_words(browser, end_login):
    stale = filled(browser.get("/account/"), "Log out")
    end_login()
    log_in(browser, browser.get("/login/"))
    page = stale.send(browser)
    assert rows.texts(page, "//h1") == ["Log out?"]
    assert browser.get("/account/").status_code == 200
    filled(page, "Log out now").send(browser)
    assert browser.get("/account/").status_code == 302


@pytest.mark.parametrize(
    ("given", "expected"), [("/history/?page=2", "/history/?page=2"), ("//elsewhere.test", "/")]
)
def test_a_held_form_leads_back_to_its_page(browser, end_login, user, given, expected):
    rows.finished(user)
    form = filled(browser.get("/history/"), "Delete…", next=given)
    end_login()
    page = rows.html_of(log_in(browser, form.send(browser)))
    assert page.xpath("//a[.='Discard it' or .='Continue']/@href") == [expected] * 2
