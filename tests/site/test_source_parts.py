import json
from dataclasses import replace

import lxml.html
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from summaries.core.document import BlockKind, Document
from summaries.models import Summary
from summaries.presentation import parts
from tests.site import rows
from tests.site.test_source import TEXTS
from workers.readers import read_text

LONG = {
    "paragraphs": "\n\n".join(f"Boat {n} left the pier. It came back." for n in range(20_000)),
    "one paragraph": " ".join(f"Boat {n} left the pier." for n in range(50_000)),
    "headings": "\n\n".join(f"# Boat {n}\n\nIt left the pier." for n in range(6_000)),
    "table": "| Boat | Fare |\n" + "\n".join(f"| Boat {n} | £{n} |" for n in range(8_000)),
}


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(TEXTS, st.sampled_from(BlockKind)), min_size=1, max_size=8), st.integers(1, 30))
def test_the_parts_hold_every_block_once_however_it_is_cut(monkeypatch, blocks, size):
    monkeypatch.setattr(parts, "PART_CHARACTERS", size)
    monkeypatch.setattr(parts, "PART_BLOCKS", 3)
    built = rows.document_of(*blocks)
    content = Document.from_layout(built.text, built.layout(), lazily=True)
    [pane] = parts.panes_of([None], [content])
    article, shown = lxml.html.fragment_fromstring(pane.html, create_parent="article"), []
    for element in article.xpath("//*[@data-start]"):
        start, end = int(element.get("data-start")), int(element.get("data-end"))
        assert element.text_content() == content.text[start:end]
        shown += range(start, end)
    assert shown == [offset for block in built.blocks for offset in range(block.start, block.end)]
    bounds = {tuple(one) for listed in article.xpath("//@data-sentences") for one in json.loads(listed)}
    assert bounds == {sentence[:2] for sentence in built.sentences}


@pytest.mark.parametrize("kind", LONG)
def test_a_long_source_has_small_pages_and_its_end_can_be_had(client, user, no_broker, kind):
    content = read_text(LONG[kind])
    summary = rows.finished(user, content, rows.core.Summary((rows.copied(content, "Boat 77"),)))
    document = summary.documents.get()
    for address in (f"/summaries/{summary.pk}/", f"/documents/{document.pk}/"):
        page = client.get(address)
        assert len(page.content) < 500_000
        [found] = client.get(f"{address}find/", {"q": "BOAT  5999"}).json()["spans"]
        assert content.text[found["start"] : found["end"]] == "Boat 5999"
    last = rows.html_of(page).xpath("//*[@data-lines]")[-1]
    part = client.get(f"{address}text/", {"start": last.get("data-from"), "end": last.get("data-to")})
    assert rows.html_of(part).text_content().endswith(content.text[-12:])
    assert rows.texts(part, "//th") == (["Boat", "Fare"] if kind == "table" else [])
    assert client.get(f"{address}text/", {"start": 0, "end": 10**6}).status_code == 400


def test_a_wide_table_of_empty_cells_comes_in_small_parts():
    header = (" | ".join(f"Q{n}" for n in range(600)), BlockKind.HEADER)
    [pane] = parts.panes_of([None], [rows.document_of(header, *[("Q0: a; Q599: b", BlockKind.ROW)] * 600)])
    assert len(pane.html) < 500_000


def test_a_long_list_of_sections_counts_as_ticked_until_it_is_opened(client, user, no_broker):
    document = rows.finished(user, read_text(LONG["headings"][:20_000])).documents.get()
    [form] = rows.html_of(client.get(f"/documents/{document.pk}/")).xpath("//form[@id='summarize']")
    client.post(form.action, dict(form.form_values()) | {"method": "lead"})
    assert Summary.objects.get(status="queued").options["left_out"] == []
    assert len(rows.texts(client.get(f"/documents/{document.pk}/sections/"), "//li")) > 400
    refused = client.post(form.action, {"method": "lead"})
    assert set(rows.html_of(refused).xpath("string(//input[@name='ticks']/@value)")) == {"0"}


def test_thousands_of_backing_rows_are_counted_on_the_page_and_listed_in_a_download(client, user, no_broker):
    content = rows.document_of(*(f"Fine boat {n}." for n in range(3_000)))
    backing = tuple(
        rows.core.Source(0, *one[:2], None, content.text[one.start : one.end]) for one in content.sentences
    )
    sentence = replace(rows.copied(content, "Fine boat 0."), backing=backing)
    summary = rows.finished(user, content, rows.core.Summary((sentence,)))
    page = client.get(f"/summaries/{summary.pk}/")
    assert "Backed by 3,000 sources" in page.text
    assert len(page.content) < 500_000
    assert "Fine boat 2999." in client.get(f"/summaries/{summary.pk}/export/?format=md&appendix=true").text
