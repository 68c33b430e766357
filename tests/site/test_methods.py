from unittest.mock import Mock

from summaries.core.catalog import METHODS
from summaries.models import Document, Summary
from tests.site import rows
from workers.jobs.tasks import write_summary


def test_the_form_offers_the_usual_pair_and_folds_the_rest_away(client):
    page = rows.html_of(client.get("/"))
    assert page.xpath("//fieldset/label/input[@name='method']/@value") == ["pseudo-title", "extract"]
    folded = page.xpath("//details[not(@open)][summary='More methods']//input/@value")
    assert [key for key in folded if ":" not in key] == [method.name for method in METHODS[2:]]
    assert [key for key in folded if ":" in key] == ["graph-net:::rewrite", "topic-bert:::rewrite"]


def test_the_methods_page_explains_each(client):
    page = rows.html_of(client.get("/methods/"))
    for method in METHODS:
        assert page.xpath(f"normalize-space(//section[@id='{method.name}']/p[2])"), method.name


def test_an_empty_length_is_the_methods_own(client):
    text = "The river rose very fast. " * 80
    for words in ("", 70):
        client.post("/", {"text": text, "method": "graph-lda", "words": words})
    content = rows.document_of(text.strip())
    Document.objects.update(text=content.text, layout=content.layout(), words=400)
    attempt = Mock()
    for row in Summary.objects.all():
        write_summary(row, attempt)
    assert sorted(call.kwargs["options"].words for call in attempt.ask.call_args_list) == [40, 70]
    assert sorted(row.options["words"] for row in Summary.objects.all()) == [40, 70]
