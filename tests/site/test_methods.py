from summaries.core.catalog import METHODS
from summaries.models import Summary
from tests.site import rows


def test_the_form_offers_the_usual_pair_and_folds_the_rest_away(client):
    page = rows.html_of(client.get("/"))
    assert page.xpath("//fieldset/label/input[@name='method']/@value") == ["pseudo-title", "extract"]
    folded = page.xpath("//details[not(@open)][summary='More methods']//input/@value")
    assert folded == [method.name for method in METHODS[2:]]


def test_the_methods_page_explains_each(client):
    page = rows.html_of(client.get("/methods/"))
    for method in METHODS:
        assert page.xpath(f"normalize-space(//section[@id='{method.name}']/p[2])"), method.name


def test_an_empty_length_is_the_methods_own(client):
    for words in ("", 70):
        client.post("/", {"text": "The river rose very fast. " * 80, "method": "graph-lda", "words": words})
    assert sorted(summary.options["words"] for summary in Summary.objects.all()) == [40, 70]
