"""Styles, with the real embedder and reranker and a scripted writer."""

import json
import random
from io import StringIO

import pytest
from django.core.management import call_command

from summaries.core.layout import as_plain_text
from summaries.core.request import Options
from summaries.core.styles import STYLES, parse_headings
from summaries.core.text.dates import stated_in
from summaries.core.words import count_words
from tests.engine.fakes import FakeModels, ScriptedChat
from tests.engine.purposes import CONTRACT, LEASE, REVIEWS, THREAD
from tests.engine.texts import HARBOUR, routine
from workers.engine.analysis.contents import contents_of
from workers.engine.backends.interfaces import Inference
from workers.engine.extracting.selection.budget import ceiling
from workers.engine.pipeline import summarize
from workers.readers import read_file, read_text


def with_writer(small_models, draft):
    models = FakeModels()
    models.embedder, models.reranker, models.rewriter = (
        small_models.embedder,
        small_models.reranker,
        ScriptedChat(draft),
    )
    return models


def under(sentences, heading):
    return " ".join(one.text for one in sentences if one.aspect == heading)


def test_a_contract_s_terms_stand_under_their_headings_and_a_missing_one_is_named(small_models):
    summary = summarize([read_text(CONTRACT)], "extract", Options(120, style="contract"), small_models)
    wanted = {
        "Parties": "Fenwick",
        "Term and renewal": "renews automatically",
        "Fees": "£2,400",
        "Exit": "90 days",
    }
    assert {name: words in under(summary.sentences, name) for name, words in wanted.items()} == dict.fromkeys(
        wanted, True
    )
    assert (summary.not_found, summary.notes) == (("Liability",), ("Not found: Liability.",))
    assert "\n\nLiability\nNot found\n\nExit\n- Either party" in as_plain_text(summary)


def test_a_masthead_s_date_is_no_deadline(small_models):
    text = f"Thursday, August 6, 2020.\n\n{routine(300)} Comments must be received by September 21, 2020."
    summary = summarize([read_text(text)], "extract", Options(120, style="brief"), small_models)
    assert "September 21" in under(summary.sentences, "Deadlines")
    assert "August" not in summary.text


def test_written_sentences_are_sorted_and_checked_and_the_source_fills_what_they_lack(small_models):
    draft = (
        "Either party can terminate with 90 days' written notice. The Customer pays a fee of £9,900 a month."
    )
    summary = summarize(
        [read_text(CONTRACT)],
        "pseudo-title",
        Options(120, style="contract"),
        with_writer(small_models, draft),
    )
    assert under(summary.sentences, "Exit") == "Either party can terminate with 90 days' written notice."
    assert ("£2,400" in under(summary.sentences, "Fees"), "9,900" in summary.text) == (True, False)
    assert "may terminate" in under(summary.extractive, "Exit")
    assert len(summary.rounds) == 2


def test_the_writer_s_headings_stand_and_take_turns_when_room_is_short(small_models):
    draft = (
        "## Parties\n- Larch Systems supplies software to Fenwick Dairies.\n"
        "## Fees\n- The fee is £2,400 a month.\n- Invoices fall due within 30 days.\n"
        "## Liability\n- Not stated.\n"
        "## Exit\n- Either party can terminate on 90 days' notice.\n## Term and renewal\n- Not stated."
    )
    models = with_writer(small_models, draft)
    summary = summarize([read_text(CONTRACT)], "pseudo-title", Options(20, style="contract"), models)
    assert [one.aspect for one in summary.sentences] == ["Parties", "Fees", "Exit"]
    assert summary.notes == ("Not found: Term and renewal; Liability.",)


def test_headings_that_a_draft_did_not_reach_are_asked_for_and_nothing_invented_fills_them(small_models):
    replies = [
        "## Parties\n- Larch Systems supplies software to Fenwick Dairies.",
        "## Term and renewal\n- Not stated.\n## Fees\n- The fee is £2,400 a month.\n"
        "## Liability\n- The Customer pays a fee of £9,900 for damage.\n## Exit\n- Not stated.",
    ]
    models = with_writer(small_models, lambda _: replies.pop(0))
    summary = summarize([read_text(CONTRACT)], "pseudo-title", Options(120, style="contract"), models)
    assert [one.aspect for one in summary.sentences] == ["Parties", "Fees"]
    [_, second] = models.rewriter.prompts
    assert ("## Fees" in second, "## Parties" in second) == (True, False)


@pytest.mark.parametrize("method", ["extract", "pseudo-title"])
def test_a_heading_never_lacks_room_while_there_is_some(small_models, method):
    lease = read_text(LEASE)
    models = with_writer(small_models, "## Fees\n- Rent is £2,400 a month.")
    summary = summarize([lease], method, Options(600, style="contract"), models)
    assert "Harbour Estates" in under(summary.sentences, "Parties")
    assert not any("No room" in note for note in summary.notes)


def test_a_written_theme_counts_only_the_reviews_that_say_it(small_models, tmp_path):
    (path := tmp_path / "reviews.csv").write_text(REVIEWS, encoding="utf-8")
    models = with_writer(
        small_models, lambda text: "The battery died quickly." if "battery" in text else "Love it."
    )
    models.entailment.infer = lambda pairs: [
        Inference(0.01 if premise == "The battery died after a week." else 0.999, 0) for premise, _ in pairs
    ]
    summary = summarize([read_file(path, path.name)], "pseudo-title", Options(200, style="reviews"), models)
    [battery] = [one for one in summary.sentences if one.text == "The battery died quickly."]
    assert (len(battery.backing), battery.ratings) == (2, ((3, 1), (2, 1)))
    assert "Love it" not in summary.text


def test_under_a_heading_a_quoted_i_keeps_its_author(small_models):
    summary = summarize([read_text(THREAD)], "extract", Options(60, style="thread"), small_models)
    [promise] = [one for one in summary.sentences if "caterer" in one.text]
    assert (promise.aspect, promise.origin) == ("Who does what", "Ben Okoro")


def test_reviews_are_counted_by_theme_with_their_ratings(small_models, tmp_path):
    (path := tmp_path / "reviews.csv").write_text(REVIEWS, encoding="utf-8")
    summary = summarize([read_file(path, path.name)], "extract", Options(200, style="reviews"), small_models)
    [screen], [battery] = (
        [one for one in summary.sentences if word in one.text.lower()] for word in ("screen", "battery")
    )
    assert (screen.aspect, len(screen.backing), screen.ratings) == ("Liked", 4, ((5, 3), (4.5, 1)))
    assert (battery.aspect, len(battery.backing)) == ("Disliked", 3)
    assert summary.ratings == ((5, 4), (4.5, 1), (3, 1), (2, 1), (1, 1))


def test_an_outline_follows_headings_or_else_changes_of_topic():
    chance = random.Random(3)
    topics = ("otter river fish bank holt cub", "budget tax loan audit debt grant")
    halves = [
        "\n\n".join(
            f"The {' '.join(chance.sample(words.split(), 4))} mattered on day {day}." for day in range(count)
        )
        for words, count in zip(topics, (30, 70), strict=True)
    ]
    summary = summarize(
        [read_text("\n\n".join(halves))], "extract", Options(40, style="outline"), FakeModels()
    )
    for heading, words in zip(summary.headings, topics, strict=True):
        assert set(heading.lower().replace(",", "").split()) <= {*words.split(), "day"}
        assert set(under(summary.sentences, heading).split()[1:5]) <= set(words.split())
    headed = read_text(f"# Report\n\n## Otters\n\n{halves[0]}\n\n## Money\n\n{halves[1]}")
    assert summarize([headed], "extract", Options(40, style="outline"), FakeModels()).headings == (
        "Otters",
        "Money",
    )
    assert [one.title for one in contents_of(headed, FakeModels()).chapters] == ["Otters", "Money"]


@pytest.mark.parametrize("style", STYLES, ids=lambda style: style.name)
@pytest.mark.parametrize("method", ["extract", "pseudo-title"])
def test_every_style_keeps_the_budget_and_the_links_on_any_input(style, method):
    chance, models = random.Random(style.name), FakeModels()
    models.rewriter = ScriptedChat(
        "The Customer pays a fee of £2,400 a month. The deposit for the hall is £650."
    )
    texts = [CONTRACT, THREAD, HARBOUR, "Hello.", "河水一夜之间上涨了。大桥仍然开放。", "Notes:\n\n- a\n- b"]
    for chosen in [*([text] for text in texts), chance.sample(texts, 3)]:
        documents, words = list(map(read_text, chosen)), chance.choice([5, 40, 200, 600])
        summary = summarize(
            documents,
            method,
            Options(words, chance.choice(["", "What is the fee?"]), style=style.name),
            models,
        )
        for side in (summary.sentences, summary.extractive):
            assert sum(count_words(one.text) for one in side) <= ceiling(words)
            assert all(one.sources for one in side)
            assert all(
                documents[s.document].text[s.start : s.end] == s.quote for one in side for s in one.sources
            )
        filled = {one.aspect for one in summary.sentences}
        assert all(name in filled or name in " ".join(summary.notes) for name in summary.headings)
        assert summary.sentences or summary.headings


def test_the_command_takes_a_file_of_one_s_own_headings(tmp_path):
    (tmp_path / "deal.txt").write_text(CONTRACT, encoding="utf-8")
    (tmp_path / "mine.txt").write_text("Law: governing law\r\nPets: dogs, cats\r\n", encoding="utf-8-sig")
    given = ["--style", tmp_path / "mine.txt", "--method", "extract", "--json"]
    call_command("summarize", tmp_path / "deal.txt", *given, stdout=(out := StringIO()))
    summary = json.loads(out.getvalue())
    assert any(one["aspect"] == "Law" and "England" in one["text"] for one in summary["sentences"])
    assert summary["notes"] == ["Not found: Pets."]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "It costs $1.2 million, or EUR 900, from 3 March 2025.",
            {"$1.2 million": "amount", "EUR 900": "amount", "3 March 2025": "date"},
        ),
        (
            "Reply by Friday or no later than Sept. 21, 2020.",
            {"Friday": "deadline", "Sept. 21, 2020": "deadline"},
        ),
        (
            "Pay within thirty (30) days, or give 90 days' notice.",
            {"thirty (30) days": "deadline", "90 days": "deadline"},
        ),
        ("Up to 79 work-hours may pass on Monday, in May, under AD 2018–23–51.", {}),
        (
            "Pay $3-5 million, Rs 12,50,000 or 1 500 000 EUR, and for lot 3-$500 and $600.",
            dict.fromkeys(["$3-5 million", "Rs 12,50,000", "1 500 000 EUR", "$500", "$600"], "amount"),
        ),
        ("The closing date for written bids is 3 June 2025.", {"3 June 2025": "deadline"}),
        ("It ran for 3 years until 2024-05-31.", {"3 years": "period", "2024-05-31": "deadline"}),
        ("请于2024年5月1日前缴纳300万元。", {"2024年5月1日": "deadline", "300万元": "amount"}),
    ],
)
def test_amounts_dates_and_deadlines_are_told_apart(text, found):
    assert {text[one.start : one.end]: one.kind for one in stated_in(text)} == found


def test_a_document_s_list_cites_each_mention():
    document = read_text(CONTRACT)
    mentions = contents_of(document, FakeModels()).mentions
    assert [one.text for one in mentions] == ["1 March 2026", "£2,400", "30 days", "90 days"]
    assert all(
        document.text[slice(*one.place)] == one.text and one.text in one.source.quote for one in mentions
    )


@pytest.mark.parametrize("preamble", ["The parties agree as follows:", "Fenwick agrees to the following:"])
def test_a_contract_s_preamble_is_not_repeated_before_each_clause(small_models, preamble):
    clauses = CONTRACT.split("\n\n")[2:] * 2
    text = f"{preamble}\n\n" + "\n\n".join(f"{n}. {one}" for n, one in enumerate(clauses, 1))
    summary = summarize([read_text(text)], "extract", Options(120, style="contract"), small_models)
    assert (preamble in summary.text, "£2,400" in summary.text, "90 days" in summary.text) == (
        False,
        True,
        True,
    )


def test_this_inside_an_item_comes_with_the_sentence_that_it_means(small_models):
    text = (
        "Requests to the committee:\n\n- The rowing club asked for £900 to buy a new boat.\n"
        "- Mrs Vane asked to plant a tree. This was approved by six votes to one.\n"
        "- The choir sent its thanks for the use of the hall during the long winter evenings.\n"
        "- The library asked whether the car park could be swept more often in the autumn."
    )
    summary = summarize([read_text(text)], "extract", Options(45, style="minutes"), small_models)
    assert "plant a tree. This was approved" in under(summary.sentences, "Decisions")


def test_a_label_that_repeats_a_heading_is_dropped(small_models):
    models = with_writer(small_models, "Fees: The Customer pays a fee of £2,400 a month.")
    summary = summarize([read_text(CONTRACT)], "pseudo-title", Options(120, style="contract"), models)
    assert under(summary.sentences, "Fees") == "The Customer pays a fee of £2,400 a month."


def test_a_time_in_a_heading_does_not_end_its_name():
    assert parse_headings("10:30 session: talks\nRisks") == [["10:30 session", "talks"], ["Risks", ""]]
