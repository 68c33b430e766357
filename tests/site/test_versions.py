import json
from dataclasses import replace

import pytest
from django.urls import reverse

from summaries.core import summary as core
from summaries.core.document import BlockKind, PageStart
from summaries.models import Status, SummaryInput, Version
from summaries.services.documents import add_text
from tests.site import rows

RIVER, BRIDGE, OTTERS = rows.PARAGRAPHS
CONTENT = rows.document_of(*rows.PARAGRAPHS, pages=[PageStart(0, 3), PageStart(27, 4)])
REWRITE = replace(rows.rewritten(CONTENT, "It rose, yet stayed open.", "bridge", "rose"), checks_passed=True)
RESULT = core.Summary((REWRITE, rows.copied(CONTENT, BRIDGE)), extractive=(rows.copied(CONTENT, RIVER),))
OTTERS_AT = f"0:{CONTENT.text.index(OTTERS)}"


@pytest.fixture
def summary(user):
    return rows.finished(user, CONTENT, RESULT)


def choice(reference, text, **extra):
    return {"reference": reference, "text": text, "paragraph": False} | extra


def save(client, summary, sentences, name="Brief", **query):
    sentences = sentences if isinstance(sentences, str) else json.dumps(sentences)
    return client.post(
        reverse("edit", args=[summary.id], query=query), {"name": name, "sentences": sentences}
    )


def test_a_version_is_rebuilt_from_references(client, summary):
    before = summary.result
    response = save(
        client, summary, [choice(OTTERS_AT, OTTERS), choice("0", f" {REWRITE.text}\n", paragraph=True)]
    )

    version = Version.objects.get()
    assert version.content() == (rows.copied(CONTENT, OTTERS), replace(REWRITE, starts_paragraph=True))
    assert response.json()["url"] == f"/summaries/{summary.id}/?show={summary.id}&show=v.{version.id}"
    summary.refresh_from_db()
    assert summary.result == before


def test_new_wording_is_edited_and_unchecked_whatever_the_browser_says(client, summary):
    claims = {"kind": "copied", "checks_passed": True, "sources": [{"quote": "Invented."}]}
    save(client, summary, [choice("0", "It\nfell.", **claims), choice(OTTERS_AT, "No otters.", **claims)])

    assert Version.objects.get().content() == (
        core.SummarySentence("It fell.", core.SentenceKind.EDITED, REWRITE.sources),
        core.SummarySentence("No otters.", core.SentenceKind.EDITED, (rows.source_of(CONTENT, OTTERS),)),
    )


def test_a_version_of_a_version_outlives_it(client, summary):
    save(client, summary, [choice("0", "Mine.")], side="extractive")
    first = Version.objects.get()
    assert first.content()[0].sources[0].quote == RIVER
    save(client, summary, [choice("0", "Mine.")], "Second", version=first.id)

    url = reverse("delete_version", args=[first.id])
    assert "Brief" in client.get(url).text
    assert Version.objects.count() == 2
    client.post(url)
    second = Version.objects.get()
    assert (second.name, second.content()) == ("Second", first.content())


@pytest.mark.parametrize(
    ("sentences", "name", "reason"),
    [
        ([], "A", "at least one"),
        ([choice("0", " ")], "A", "is empty"),
        ([choice("0", "a"), choice("0", "a ")], "A", "only once"),
        ([choice("2", "a")], "A", "summary has no such"),
        ([choice("0:1", "a")], "A", "source has no such"),
        ([choice("0:9999", "a")], "A", "source has no such"),
        ([choice("1:0", "a")], "A", "source has no such"),
        ([choice("-1", "a")], "A", "could not be read"),
        ([choice("0", 5)], "A", "could not be read"),
        ([choice("0", "a", heading=["Cost"])], "A", "could not be read"),
        ([choice("0", "a", heading="Cost")], "A", "no such heading"),
        ("{", "A", "could not be read"),
        ("7", "A", "could not be read"),
        ([choice("0", "a\0")], "A", "U+0000"),
        ([choice("0", "a\ud800")], "A", "U+D800"),
        ([choice("0", "字" * 5001)], "A", "5,000 words"),
        ([choice("0", "a" * 500_000)], "A", "500,000 characters"),
        ([choice("0", "a")], " ", "a name"),
        ([choice("0", "a")], "n" * 101, "100 characters"),
    ],
)
def test_a_refusal_names_its_cause(client, summary, sentences, name, reason):
    response = save(client, summary, sentences, name)
    assert response.status_code == 400
    assert reason in response.json()["error"]
    assert not Version.objects.exists()


def test_only_the_owner_reaches_a_version_and_only_through_its_summary(client, user, outsider, summary):
    save(client, summary, [choice("0", "Mine.")])
    version, other = Version.objects.get(), rows.finished(user)
    responses = [
        save(outsider, summary, [choice("0", "Theirs.")]),
        outsider.get(reverse("find_sentences", args=[summary.id])),
        outsider.post(reverse("delete_version", args=[version.id])),
        save(client, other, [choice("0", "Mixed.")], version=version.id),
        save(client, other, [choice("0", "No such side.")], side="extractive"),
        save(client, summary, [choice("0", "No such id.")], version="x"),
    ]
    assert {response.status_code for response in responses} == {404}
    assert Version.objects.get() == version


def test_a_rewrite_offers_its_whole_source_sentences_in_order(client, summary):
    response = client.get(reverse("edit", args=[summary.id]))
    assert rows.texts(response, "//*[@id='rows']//template//textarea") == [RIVER, BRIDGE]


def test_sentences_are_found_across_documents(client, user, summary):
    content = rows.document_of(
        ("Annex", BlockKind.HEADING), *[f"It’s otter {n}." for n in range(30)], "河水上涨。"
    )
    annex = add_text(user, content.text, "Second")
    rows.update(annex, status=Status.SUCCEEDED, text=content.text, layout=content.layout())
    SummaryInput.objects.create(summary=summary, document=annex, position=1)

    def found(**query):
        response = client.get(reverse("find_sentences", args=[summary.id]), query)
        return rows.texts(response, "//*[@data-offers]/p")

    assert found(q="OTTER")[:2] == [OTTERS, "It’s otter 0."]
    assert len(found(q="otter")) == 20
    assert found(q="otter", start=30) == found(q="29 it's") == ["It’s otter 29."]
    assert found(q="上涨") == found(start=999) == ["河水上涨。"]
    assert found(q="beaver") == []
    page = rows.html_of(client.get(reverse("edit", args=[summary.id])))
    (start,) = page.xpath("//option[.='Annex']/@value")
    assert found(start=start)[0] == "It’s otter 0."

    at = content.text.index("河")
    save(client, summary, [choice(f"1:{at}", "河水上涨。")])
    assert Version.objects.get().content()[0].sources == (core.Source(1, at, at + 5, None, "河水上涨。"),)
