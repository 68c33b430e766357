"""What a summary copies from its source must stay apart from its neighbours and from our citations."""

from io import BytesIO

import docx
from django.urls import reverse

from summaries.core import summary as core
from summaries.core.document import BlockKind
from summaries.exports.cited import cite
from summaries.exports.plain import as_markdown, as_text, body
from summaries.exports.word import as_docx
from tests.site import rows

ROOF, WALL = "Item: Roof; Cost: £40", "Item: Wall; Note: It is done."


def summary_copying(user, *blocks):
    content = rows.document_of(*blocks)
    sentences = tuple(rows.copied(content, content.text[one.start : one.end]) for one in content.blocks)
    return rows.finished(user, content, core.Summary(sentences))


def test_each_row_has_a_line_of_its_own(client, user):
    summary = summary_copying(
        user, "It rained.", (ROOF, BlockKind.ROW), (WALL, BlockKind.ROW), "It cleared.", "We left."
    )
    page = rows.html_of(client.get(reverse("result", args=[summary.id])))
    assert page.xpath("//*[@class='new-line']/following-sibling::span[1]/@data-number") == ["2", "3", "4"]
    cited = cite(summary)
    assert body(cited) == f"It rained. [1]\n{ROOF} [2]\n{WALL} [3]\nIt cleared. [4] We left. [5]"
    assert f"{ROOF}[^2]  \n{WALL}[^3]  \n" in as_markdown(cited)
    paragraphs = [one.text for one in docx.Document(BytesIO(as_docx(cited))).paragraphs]
    assert f"It rained.\n{ROOF}\n{WALL}\nIt cleared. We left." in paragraphs


def test_a_source_s_own_reference_is_not_taken_for_a_citation(user):
    text = as_text(cite(summary_copying(user, "Otters came back [2].", "The river rose.")))
    assert "Otters came back [2]. [source 1] The river rose. [source 2]" in text
    assert "\n[source 2] Pasted text.txt: “The river rose.”\nA number alone in square brackets" in text
