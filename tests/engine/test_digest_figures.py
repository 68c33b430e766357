"""Reading figures, and telling a dispute from two different things."""

from itertools import product

import pytest

from summaries.core.layout import disputes_to_show
from summaries.core.marks import NOT_ALL_COMPARED
from summaries.core.request import Options
from summaries.core.summary import SentenceKind, SummarySentence
from tests.engine.disaster import CORRECTED, ELSEWHERE, FIRST_ZH, HOMES, LOCAL, UPDATE, WIRE
from tests.engine.fakes import FakeModels, ScriptedChat
from workers.engine.backends.interfaces import Inference
from workers.engine.digest.blends import unblended
from workers.engine.digest.figures import figures_in
from workers.engine.digest.meaning import Meaning, RationedCheck
from workers.engine.digest.reprints import Reprints
from workers.engine.digest.statements import Statements
from workers.engine.pipeline import summarize
from workers.engine.preparing.corpus import Corpus
from workers.engine.preparing.task import Task
from workers.readers import read_text


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("It left twelve dead and 40 injured.", [("", 12), ("", 40)]),
        ("The toll rose to 12 and 40 were hurt.", [("", 12), ("", 40)]),
        ("The death toll rose from 12 to 15.", [("", 15)]),
        ("It killed 15, up from a previous count of 12.", [("", 15)]),
        ("It injured 40, including 3 children.", [("", 40)]),
        ("Between 10 and 15 people died, and another 3 are ill.", []),
        ("Flight 370 cost $2.5 million, or 4% more.", [("$", 2_500_000), ("%", 4)]),
        ("The vote on 3 May 2024 went 7-2.", [("date", 2024, 5, 3), ("score", 7, 2)]),
        (
            "It fell to 3% in April, and may rise in May 2025.",
            [("%", 3), ("date", None, 4, None), ("date", 2025, 5, None)],
        ),
        ("In 1974 it had 2000 homes.", [("date", 1974, None, None), ("", 2000)]),
        ("It is due on 2025-03-09 or Sept. 4.", [("date", 2025, 3, 9), ("date", None, 9, 4)]),
        ("五月三日，死亡人数上升至二十五人，其中3人是学生。", [("date", None, 5, 3), ("", 25)]),
    ],
)
def test_figures_are_typed_and_parts_and_former_values_are_set_aside(text, figures):
    assert [(one.type, *one.value) for one in figures_in(text) if not one.is_aside] == figures


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        ("nearly 300", "298", False),
        ("$3 billion", "$2.96 billion", False),
        ("in 2028", "March 2028", False),
        ("at least 20", "22", True),
        ("250", "244", True),
        ("5%", "5.25%", True),
        ("3 May", "May 10", True),
    ],
)
def test_a_rounding_does_not_differ(first, second, differ):
    [ours], [theirs] = figures_in(first), figures_in(second)
    assert ours.differs_from(theirs) is theirs.differs_from(ours) is differ


def differences(models, *texts):
    summary = summarize([read_text(text) for text in texts], "lead", Options(400), models)
    return [note for note in summary.notes if note.startswith("Sources differ")]


def test_each_figure_is_noted_once_with_its_documents(small_models):
    assert differences(small_models, WIRE, LOCAL.partition(" Through")[0], UPDATE, ELSEWHERE) == [
        "Sources differ: “leaving 12 dead” (documents 1 and 2); "
        "“The death toll from the Marlow earthquake rose to 15” (document 3).",
        "Sources differ: “The quake destroyed 300 homes” (document 1); "
        "“The quake destroyed 450 homes” (document 3).",
    ]


HALL = [
    "The Marlowe Hall opened in Harwick on Saturday. About 1,800 people attended the opening concert. "
    "The hall cost £42 million to build. The hall will employ 65 staff.",
    "A crowd of 2,100 turned out on Saturday for the first night of Harwick's Marlowe Hall. "
    "The final bill for the building came to £47 million.",
    "The Marlowe Hall welcomed an audience of 1,800 to its opening concert on Saturday. "
    "The council spent £42 million on the project. The venue has created 80 jobs.",
    "Traders expect the Marlowe Hall to bring more visitors to Harwick. "
    "Building the hall cost £45m, according to council papers. The hall will employ 65 staff.",
    "Mahler was a bold choice for the opening of the Marlowe Hall in Harwick. "
    "Some 1,950 concertgoers were present on the opening night.",
    "The Marlowe Hall opened in Harwick. An audit has put the cost of building the hall at £51 million.",
]


def boxes_of(sentences):
    """The documents behind each figure of each box."""
    shown = (dispute for disputes in disputes_to_show(sentences) for dispute in disputes)
    return sorted(sorted([one.document for one in figure.sources] for figure in box) for box in shown)


def test_one_quantity_gets_one_box_with_all_its_figures(small_models):
    summary = summarize(list(map(read_text, HALL)), "lead", Options(400), small_models)
    cost, crowd, staff = [[0, 2], [1], [3], [5]], [[0, 2], [1], [4]], [[0, 3], [2]]
    assert boxes_of(summary.sentences) == [cost, crowd, staff]
    assert all(one.disputes for one in summary.sentences if figures_in(one.text))
    assert sum(note.startswith("Sources differ") for note in summary.notes) == 3
    assert NOT_ALL_COMPARED not in summary.notes


def test_a_few_figures_are_all_compared_even_if_the_summary_omits_them():
    opening = "The Marlow earthquake was felt far away. Many people in Marlow slept outside. "
    texts = [f"{opening}The quake destroyed {count} homes." for count in (300, 450)]
    summary = summarize(list(map(read_text, texts)), "lead", Options(8), FakeModels())
    assert "homes" not in summary.text
    assert any("300 homes" in note and "450 homes" in note for note in summary.notes)


def test_a_rewrite_shares_the_box_of_its_source():
    models = FakeModels()
    models.rewriter = ScriptedChat("The quake destroyed 300 homes in the old quarter.")
    summary = summarize([read_text(WIRE), read_text(HOMES)], "pseudo-title", Options(40), models)
    assert any(one.kind is SentenceKind.REWRITTEN and one.disputes for one in summary.sentences)
    assert boxes_of([*summary.sentences, *summary.extractive]) == [[[0], [1]]]


def test_the_same_number_for_another_thing_does_not_merge_two_disputes(small_models):
    texts = [f"An earthquake in Marlow {what} people." for what in ("killed 12", "killed 15", "injured 12")]
    [note] = differences(small_models, *texts)
    assert "3" not in note


QUAKE = "An earthquake in Marlow killed 12 people."


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (QUAKE, "15 people have died since the earthquake in Marlow."),
        (QUAKE, "15 people were confirmed dead a day after an earthquake hit Marlow."),
        (QUAKE, "The Marlow earthquake has killed 15 people, up from a previous count of 12."),
        ("The new bridge will cost $12 million.", "The price of the new bridge is $15 million."),
        ("The library will reopen on 12 May.", "The library opens again on May 15."),
        ("The plan passed with 12 votes in favour.", "15 members voted for the plan."),
        ("云岭县地震造成12人死亡。", "云岭县地震已致15人遇难。"),
        (FIRST_ZH, "The earthquake killed 15 people."),
    ],
)
def test_different_figures_for_one_thing_are_a_dispute(small_models, first, second):
    [note] = differences(small_models, first, second)
    assert "12" in note
    assert "15" in note


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (QUAKE, "The Marlow earthquake left 15 injured."),
        (QUAKE, "The Marlow earthquake killed 3 children."),
        (QUAKE, "An earthquake in Tarvin killed 15 people."),
        (QUAKE, "A fire in Marlow killed 15 people."),
        (QUAKE, "Last year an earthquake in Marlow killed 15 people."),
        ("Inflation slowed to 3.1% in April.", "Inflation was 3.4% in March."),
        ("云岭县4月有12人死于车祸。", "云岭县3月有15人死于车祸。"),
        ("云岭县地震造成12人死亡。", "云岭县地震造成15人受伤。"),
    ],
)
def test_figures_for_different_things_are_no_dispute(small_models, first, second):
    assert differences(small_models, first, second) == []


@pytest.mark.parametrize("second", [CORRECTED, ELSEWHERE])
def test_the_check_is_not_loaded_when_there_is_nothing_to_confirm(second):
    models = FakeModels()
    del models.entailment
    assert bool(differences(models, WIRE, second)) is (second != ELSEWHERE)


def test_the_check_is_asked_no_more_of_many_documents_than_of_few():
    def questions(count):
        models, asked = FakeModels(), []
        models.entailment.infer = lambda pairs: asked.extend(pairs) or [None]
        words = ["".join(letters) for letters in product("abcdefg", repeat=2)][:count]
        texts = (
            f"The flood in Marlow killed {101 + n} people near {word}ford." for n, word in enumerate(words)
        )
        summary = summarize([read_text(text) for text in texts], "lead", Options(40), models)
        assert NOT_ALL_COMPARED in summary.notes
        return len(asked)

    assert 0 < questions(40) == questions(12) <= 48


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
    models = FakeModels()
    models.entailment.infer = lambda pairs: [
        Inference(float("injured" not in claim), 0) for _, claim in pairs
    ]
    corpus = Corpus([read_text(WIRE), read_text(UPDATE)])
    sources = tuple(sentence.source for sentence in corpus.sentences if sentence.place == 0)
    task, statements = (
        Task(corpus, Options(), models, lambda _: None),
        Statements(corpus, Reprints(corpus)),
    )
    written, check = (
        SummarySentence(rewrite, SentenceKind.REWRITTEN, sources),
        RationedCheck(task, statements, 4, ""),
    )
    [result] = unblended([written], Meaning(task, statements), check, 30)
    assert result.fell_back != stays
    assert result.text in ([rewrite] if stays else [source.quote for source in sources])
