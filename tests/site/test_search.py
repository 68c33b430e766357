import random

import pytest
from django.core.management import call_command

from summaries import selectors
from summaries.models import SearchEntry
from summaries.search.terms import CHUNK_TERMS
from tests.site.search_rows import edited, found, read, summarized, written


def test_titles_sources_summaries_and_versions_are_searched_together(user, django_user_model):
    report = read(user, "Flooding closed the Café on Straße 9.", "COVID-19 too.", title="Council minutes")
    first = summarized(report, wording="Water everywhere.")
    both = summarized(read(user, "Otters returned."), report)
    version = edited(first, "A deluge.")
    written(django_user_model.objects.create_user("other"), "Flooding, otters and a deluge.")
    for query in ("council", "FLOOD", "cafe strasse", "ｃｏｖｉｄ-19", "pasted.text"):
        assert found(user, query) == {first, both}, query
    assert found(user, "minutes water deluge closed") == {first}
    assert found(user, "otters flooding") == {both}
    for query in ("otters water", "looding", "fl", "covid-9", "19-covid"):
        assert found(user, query) == set(), query
    assert list(selectors.documents(user, "flood")) == [report]
    version.delete()
    assert found(user, "deluge") == set()


def test_chinese_words_of_any_length_are_found_whole(user):
    dam = written(user, "三峡水库的水位在2024年上升了。")
    apart = written(user, "仓库里没有水。库存很少。")
    assert found(user, "水") == {dam, apart}
    for query in ("水库", "三峡水库", "水位 上升", "2024年", "在2024年上升了。"):
        assert found(user, query) == {dam}, query
    assert found(user, "库水") == found(user, "三峡水位") == set()


def test_a_query_is_never_syntax(user):
    summary = written(user, "Rivers or lakes, not seas.")
    for query in ('"rivers', "rivers OR lakes", "NOT seas", "(rivers)*", "-rivers", "rivers:* & !lakes"):
        assert found(user, query) == {summary}, query
    for query in ("rivers OR deserts", "terms:rivers", "NEAR(rivers lakes)", "%", "_", "*", "\\", "'", "\0"):
        assert found(user, query) == set(), query
    chance = random.Random(0)
    for _ in range(100):
        noise = "".join(chance.choices("\"'\\*^:(){}&|!<->+%_ \0\u0301\u0903\ud800ʼǀ水。a1ﷺ", k=12))
        assert found(user, f"{noise} absent") == set()


@pytest.mark.parametrize("before", range(CHUNK_TERMS - 4, CHUNK_TERMS + 1))
def test_a_phrase_is_found_across_chunks(user, before):
    summary = written(user, "水" * before + "水库大坝" + "水" * 10)
    assert found(user, "水库大坝") == {summary}


def test_all_of_a_million_words_are_searchable(user):
    words = " ".join(f"w{number % 200_000}" for number in range(999_997))
    summary = written(user, f"Aardvark {words} {'x' * 5_000} zebra")
    assert found(user, f"aardvark w199999 zebra {'x' * 100}") == {summary}


def test_reindex_restores_a_lost_index(user):
    summary = written(user, "Otters.", title="Minutes", wording="Wildlife.")
    edited(summary, "Mammals.")
    count = SearchEntry.objects.count()
    SearchEntry.objects.all().delete()
    assert found(user, "otters") == set()
    for _ in range(2):
        call_command("reindex")
        assert found(user, "otters minutes wildlife mammals") == {summary}
        assert SearchEntry.objects.count() == count
