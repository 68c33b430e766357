from dataclasses import replace
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.document import BlockKind, PageStart, TimeStart
from summaries.core.sections import sections_of
from summaries.core.words import count_words
from summaries.models import Summary
from tests.site import rows


def outline(*parts):
    """A number is a heading of that level, and a string is a paragraph."""
    blocks = [p if isinstance(p, str) else (f"H{i}", BlockKind.HEADING) for i, p in enumerate(parts)]
    content = rows.document_of(*blocks)
    levels = [0 if isinstance(part, str) else part for part in parts]
    pairs = zip(content.blocks, levels, strict=True)
    return replace(content, blocks=tuple(block._replace(level=level) for block, level in pairs))


def path_for(user, content):
    return f"/documents/{rows.finished(user, content).documents.get().id}/"


def summarize(client, path, ticked, **more):
    body = urlencode({"words": 50, "method": "lead", "section": ticked} | more, doseq=True)
    return client.post(f"{path}summarize/", body, "application/x-www-form-urlencoded", follow=True)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([1, 2, 3, "Two words."]), min_size=1, max_size=12))
def test_sections_hold_every_sentence_once_and_none_is_hollow(parts):
    content = outline(*parts)
    sections = sections_of(content)
    parents = {section.parent for section in sections}
    assert all(section.words or index in parents for index, section in enumerate(sections))
    words = sum(count_words(part) for part in parts if isinstance(part, str))
    assert sum(section.words for section in sections) == (words if sections else 0)


def test_without_headings_sections_are_page_ranges_or_nothing():
    content = rows.document_of(*["A line."] * 40)
    assert sections_of(content) == []
    pages = tuple(PageStart(block.start, number) for number, block in enumerate(content.blocks, 1))
    assert [s.title for s in sections_of(replace(content, pages=pages))][:2] == ["Pages 1–2", "Pages 3–4"]


@pytest.mark.parametrize(
    ("fields", "said", "marks"),
    [
        ({"pages": (PageStart(0, 1), PageStart(6, 2))}, "All 2 pages read", ["Page 1", "Page 2"]),
        ({"pages": (PageStart(0, 1),), "page_unit": "slide"}, "1 slide read", ["Slide 1"]),
        ({"pages": (PageStart(0, 1),), "notes": ("1 of 2 pages read.",)}, "1 of 2 pages read.", ["Page 1"]),
        ({"times": (TimeStart(0, 5), TimeStart(6, 3725))}, "English", ["0:05", "1:02:05"]),
    ],
)
def test_the_page_says_what_was_read(client, user, fields, said, marks):
    response = client.get(path_for(user, replace(rows.document_of("One.", ("x", BlockKind.CODE)), **fields)))
    assert said in rows.texts(response, "//li | //p")
    assert rows.html_of(response).xpath("//@data-place") == marks
    assert rows.texts(response, "//*[contains(@class, 'unused')]") == ["x"]


def test_one_of_1200_sections_is_left_out_and_named(client, user):
    content = outline(*[1, "Some words."] * 1200)
    response = summarize(client, path_for(user, content), [], ticks="10".ljust(1200, "1"))
    assert rows.texts(response, "//*[contains(@class, 'left-out')]//li") == ["H2"]
    span = [0, content.blocks[2].start, content.blocks[4].start]
    assert Summary.objects.get(method="lead").options["left_out"] == [span]


def test_an_unticked_heading_without_words_takes_its_subsections(client, user):
    path = path_for(user, outline(1, 2, "A.", 2, "B.", 1, "C."))
    assert rows.texts(summarize(client, path, [1, 2, 3]), "//*[contains(@class, 'left-out')]//li") == [
        "H1",
        "H3",
    ]


def test_unticking_all_is_refused(client, user):
    response = summarize(client, path_for(user, outline(1, "A.", 1, "B.")), [])
    assert "Every section is unticked" in response.text
    assert Summary.objects.count() == 1


def test_documents_are_paged(client, user):
    for number in range(21):
        rows.queued(user, title=f"Number {number}")
    assert rows.texts(client.get("/documents/"), "//*[@id='documents']/li/span") == ["Waiting"] * 20
    assert rows.texts(client.get("/documents/?page=2"), "//h2") == ["Number 0"]
