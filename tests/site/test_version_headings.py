"""Which heading each sentence of an edited version stands under."""

from dataclasses import replace

import pytest
from django.urls import reverse

from summaries.core import summary as core
from summaries.core.headings import NEWS
from summaries.models import Version
from tests.site import rows
from tests.site.comparisons import address, in_document, read_document, summary_of, version_of
from tests.site.test_versions import choice, save

pytestmark = pytest.mark.usefixtures("no_broker")

TEXTS = RULE, DATE, PRICE, OTTERS = "Checks are due.", "Act by May.", "It costs $85.", "Otters came back."
CONTENT = rows.document_of(*TEXTS)


def under(heading, text, **marks):
    return replace(rows.copied(CONTENT, text), aspect=heading, **marks)


def added(text, document=0, **extra):
    return choice(f"{document}:{CONTENT.text.index(text)}", text, **extra)


def finished(user, result, documents=1, **options):
    read = [read_document(user, CONTENT, f"Report {number}") for number in range(documents)]
    summary = summary_of(read, method="extract", **options)
    return rows.update(summary, status="succeeded", result=result.to_dict())


def saved(client, summary, *choices):
    assert save(client, summary, list(choices)).status_code == 201
    return [(one.aspect, one.text) for one in Version.objects.latest("created_at").content()]


def offered(client, summary, words, **query):
    response = client.get(reverse("find_sentences", args=[summary.id]), {"q": words, **query})
    return rows.texts(response, "//option[@selected]")


@pytest.fixture
def brief(user):
    sentences = (under("What is decided", RULE), under("Deadlines", DATE))
    result = core.Summary(sentences, headings=("What is decided", "Cost", "Deadlines"), not_found=("Cost",))
    return finished(user, result, style="brief")


def test_each_row_offers_every_heading_with_its_own_chosen(client, brief):
    page = client.get(reverse("edit", args=[brief.id]))
    options = rows.texts(page, "//*[@id='rows']/li[1]/div/label[contains(., 'Heading')]//option")
    assert options == ["What is decided", "Cost", "Deadlines", "Other points"]
    assert rows.texts(page, "//*[@id='rows']/li/div//option[@selected]") == ["What is decided", "Deadlines"]


def test_running_text_has_no_headings(client, user):
    summary = finished(user, core.Summary((under("", RULE),)))
    assert not rows.texts(client.get(reverse("edit", args=[summary.id])), "//*[@class='under']")
    assert saved(client, summary, added(OTTERS), choice("0", RULE)) == [("", OTTERS), ("", RULE)]


def test_a_sentence_with_no_known_heading_is_not_claimed_by_another(client, brief):
    assert offered(client, brief, "otters") == ["Other points"]
    assert saved(client, brief, choice("1", DATE), added(OTTERS))[1] == ("Other points", OTTERS)


def test_the_style_s_own_catch_all_is_used(client, user):
    contract = finished(user, core.Summary((under("Fees", PRICE),), headings=("Fees",)), style="contract")
    assert saved(client, contract, added(OTTERS)) == [("Other terms", OTTERS)]


def test_a_heading_that_was_not_found_can_be_filled_and_none_repeats(client, brief):
    choices = (
        choice("1", DATE),
        added(PRICE, heading="Cost"),
        choice("0", RULE),
        added(OTTERS, heading="Deadlines"),
    )
    assert [text for _, text in saved(client, brief, *choices)] == [RULE, PRICE, DATE, OTTERS]
    version = Version.objects.get()
    page = client.get(address(brief, f"v.{version.id}"))
    assert rows.texts(page, "//h3[@class='aspect']") == ["What is decided", "Cost", "Deadlines"]
    assert "Not found" not in page.text
    data = client.get(reverse("export_version", args=[version.id]), {"format": "json"}).json()
    assert (data["not_found"], data["notes"]) == ([], [])


def test_a_stored_version_with_a_repeated_or_missing_heading_opens_gathered(client, brief):
    sentences = under("Deadlines", DATE), under("", OTTERS), under("Cost", PRICE), under("Deadlines", RULE)
    page = client.get(reverse("edit", args=[brief.id]), {"version": version_of(brief, "Old", *sentences).id})
    assert rows.texts(page, "//*[@id='rows']/li/textarea") == [DATE, RULE, PRICE, OTTERS]


@pytest.mark.parametrize("shown", [(), *((under(name, RULE, is_new=True),) for name in NEWS)])
def test_a_new_sentence_goes_first_under_what_is_new(client, user, shown):
    start = CONTENT.text.index(OTTERS)
    result = core.Summary((*shown, under("Dates", DATE)), still_new=[(1, start, start + len(OTTERS))])
    digest, heading = finished(user, result, documents=2), shown[0].aspect if shown else "What is new"
    assert offered(client, digest, "otters") == ["Other points", heading]
    old = choice(str(len(shown)), DATE)
    assert saved(client, digest, old, added(OTTERS, 1)) == [(heading, OTTERS), ("Dates", DATE)]


def test_an_old_figure_is_not_called_new_because_the_news_disputes_it(client, user):
    news, old = in_document(1, under("What is new", DATE, is_new=True)), under("", PRICE)
    figures = (core.Figure("May", news.sources), core.Figure("$85", old.sources))
    digest = finished(user, core.Summary((replace(news, disputes=(figures,)),)), documents=2)
    assert saved(client, digest, added(PRICE)) == [("Other points", PRICE)]


def test_the_search_offers_the_headings_of_the_side_being_edited(client, user):
    summary = finished(user, core.Summary((under("", RULE),), extractive=(under("Ann", DATE),)))
    assert offered(client, summary, "May") == []
    assert offered(client, summary, "May", side="extractive") == ["Ann"]


def test_speakers_keep_their_turns(client, user):
    turns = [("Ann", RULE), ("Bob", DATE), ("Ann", PRICE)]
    summary = finished(user, core.Summary(tuple(under(*turn) for turn in turns)))
    assert saved(client, summary, *(choice(str(n), text) for n, (_, text) in enumerate(turns))) == turns
    assert "data-gathered" not in client.get(reverse("edit", args=[summary.id])).text
