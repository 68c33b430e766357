import pytest
from django.test import Client


@pytest.fixture(autouse=True)
def _own_uploads(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


@pytest.fixture
def no_broker(monkeypatch):
    monkeypatch.setattr("summaries.jobs.broker.send", lambda job: None)


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("reader", password="a long pass phrase")


@pytest.fixture
def client(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def outsider(django_user_model):
    """Logged in, and even the site's owner, but not the documents' owner."""
    client = Client()
    client.force_login(django_user_model.objects.create_superuser("outsider"))
    return client


@pytest.fixture
def visitor():
    return Client()
