import pytest
from django.db import connection
from django.test import Client

from summaries import selectors
from summaries.services import tokens


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [("/api/v2/summaries", {}, 404), ("/api/v1/methods", {"Host": "elsewhere.test"}, 400)],
)
def test_the_api_refuses_in_json_outside_its_routes(client, path, headers, status):
    response = client.get(path, headers=headers)
    assert (response.status_code, list(response.json())) == (status, ["detail"])


def test_a_bug_is_a_json_500_and_is_not_taken_for_an_outage(client, user, monkeypatch, caplog):
    def faulty(*args, **more):
        connection.cursor().execute("SELECT nothing FROM nowhere")

    client.raise_request_exception = False
    monkeypatch.setattr(selectors, "documents", faulty)
    response = client.get(
        "/api/v1/documents", headers={"Authorization": f"Bearer {tokens.create_token(user, 'a')}"}
    )
    assert (response.status_code, list(response.json())) == (500, ["detail"])
    assert "Internal Server Error" in caplog.text


@pytest.mark.parametrize("path", ["/api/v1/docs", "/healthz"])
def test_a_post_to_a_route_for_reading_is_refused_in_json(path):
    response = Client(enforce_csrf_checks=True).post(path)
    assert (response.status_code, list(response.json())) == (405, ["detail"])
