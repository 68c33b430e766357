import json
from dataclasses import replace

import pytest
from django.urls import reverse

from summaries.core import summary as core
from summaries.models import OwnStyle, Summary
from tests.engine.purposes import CONTRACT, REVIEWS
from tests.site import rows
from tests.site.browsing import filled
from tests.site.comparisons import read_document, summary_of
from tests.site.test_api import client_of, post
from workers.readers import read_file, read_text

pytestmark = pytest.mark.usefixtures("no_broker")

FORM = {"text": "Some text.", "words": 200, "method": "extract"}


def test_a_style_reaches_the_summary_and_brings_its_own_length(client, user):
    client.post("/", FORM | {"style": "minutes"})
    document = Summary.objects.get(options__style="minutes").documents.get()
    options = post(client_of(user), "summaries", {"documents": [document.id], "style": "brief"}).json()[
        "options"
    ]
    assert (options["style"], options["words"]) == ("brief", 200)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"style": "sonnet"}, "There is no style"),
        ({"style": "brief", "method": "lead"}, "cannot write in the style"),
    ],
)
def test_a_style_that_cannot_be_had_is_refused(client, user, fields, cause):
    assert cause in client.post("/", FORM | fields).text
    document = read_document(user, read_text(CONTRACT))
    assert (
        cause in post(client_of(user), "summaries", {"documents": [document.id], **fields}).json()["detail"]
    )
    assert not Summary.objects.exists()


def test_an_own_style_is_its_owner_s_and_a_summary_keeps_a_copy(client, outsider):
    client.post(reverse("styles"), {"name": " Incident ", "headings": "Cause：what broke\r\n\r\nImpact\r\n"})
    client.post("/", FORM | {"style": "Incident"})
    assert "There is no style" in outsider.post("/", FORM | {"style": "Incident"}).text
    client.post(reverse("delete_style", args=[OwnStyle.objects.get().id]), {"confirmed": "yes"})
    client.post(reverse("run_again", args=[Summary.objects.get().id]))
    assert [one.options["headings"] for one in Summary.objects.all()] == [
        [["Cause", "what broke"], ["Impact", ""]]
    ] * 2


@pytest.mark.parametrize(
    ("name", "lines", "cause"),
    [
        ("Brief", "A", "already"),
        ("X", "A\na", "twice"),
        ("X", ": b", "no name"),
        ("X", " ", "from 1 to 10"),
        (" ", "A", "needs a name"),
    ],
)
def test_a_bad_style_comes_back_with_its_cause_and_its_text(client, name, lines, cause):
    page = client.post(reverse("styles"), {"name": name, "headings": lines})
    assert cause in rows.texts(page, "//*[@role='alert']")[0]
    assert rows.html_of(page).get_element_by_id("headings").text == lines
    assert not OwnStyle.objects.exists()


def test_a_style_is_suggested_for_pasted_text_a_document_and_its_summary(client, user):
    assert client.post(reverse("suggest_style"), {"text": CONTRACT}).json() == {"style": "contract"}
    assert client.post(reverse("suggest_style"), {"name": "RE hall.EML"}).json() == {"style": "thread"}
    summary = rows.finished(user, read_text(CONTRACT))
    page = client.get(reverse("document", args=[summary.documents.get().id]))
    assert rows.html_of(page).get_element_by_id("suggestion").get("data-style") == "contract"
    [form] = rows.html_of(client.get(reverse("result", args=[summary.id]))).xpath(
        "//form[@class='suggestion']"
    )
    address = client.post(form.action, dict(form.form_values()) | {"apart": ""}).url
    assert address == reverse("result", args=[Summary.objects.get(options__style="contract").id])


def test_an_empty_heading_says_why_in_its_place(client, user):
    content = rows.document_of(*rows.PARAGRAPHS)
    point = replace(rows.copied(content, rows.PARAGRAPHS[0]), aspect="B")
    result = core.Summary((point,), notes=("Not found: A.",), headings=("A", "B", "C"), not_found=("A",))
    page = client.get(reverse("result", args=[rows.finished(user, content, result).id]))
    shown = rows.texts(page, "//*[@class='sentences']//*[@class='aspect' or @class='lack' or @data-spans]")
    assert shown == ["A", "Not found", "B", point.text, "C", "No room at this length"]
    assert not rows.texts(page, "//*[@class='notice notes']")


def test_each_count_opens_that_many_rows(client, user, tmp_path):
    (path := tmp_path / "reviews.csv").write_text(REVIEWS, encoding="utf-8")
    content = read_file(path, path.name)
    backing = tuple(
        rows.source_of(content, f"The battery {end}.") for end in ("died after a week", "died in two days")
    )
    theme = core.SummarySentence(
        "Batteries die.", core.SentenceKind.REWRITTEN, backing, backing=backing, ratings=((2.0, 1), (1.0, 1))
    )
    result = core.Summary((theme,), ratings=((5.0, 4), (4.5, 1)))
    summary = rows.finished(user, content, core.Summary.from_dict(json.loads(json.dumps(result.to_dict()))))
    rows.update(summary, options=summary.options | {"style": "reviews"})
    links = rows.html_of(client.get(reverse("result", args=[summary.id]))).xpath("//*[@class='tally']/a")
    opened = {
        link.get("aria-label") or link.text: len(rows.texts(client.get(link.get("href")), "//main//ol/li"))
        for link in links
    }
    assert opened == {"4 rated 5": 4, "1 rated 4.5": 1, "2 reviews": 2, "1 rated 2": 1, "1 rated 1": 1}


def test_each_of_several_documents_is_one_review(client, user):
    texts = "The battery died.\n\nI sent it back.", "The screen is bright.\n\nIt came early."
    documents = [rows.finished(user, read_text(text)).documents.get() for text in texts]
    page = client.get(reverse("rows", args=[summary_of(documents).id]))
    assert rows.texts(page, "//main//ol/li/p[1]") == ["The battery died.", "The screen is bright."]


def test_write_it_as_keeps_the_focus_and_the_column_names_its_style(client, user):
    summary = rows.finished(user, read_text(CONTRACT))
    rows.update(summary, options=summary.options | {"focus": "the fee"})
    filled(client.get(reverse("result", args=[summary.id])), "Write it as").send(client)
    styled = Summary.objects.get(options__style="contract")
    assert styled.options["focus"] == "the fee"
    keys = [summary.id, styled.id, f"{styled.id}.extractive"]
    page = client.get(reverse("result", args=[summary.id]), {"show": keys})
    assert rows.texts(page, "//*[@class='columns']//h2/bdi") == [
        "Written summary",
        "Contract · Written summary",
        "Contract · Key sentences",
    ]


@pytest.mark.parametrize("route", ["refill", "result"])
@pytest.mark.parametrize(("lines", "chosen"), [("Cause: what broke", ["Outage"]), ("Impact", [])])
def test_a_renamed_style_is_followed_or_else_asked_for(client, route, lines, chosen):
    client.post(reverse("styles"), {"name": "Incident", "headings": "Cause: what broke"})
    client.post("/", FORM | {"style": "Incident"})
    client.post(
        reverse("edit_style", args=[OwnStyle.objects.get().id]), {"name": "Outage", "headings": lines}
    )
    page = client.get(reverse(route, args=[Summary.objects.get().id]))
    assert list(filter(None, filled(page, "Summarize").fields.get("style", []))) == chosen
    assert rows.texts(page, "//*[@id='lost-style']/bdi") == ([] if chosen else ["Incident"])


def test_deleting_a_style_asks_first(client):
    client.post(reverse("styles"), {"name": "Incident", "headings": "Cause"})
    question = filled(client.get(reverse("styles")), "Delete").send(client)
    assert rows.texts(question, "//h1") == ["Delete the style “Incident”?"]
    assert OwnStyle.objects.exists()
    filled(question, "Delete for good").send(client)
    assert not OwnStyle.objects.exists()
