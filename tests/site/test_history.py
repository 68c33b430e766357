from django.db import connection
from django.test.utils import CaptureQueriesContext

from summaries.views.history import PAGE_SIZE
from tests.site import rows


def test_pages_run_from_newest_to_oldest(client, user):
    for number in range(PAGE_SIZE + 1):
        rows.finished(user, title=f"Report {number}")
    first = client.get("/history/")
    assert rows.texts(first, "//h2") == [f"Report {number}" for number in range(PAGE_SIZE, 0, -1)]
    assert set(rows.texts(first, "//*[@class='excerpt']")) == {rows.PARAGRAPHS[0]}
    (older,) = rows.html_of(first).xpath("//a[@rel='next']/@href")
    assert rows.texts(client.get(f"/history/{older}"), "//h2") == ["Report 0"]
    assert rows.texts(client.get("/history/?page=99"), "//h2") == ["Report 0"]


def test_queries_do_not_grow_with_the_list_or_fetch_sources(client, user):
    counts = []
    for _ in range(2):
        rows.finished(user)
        rows.queued(user)
        with CaptureQueriesContext(connection) as queries:
            client.get("/history/")
        counts.append(len(queries))
        assert not any('"summaries_document"."text"' in query["sql"] for query in queries)
    assert counts[0] == counts[1]


def test_the_list_refreshes_only_while_something_runs(client, user):
    rows.finished(user)
    assert "hx-get" not in client.get("/history/").text
    rows.queued(user)
    assert "hx-get" in client.get("/history/").text
