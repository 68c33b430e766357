from dataclasses import replace

import lxml.html
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.document import BlockKind, PageStart
from summaries.presentation.source import source_html
from tests.site import rows
from workers.readers import read_text

TEXTS = st.lists(st.sampled_from(["a", "😀", "河", " ", " | ", "\n", "<b>", "&amp;", "{}"]), max_size=8).map(
    lambda parts: f"x{''.join(parts)}y"
)


def render(content):
    return lxml.html.fragment_fromstring(source_html(content, 0, len(content.text)), create_parent="article")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXTS, st.sampled_from(BlockKind)), min_size=1, max_size=5), st.data())
def test_each_element_holds_exactly_its_slice_and_every_page_is_shown(blocks, data):
    content = rows.document_of(*blocks)
    offsets = [offset for block in content.blocks for offset in range(block.start, block.end)]
    starts = sorted(data.draw(st.sets(st.sampled_from(offsets), max_size=4)))
    content = replace(content, pages=tuple(PageStart(start, page) for page, start in enumerate(starts, 1)))
    article = render(content)
    shown = [(int(e.get("data-start")), e.text_content()) for e in article.xpath("//*[@data-start]")]
    assert shown == [(block.start, content.text[block.start : block.end]) for block in content.blocks]
    assert article.xpath("//@data-place") == [f"Page {page.number}" for page in content.pages]


def test_blocks_are_shown_by_kind():
    article = render(
        rows.document_of(
            ("Title", BlockKind.HEADING),
            ("One", BlockKind.LIST_ITEM),
            ("2. Two", BlockKind.LIST_ITEM),
            ("a | b\nc | d", BlockKind.TABLE),
            "Prose.",
        )
    )
    assert [element.tag for element in article] == ["h3", "ul", "div", "p"]
    assert article.xpath("ul/li[@class='numbered']/text()") == ["2. Two"]
    assert [row.xpath("td/text()") for row in article.xpath("//tr")] == [["a", "b"], ["c", "d"]]


def test_rows_are_shown_under_their_header_and_keep_their_text():
    document = read_text("| Item | Note | Cost |\n| Roof | <b>; Cost: 1 | £40 |\n| Door |  | £5 |")
    table = lxml.html.fromstring(source_html(document, 0, len(document.text)))
    assert [row.text_content() for row in table.xpath("//tr")] == document.text.split("\n\n")
    assert [cell.xpath("string(./text())") for cell in table.xpath("//tr[3]/td")] == ["Door", "", "£5"]
