from django.contrib.auth.models import User

from summaries.services.accounts import create_owner, setup_path

OWNER = {"username": "owner", "password1": "river meadow wall", "password2": "river meadow wall"}


def test_the_link_creates_the_owner_and_logs_in(visitor):
    response = visitor.post(setup_path(), OWNER, follow=True)
    assert response.redirect_chain == [("/", 302)]
    assert User.objects.get(is_superuser=True).check_password("river meadow wall")
    assert setup_path() is None


def test_the_link_works_once(visitor, client):
    link = setup_path()
    visitor.post(link, OWNER)
    assert client.post(link, OWNER | {"username": "second"}).url == "/login/"
    assert not User.objects.filter(username="second").exists()


def test_the_loser_of_a_race_creates_nobody():
    assert create_owner("first", "river meadow wall")
    assert create_owner("second", "river meadow wall") is None
    assert User.objects.count() == 1


def test_a_wrong_link_creates_nobody(visitor):
    assert visitor.post(f"/setup/{'0' * 32}/", OWNER).status_code == 404
    assert visitor.post("/setup/é/", OWNER).status_code == 404
    assert not User.objects.exists()


def test_the_link_depends_on_the_secret_key(settings):
    link = setup_path()
    settings.SECRET_KEY = "another installation"
    assert setup_path() != link


def test_a_user_made_for_a_token_is_not_the_owner():
    User.objects.create_user("script")
    assert setup_path() is not None


def test_a_weak_password_is_refused(visitor):
    response = visitor.post(setup_path(), OWNER | {"password1": "password", "password2": "password"})
    assert "too common" in response.text
    assert setup_path() is not None


def test_the_login_page_explains_setup_without_giving_the_link(visitor):
    page = visitor.get("/login/").text
    assert "no owner yet" in page
    assert setup_path() not in page
    create_owner("owner", "river meadow wall")
    assert "no owner yet" not in visitor.get("/login/").text


def test_logging_in_and_out(visitor, user):
    assert "correct username" in visitor.post("/login/", {"username": "reader", "password": "wrong"}).text
    login = {"username": "reader", "password": "a long pass phrase", "next": "/history/"}
    assert visitor.post("/login/", login).url == "/history/"
    assert visitor.get("/history/").status_code == 200
    assert visitor.post("/logout/").url == "/login/"
    assert visitor.get("/history/").status_code == 302
