"""Several sources into one summary."""

import pytest

from summaries.core.catalog import METHODS
from summaries.core.request import Options
from summaries.core.words import count_words
from tests.engine.disaster import (
    CORRECTED,
    FIRST_ZH,
    HOMES,
    HOMES_ZH,
    LOCAL,
    REPRINT,
    UPDATE,
    UPDATE_ZH,
    WIRE,
)
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, assert_sound, routine
from workers.engine.backends.interfaces import Inference
from workers.engine.digest import first_cut, meaning
from workers.engine.pipeline import summarize
from workers.engine.text.readability import readability
from workers.readers import read_file, read_text

every_method = pytest.mark.parametrize(
    "method", [method.name for method in METHODS if not method.needs_training]
)


def digest(texts, words=60, method="lead", models=None, **options):
    documents = [read_text(text) if isinstance(text, str) else text for text in texts]
    summary = summarize(documents, method, Options(words, **options), models or FakeModels())
    assert_sound(summary, documents, words)
    for sentence in (*summary.sentences, *summary.extractive):
        figures = (figure for dispute in sentence.disputes for figure in dispute)
        for source in (*sentence.backing, *(source for figure in figures for source in figure.sources)):
            assert documents[source.document].text[source.start : source.end] == source.quote
    return summary


def sentence_with(summary, words):
    return next(sentence for sentence in summary.sentences if words in sentence.text)


def backers(summary, words):
    return [source.document for source in sentence_with(summary, words).backing]


@every_method
@pytest.mark.parametrize("texts", [(WIRE, WIRE, HOMES), (FIRST_ZH, FIRST_ZH, HOMES_ZH)], ids=["en", "zh"])
def test_every_method_folds_groups_backs_and_notes_both_figures(method, texts):
    summary = digest(texts, method=method)
    assert "Documents 1 and 2 are reprints or near-copies, so they count as one source." in summary.notes
    assert any(note.startswith("Sources differ") and "450" in note for note in summary.notes)
    for sentence in (*summary.sentences, *summary.extractive):
        assert not sentence.aspect
        assert sentence.backing
        assert 1 not in {source.document for source in (*sentence.sources, *sentence.backing)}


def test_reprints_change_nothing_but_the_numbering():
    plain, padded = (
        digest(texts, method="extract") for texts in ([WIRE, UPDATE], [WIRE, WIRE, WIRE, UPDATE])
    )
    assert plain.text == padded.text


def test_backing_counts_distinct_sources_that_say_the_same(small_models):
    summary = digest([WIRE, REPRINT, LOCAL, UPDATE], 400, models=small_models)
    assert backers(summary, "12 dead") == [0, 2]
    assert sorted(backers(summary, "escue teams")) == [0, 2]
    assert backers(summary, "300 homes") == [0]  # the update has the same words, and 450


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "The council approved the housing plan.",
            "The council will debate whether to approve the housing plan.",
        ),
        ("Nurses went on strike over pay.", "Nurses cancelled their plan to go on strike over pay."),
    ],
)
def test_shared_words_back_nothing_that_the_check_denies(first, second):
    models = FakeModels()
    models.entailment.infer = lambda pairs: [Inference(0.0, 0.0)] * len(pairs)
    summary = digest(
        [first, second, f"Officials said that {first[0].lower()}{first[1:]} Rain is due."], 400, models=models
    )
    assert backers(summary, first) == [0, 2]


def test_a_near_copy_keeps_its_corrected_figure():
    summary = digest([WIRE, CORRECTED], 20)
    [dispute] = sentence_with(summary, "12 dead").disputes
    assert [(f.text, [s.document for s in f.sources]) for f in dispute] == [
        ("leaving 12 dead", [0]),
        ("leaving 14 dead", [1]),
    ]
    assert "near-copies" in summary.notes[0]


def test_chinese_backing_and_disputes(small_models):
    summary = digest([FIRST_ZH, UPDATE_ZH], 400, models=small_models)
    assert backers(summary, "救援队伍连夜在倒塌的学校搜救") == [0, 1]
    [dispute] = sentence_with(summary, "12人").disputes
    assert [figure.text for figure in dispute] == ["造成12人死亡", "云岭县地震遇难人数上升至十五人"]


def test_subjects_are_paragraphs_and_a_leaning_sentence_stays_with_its_antecedent():
    summary = digest([WIRE, UPDATE], 92)
    assert 1 < summary.text.count("\n\n") + 1 < len(summary.sentences)
    assert summary.text.startswith("A magnitude 6.4 earthquake")
    assert "in the afternoon. She promised" in summary.text


@pytest.mark.parametrize("method", ["lead", "extract", "pseudo-title"])
def test_a_long_file_gets_at_most_half(method):
    summary = digest([routine(4000, 1), WIRE, LOCAL, UPDATE], 80, method)
    assert sum(count_words(s.text) for s in summary.sentences if s.sources[0].document == 0) <= 40
    assert any(note.startswith("A first cut") for note in summary.notes)


def test_a_large_input_is_not_embedded_whole_and_its_figures_are_still_read(monkeypatch):
    monkeypatch.setattr(first_cut, "MOST_WORDS", 1000)
    monkeypatch.setattr(meaning, "EMBEDDED_WHOLE", 1000)
    models = FakeModels()
    texts = [f"{routine(1500, seed)}\n\n{ending}" for seed, ending in enumerate(["", "", HARBOUR])]
    summary = digest([WIRE, HOMES, *texts], 20, "extract", models)
    assert sum(map(count_words, models.embedder.embedded)) < sum(map(count_words, texts)) / 2
    assert any("300 homes" in note and "450" in note for note in summary.notes)


def test_each_row_of_a_review_file_is_a_source(tmp_path):
    path = tmp_path / "reviews.csv"
    rows = [
        "The battery life is great. The battery life really is great.",
        "Great battery life for the price.",
        "The battery life is terrible.",
        "The battery life is not great.",
        "The battery life is great.",
    ]
    path.write_text("\n".join(["id,review", *(f"{n},{row}" for n, row in enumerate(rows))]))
    document = read_file(path, path.name)
    [sentence] = digest([document], 5).sentences
    assert [document.place_at(source.start) for source in sentence.backing] == ["row 2", "row 3", "row 6"]


def test_subtitles_are_a_source_like_any_other(tmp_path):
    path = tmp_path / "news.srt"
    path.write_text(
        "1\n00:01:05,000 --> 00:01:07,000\nThe earthquake in Marlow\n\n"
        "2\n00:01:07,000 --> 00:01:09,000\nhas killed fifteen people.\n"
    )
    subtitles = read_file(path, path.name)
    [[_, theirs]] = (
        digest(["The earthquake in Marlow has killed 12 people.", subtitles], 8).sentences[0].disputes
    )
    assert theirs.text.endswith("killed fifteen people")
    assert subtitles.place_at(theirs.sources[0].start) == "1:05"


def test_one_document_is_no_digest():
    assert not any(s.aspect or s.backing or s.disputes for s in digest([WIRE], 40).sentences)


@pytest.mark.parametrize(
    ("text", "is_marked_down"),
    [
        ("Marsh, J., and Lee, K. Harbour tides and their causes, pp. 12-19.", True),
        ("The harbour survey is available at https://example.org/survey today.", True),
        ("Contact us today about harbour security audits and staff training.", True),
        ("The current state of IBM i security.", True),
        ("The current price of harbour grain drops.", False),
        ("The governor will visit the harbour district on Monday.", False),
    ],
)
def test_citations_advertisements_and_fragments_are_marked_down(text, is_marked_down):
    assert (readability(text) <= 0.6) == is_marked_down


def test_a_paraphrase_backs_a_sentence_and_a_likeness_does_not(small_models):
    texts = [
        "The valley's main road remains shut.",
        "The main road to the valley is closed.",
        "The main road to the valley has reopened.",
        "The valley's main school was evacuated.",
    ]
    summary = digest(texts, models=small_models)
    assert backers(summary, "remains shut") == [0, 1]
