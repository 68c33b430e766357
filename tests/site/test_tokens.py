import hashlib
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from summaries.models import ApiToken
from summaries.services.accounts import setup_path
from tests.site import rows


def works(token):
    return Client().get("/api/v1/methods", headers={"Authorization": f"Bearer {token}"}).status_code == 200


@pytest.fixture
def command(monkeypatch):
    # SQLite cannot migrate inside the test's transaction. tests/jobs/test_api_run.py starts from nothing.
    monkeypatch.setattr("workers.management.commands.token.migrate", lambda: None)

    def run(*arguments):
        call_command("token", *arguments, stdout=(output := StringIO()))
        return output.getvalue().strip()

    return run


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(client, outsider):
    made = client.post("/account/", {"name": "<b>Script</b>"})
    [token] = rows.html_of(made).xpath("//input[@id='new-token']/@value")
    row = ApiToken.objects.get()
    assert "no-store" in made["Cache-Control"]
    assert row.sha256 == hashlib.sha256(token.encode()).hexdigest()
    assert works(token)

    page = client.get("/account/")
    assert token not in page.text
    assert rows.texts(page, "//ul[@class='tokens']//strong") == ["<b>Script</b>"]
    assert "Last used" in page.text
    assert "Script" not in outsider.get("/account/").text

    revoke = reverse("revoke_token", args=[row.id])
    assert outsider.post(revoke).status_code == 404
    assert works(token)
    client.post(revoke)
    assert not works(token)


def test_the_command_makes_lists_and_revokes(command):
    token = command("script", "--create", "--name", "Nightly")
    assert works(token)
    listed = command("script", "--list")
    assert listed.endswith("Nightly")
    command("script", "--revoke", listed.split()[0])
    assert not works(token)


def test_a_user_made_by_the_command_neither_blocks_nor_becomes_the_owner(command, visitor):
    link = setup_path()
    command("script", "--create")
    password = dict.fromkeys(("password1", "password2"), "river meadow wall")
    assert "already exists" in visitor.post(link, {"username": "script", **password}).text
    visitor.post(link, {"username": "owner", **password})
    assert User.objects.get(is_superuser=True).username == "owner"
    assert not User.objects.get(username="script").has_usable_password()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nobody"], "Add --create"),
        (["two words", "--create"], "cannot be a user's name"),
        (["reader"], "inactive"),
        (["reader", "--name", ""], "name must be"),
        (["reader", "--revoke", "0" * 32], "has no token"),
    ],
)
def test_the_command_names_the_cause_of_a_refusal(command, user, arguments, cause):
    rows.update(user, is_active=False)
    with pytest.raises(CommandError, match=cause):
        command(*arguments)
