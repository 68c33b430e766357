"""Reading tolls, and telling a dispute from two different things."""

import pytest

from summaries.core.request import Options
from summaries.core.summary import SentenceKind, SummarySentence
from tests.engine.disaster import ELSEWHERE, FIRST_ZH, LOCAL, UPDATE, WIRE
from tests.engine.fakes import FakeModels
from workers.engine.corpus import Corpus
from workers.engine.digest.blends import unblended
from workers.engine.digest.quantities import TOLLS, quantities_in
from workers.engine.digest.reprints import Reprints
from workers.engine.digest.statements import Statements
from workers.engine.pipeline import summarize
from workers.engine.readers import read_text


@pytest.mark.parametrize(
    ("text", "tolls"),
    [
        ("It left 12 dead and 40 injured.", {"dead": 12, "injured": 40}),
        ("At least 15 people were killed.", {"dead": 15}),
        ("Often twelve died, and ten are still missing.", {"dead": 12, "missing": 10}),
        ("The death toll rose to 15 from 12.", {"dead": 15}),
        ("The death toll rose from 12 to 15.", {"dead": 15}),
        ("The death toll has risen to 1,500, and 3 roads are shut.", {"dead": 1500}),
        ("It killed 12 people and injured 40, including 3 children.", {"dead": 12, "injured": 40}),
        ("Two gunmen killed 9 people.", {"dead": 9}),
        ("The death toll could rise to 100.", {}),
        ("Between 10 and 15 people died.", {}),
        ("Another 3 people died.", {}),
        ("He died at 82.", {}),
        ("No one was killed.", {}),
        ("They freed 13 death row inmates.", {}),
        ("A 6.4-magnitude quake destroyed 300 homes.", {"magnitude": 6.4, "destroyed": 300}),
        ("事故造成12人死亡40人受伤。", {"dead": 12, "injured": 40}),
        ("死亡人数上升至二十五人，1.2万人被疏散。", {"dead": 25, "evacuated": 12000}),
        ("其中3人死亡。", {}),
    ],
)
def test_tolls_are_read_however_they_are_written(text, tolls):
    assert {q.measure: float(q.value) for q in quantities_in(text) if q.measure in TOLLS} == tolls


def differences(*texts):
    summary = summarize([read_text(text) for text in texts], "lead", Options(400), FakeModels())
    return [note for note in summary.notes if note.startswith("Sources differ")]


def test_each_figure_is_noted_once_with_its_documents():
    assert differences(WIRE, LOCAL, UPDATE, ELSEWHERE) == [
        "Sources differ: “12 dead” (documents 1 and 2); "
        "“death toll from the Marlow earthquake rose to 15” (document 3).",
        "Sources differ: “destroyed 300 homes” (document 1); “destroyed 450 homes” (document 3).",
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The flood left 12 dead.", "At least 15 people were killed in the flood."),
        (
            "Twelve miners died in the blast at the Orla mine.",
            "The death toll in the Orla mine blast rose to 15.",
        ),
        ("Officials said 12 people died in the Marlow flood.", "Flooding in Marlow has claimed 15 lives."),
        (
            "On 3 May 2024 a flood killed 12 people in Marlow.",
            "The death toll in the Marlow flood stands at 15.",
        ),
        (
            "The new bridge will cost $12 million, the council said.",
            "The new bridge will cost the council $15 million.",
        ),
        ("云岭县地震造成12人死亡。", "云岭县地震已致15人遇难。"),
        (
            "A flood swept through Marlow overnight. Roads are shut. Schools are too. Police said 12 died.",
            "Marlow is clearing up after a flood. Shops opened late. Buses ran. Hospitals counted 15 dead.",
        ),
        (FIRST_ZH, "The earthquake killed 15 people."),
    ],
)
def test_different_figures_for_one_thing_are_a_dispute(first, second):
    [note] = differences(first, second)
    assert "15" in note
    assert "12" in note or "Twelve" in note


@pytest.mark.parametrize(
    "second",
    [
        "The Marlow flood left 40 injured.",
        "Twelve people died in the Marlow flood.",
        "The Marlow flood killed 3 children.",
        "A flood in Tarvin killed 15 people.",
        "A fire in Marlow killed 15 people.",
        "Last year a flood in Marlow killed 15 people.",
    ],
)
def test_figures_for_different_things_are_no_dispute(second):
    assert differences("A flood in Marlow left 12 dead.", second) == []


@pytest.mark.parametrize(
    ("rewrite", "stays"),
    [
        ("The Marlow earthquake left 15 dead and 40 injured.", False),
        ("The Marlow earthquake left 12 to 15 dead.", False),
        ("The Marlow earthquake left 12 dead, officials said on Tuesday.", False),
        ("The Marlow earthquake left 40 injured.", True),
    ],
)
def test_a_rewrite_that_blends_figures_gives_way_to_its_source(rewrite, stays):
    corpus = Corpus([read_text(WIRE), read_text(UPDATE)])
    sources = tuple(sentence.source for sentence in corpus.sentences if sentence.place == 0)
    written = SummarySentence(rewrite, SentenceKind.REWRITTEN, sources)
    [result] = unblended([written], Statements(corpus, Reprints(corpus)), 30)
    assert result.fell_back != stays
    assert result.text in ([rewrite] if stays else [source.quote for source in sources])
