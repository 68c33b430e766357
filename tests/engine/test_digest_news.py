"""What is new comes first, and stays new until a digest has shown it."""

import pytest

from summaries.core.marks import NO_NEWS_CHOSEN, NOTHING_NEW
from summaries.core.request import Options
from summaries.core.summary import Summary
from tests.engine.disaster import FIRST_ZH, INQUIRY, LOCAL, REPRINT, UPDATE, UPDATE_ZH, WIRE
from tests.engine.fakes import FakeModels, ScriptedChat
from tests.engine.test_digest import digest, every_method
from tests.engine.texts import routine
from workers.engine.digest import first_cut, meaning
from workers.engine.pipeline import summarize
from workers.readers import read_text

REPORTS = [WIRE, LOCAL, UPDATE, INQUIRY]
EARLIER = [0, 1, 2]


def new_in(sentences):
    return [sentence.text.split()[0] for sentence in sentences if sentence.is_new]


def left_by(summary, texts):
    return [texts[position][start:end] for position, start, end in summary.still_new]


@every_method
def test_every_method_opens_with_the_news_and_skips_repeats_and_boilerplate(method):
    summary = digest(REPORTS, 60, method, earlier=EARLIER)
    for side in filter(None, (summary.sentences, summary.extractive)):
        assert (side[0].is_new, side[0].aspect) == (True, "What is new")
        assert all(one.is_new == (one.sources[0].document == 3) for one in side)
        assert not side[-1].is_new
    assert "newsletter" not in summary.text


def test_a_writer_opens_with_the_news():
    models = FakeModels()
    models.rewriter = ScriptedChat("Prosecutors have opened a criminal inquiry into the builder.")
    models.rewriter.complete = lambda prompts, *rest, said=models.rewriter.complete: (
        said(prompts, *rest) if "Prosecutors" in prompts[0] else ScriptedChat(WIRE).complete(prompts, *rest)
    )
    first = digest(REPORTS, 60, "pseudo-title", models, earlier=EARLIER).sentences[0]
    assert (first.text.split()[1], first.kind, first.is_new) == ("have", "rewritten", True)


@pytest.mark.parametrize("options", [{"style": "bullets"}, {"style": "brief"}, {"focus": "criminal inquiry"}])
def test_the_news_comes_first_in_a_style_or_with_a_focus(options):
    summary = digest(REPORTS, 80, "extract", earlier=EARLIER, **options)
    assert summary.sentences[0].is_new
    assert len({one.text for one in summary.sentences}) == len(summary.sentences) > 2


def test_what_was_not_shown_stays_new_until_it_is():
    first = digest(REPORTS, 20, earlier=EARLIER)
    assert new_in(first.sentences) == ["Prosecutors"]
    assert left_by(first, REPORTS) == [INQUIRY[INQUIRY.index("Police") :]]
    second = digest(REPORTS, 40, earlier=range(4), still_new=first.still_new)
    assert new_in(second.sentences) == ["Police"]
    assert left_by(second, REPORTS) == [INQUIRY[INQUIRY.index("Sign up") :]]
    assert Summary.from_dict(second.to_dict()).still_new == second.still_new
    assert second.renumbered([3, 2, 1, 0]).still_new[0][0] == 0


def test_leftovers_follow_fresher_news_and_leave_room_for_the_main_facts():
    texts = [WIRE, routine(300), "A court froze the building firm's bank accounts on Saturday."]
    summary = digest(texts, 60, "extract", earlier=[0, 1], still_new=[(1, 0, len(texts[1]))])
    assert summary.sentences[0].text == texts[2]
    assert "12 dead" in summary.text


def test_the_same_news_in_two_documents_is_shown_once_for_both():
    texts = [
        *REPORTS,
        f"Ferries are running again. {INQUIRY[INQUIRY.index('Prosecutors') : INQUIRY.index('Police')]}",
    ]
    summary = digest(texts, 80, earlier=EARLIER)
    assert summary.text.count("Prosecutors") == 1
    assert not any("Prosecutors" in text for text in left_by(summary, texts))


@pytest.mark.parametrize(
    ("texts", "earlier"), [([WIRE, UPDATE, WIRE], [0, 1]), ([WIRE, UPDATE, WIRE], [1, 2])]
)
def test_a_reprint_is_no_news(texts, earlier):
    summary = digest(texts, earlier=earlier)
    assert "12 dead" in summary.text
    assert (new_in(summary.sentences), summary.still_new) == ([], ())


def test_positions_survive_a_dropped_reprint_and_a_first_cut(monkeypatch):
    monkeypatch.setattr(first_cut, "MOST_WORDS", 500)
    monkeypatch.setattr(meaning, "EMBEDDED_WHOLE", 500)
    texts = [WIRE, REPRINT, routine(1000), INQUIRY]
    summary = digest(texts, 20, earlier=EARLIER)
    assert summary.sentences[0].sources[0].document == 3
    assert left_by(summary, texts)[0].startswith("Police")


def test_an_input_within_the_length_is_all_shown_with_its_news_first():
    summary = digest([WIRE, INQUIRY], 400, earlier=[0])
    assert new_in(summary.sentences[:3]) == ["Prosecutors", "Police", "Sign"]
    assert (summary.sentences[3].aspect, summary.still_new) == ("Known before", ())


@pytest.mark.parametrize(
    ("added", "earlier", "notes"),
    [
        (WIRE, [0, 1], [NOTHING_NEW]),
        (INQUIRY, [0, 1, 2], [NOTHING_NEW]),
        (
            INQUIRY[: INQUIRY.index("Prosecutors")] + INQUIRY[INQUIRY.index("Sign up") :],
            [0, 1],
            [NO_NEWS_CHOSEN],
        ),
        (INQUIRY, [0, 1], []),
        (INQUIRY, [], []),
    ],
)
def test_a_later_digest_says_when_it_has_nothing_new(added, earlier, notes):
    summary = digest([WIRE, UPDATE, added], 40, "extract", earlier=earlier)
    assert [note for note in summary.notes if note.startswith("Nothing new")] == notes
    headings = {"What is new", "Known before"} if earlier and not notes else {""}
    assert {one.aspect for one in summary.sentences} == headings


def test_only_a_digest_looks_for_news():
    assert digest([WIRE, UPDATE]).still_new == ()
    assert not new_in(digest([WIRE, UPDATE]).sentences)
    assert summarize([read_text(WIRE)], "lead", Options(20), FakeModels()).still_new is None


def test_a_paraphrase_is_not_new_and_a_reversal_is(small_models):
    texts = [WIRE, "The road along the coast is still shut. The coast road has now reopened to traffic."]
    summary = digest(texts, 400, models=small_models, earlier=[0])
    assert [one.text for one in summary.sentences if one.is_new] == [texts[1].partition("shut. ")[2]]


def test_chinese_news_comes_first(small_models):
    summary = digest([FIRST_ZH, UPDATE_ZH], 110, models=small_models, earlier=[0])
    new = "".join(one.text for one in summary.sentences if one.is_new)
    assert summary.sentences[0].aspect == "最新情况"
    assert "十五人" in new
    assert "救援队伍" not in new


def test_an_extractive_digest_shows_its_sentences_before_their_marks():
    steps = []
    summary = summarize(list(map(read_text, REPORTS)), "extract", Options(60), FakeModels(), steps.append)
    [draft] = [step.extractive for step in steps if step.extractive]
    assert [(one.text, one.backing) for one in draft] == [(one.text, ()) for one in summary.sentences]
