"""A file that holds several documents."""

from dataclasses import replace

import pytest

from summaries.core.document import PageStart
from summaries.core.request import Options
from tests.engine.fakes import FakeModels, ScriptedChat
from tests.engine.texts import HARBOUR, assert_sound, routine
from workers.engine.pipeline import summarize
from workers.engine.preparing.bundle import main_part
from workers.engine.text.bundles import document_starts
from workers.readers import read_text

FERRY, STORES = "A new ferry terminal for the harbour", "Moving the office stores"


def notice(title, body, office="Works"):
    return f"## Town Gazette\n\n## Office of {office}\n\n## Notice 12\n\n## {title}\n\n{body}\n\n"


def gazette(words):
    return notice(FERRY, HARBOUR) + notice(STORES, routine(words), "Supplies")


def paged(text):
    document = read_text(text)
    return replace(document, pages=(PageStart(0, 1), PageStart(2000, 2), PageStart(6000, 3)))


def test_each_document_opens_at_its_title_block():
    document = read_text(gazette(150))
    second = document.text.rindex("Town Gazette")
    assert document_starts(document) == [(0, FERRY, True), (second, STORES, True)]


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"Town Gazette\n\nOffice of Works\n\nPage {n}\n\n{routine(150, n)}\n\n" for n in range(3)),
        "".join(f"From: {who}\n\nTo: All\n\nSubject: Stores\n\n{routine(150)}\n\n" for who in ("Ana", "Tom")),
        "".join(f"{routine(150)}\n\nAction: Move\n\nOwner: {who}\n\nDue: May\n\n" for who in ("Ana", "Tom")),
        "".join(
            f"# {part}\n\nClient: Ash\n\nSupplier: Elm\n\nDate: May\n\n{routine(150)}\n\n"
            for part in ("Terms", "Fees")
        ),
    ],
    ids=["running header", "thread", "actions in minutes", "a contract's schedule"],
)
def test_a_single_document_is_not_split(text):
    assert document_starts(read_text(text)) == []


@pytest.mark.parametrize("method", ["lead", "extract", "pseudo-title"])
def test_a_small_neighbour_is_left_out_and_named(method):
    document = paged(gazette(1500))
    summary = summarize([document], method, Options(60), FakeModels())
    assert "ferry" not in summary.text
    assert f"Left out: “{FERRY}”" in " ".join(summary.notes)


def test_nothing_is_left_out_of_a_file_without_pages():
    assert main_part(document := read_text(gazette(1500))) == document


def test_a_focus_reaches_the_small_neighbour():
    summary = summarize([paged(gazette(1500))], "extract", Options(40, focus="ferry terminal"), FakeModels())
    assert (summary.sentences[0].aspect, "ferry" in summary.text) == (FERRY, True)


@pytest.mark.parametrize("method", ["lead", "extract", "pseudo-title"])
def test_each_sentence_stands_under_its_own_title(method):
    document, reports = read_text(gazette(150)), []
    summary = summarize([document], method, Options(120), FakeModels(), reports.append)
    assert_sound(summary, [document], 120)
    second = document.text.rindex("Town Gazette")
    for sentence in (*summary.sentences, *summary.extractive):
        assert {FERRY if one.start < second else STORES for one in sentence.sources} == {sentence.aspect}
    shown = [one for report in reports for one in report.extractive]
    assert all(source.document == 0 for one in shown for source in one.sources)


def test_a_sentence_that_joins_two_documents_fails():
    text = notice(FERRY, HARBOUR) + notice(
        STORES, f"Glaziers replaced the skylights. {routine(150)}", "Supplies"
    )
    models = FakeModels()
    models.rewriter = ScriptedChat(
        "The harbour authority approved a ferry terminal and glaziers replaced skylights."
    )
    summary = summarize([read_text(text)], "pseudo-title", Options(20), models)
    assert summary.rounds[0].rejected[0].reasons == ("It joins two of the documents in this file.",)
