from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from summaries.models import Document, Status, Summary
from summaries.views.common import PAGE_SIZE
from tests.site import rows, search_rows


def test_pages_run_from_newest_to_oldest(client, user):
    for number in range(PAGE_SIZE + 1):
        rows.finished(user, title=f"Report {number}")
    first = client.get("/history/")
    assert rows.texts(first, "//h2") == [f"Report {number}" for number in range(PAGE_SIZE, 0, -1)]
    assert set(rows.texts(first, "//*[@class='excerpt']")) == {rows.PARAGRAPHS[0]}
    (older,) = rows.html_of(first).xpath("//a[@rel='next']/@href")
    assert rows.texts(client.get(f"/history/{older}"), "//h2") == ["Report 0"]
    assert rows.texts(client.get("/history/?page=99"), "//h2") == ["Report 0"]


@pytest.mark.parametrize("path", ["/history/", "/history/?query=river+otters", "/documents/?query=otters"])
def test_queries_do_not_grow_with_the_list_or_fetch_sources(client, user, path):
    counts = []
    for _ in range(2):
        search_rows.written(user, *rows.PARAGRAPHS)
        rows.queued(user)
        with CaptureQueriesContext(connection) as queries:
            assert rows.texts(client.get(path), "//h2")
        counts.append(len(queries))
        assert not any('"summaries_document"."text"' in query["sql"] for query in queries)
    assert counts[0] == counts[1]


def test_the_list_refreshes_only_while_something_runs(client, user):
    rows.finished(user)
    assert "hx-get" not in client.get("/history/").text
    rows.queued(user)
    assert "hx-get" in client.get("/history/").text


def test_filters_combine_and_both_days_count(client, user):
    def made(title, day, hour, **fields):
        moment = datetime(2025, 3, day, hour, 59, tzinfo=UTC)
        rows.update(rows.finished(user, title=title), created_at=moment, **fields)

    made("A", 1, 23)
    made("B", 2, 0, method="lead")
    made("C", 3, 23, method="lead", status=Status.CANCELLED)
    made("D", 4, 0)
    for query, titles in {
        "method=lead": "CB",
        "method=lead&status=succeeded": "B",
        "since=2025-03-02&until=2025-03-03": "CB",
        "since=0001-01-01&until=9999-12-31": "DCBA",
    }.items():
        assert rows.texts(client.get(f"/history/?{query}"), "//h2") == list(titles)


@pytest.mark.parametrize(
    "query",
    ["since=soon", "since=2025-03-02&until=2025-03-01", "method=x", "query=%00", f"query={'a' * 201}"],
)
def test_a_bad_filter_is_named_and_not_ignored(client, user, query):
    rows.finished(user)
    response = client.get(f"/history/?{query}")
    assert rows.texts(response, "//*[@class='errorlist']")
    assert rows.texts(response, "//h2") == []


def test_paging_and_polling_keep_the_search(client, user):
    rows.queued(user, title="Other")
    for number in range(PAGE_SIZE + 1):
        rows.queued(user, title=f"R&D {number}")
    (older,) = rows.html_of(client.get("/history/?query=R%26D")).xpath("//a[@rel='next']/@href")
    second = client.get(f"/history/{older}")
    assert rows.texts(second, "//h2") == ["R&D 0"]
    assert rows.html_of(second).xpath("//@hx-get") == [f"/history/{older}"]


def test_renaming_is_searchable_and_an_empty_title_undoes_it(client, user):
    summary = rows.finished(user, title="Report")
    path = f"/summaries/{summary.id}/rename/"
    assert client.post(path, {"title": "Brief", "next": "/history/?page=2"}).url == "/history/?page=2"
    assert "not changed" in client.post(path, {"title": "x" * 301}, follow=True).text
    assert rows.texts(client.get("/history/?query=brief"), "//h2") == ["Brief"]
    assert client.post(path, {"title": "", "next": "//elsewhere.invalid/"}).url == "/history/"
    assert rows.texts(client.get("/history/?query=brief"), "//h2") == []
    assert rows.texts(client.get("/history/"), "//h2") == ["Report"]


def test_a_document_renamed_while_it_is_read_keeps_its_new_title(client, user, monkeypatch):
    document = rows.queued(user).documents.get()

    def read(*args, **options):
        client.post(f"/documents/{document.id}/rename/", {"title": "Mine"})
        return replace(rows.document_of("Some text."), title="Found in the file")

    monkeypatch.setattr("workers.jobs.tasks.read_isolated", read)
    rows.read_waiting()
    assert Document.objects.get().status == Status.SUCCEEDED
    assert rows.texts(client.get("/documents/?query=mine+some"), "//h2") == ["Mine"]


def test_running_again_makes_a_new_summary_and_keeps_the_first(client, user):
    first = rows.update(rows.finished(user, method="lead", words=40), title="Brief")
    response = client.post(f"/summaries/{first.id}/again/")
    again = Summary.objects.get(status=Status.QUEUED)
    assert response.url == f"/summaries/{again.id}/"
    assert (again.title, again.method, again.options) == ("Brief", "lead", first.options)
    assert again.documents.get() == first.documents.get()
    assert Summary.objects.get(pk=first.pk).result == first.result
