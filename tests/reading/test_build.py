import pytest

from summaries.core import limits
from summaries.core.document import BlockKind
from summaries.core.errors import InputError
from tests.reading.views import blocks, sentences, texts
from workers.engine.text.build import build_document
from workers.engine.text.draft import Draft, DraftBlock
from workers.engine.text.language import detect_language


def build(*parts):
    return build_document(Draft([DraftBlock(part) if isinstance(part, str) else part for part in parts]))


def test_cleaning_keeps_meaning():
    raw = "\ufeffThe \ufb01rst fer\0ry\xa0 has 10² m², ½ a ca\u200bfe\u0301\ud800 and a har\xad\r\nbour."
    assert build(raw).text == "The first ferry has 10² m², ½ a café and a harbour."


def test_terminal_colours_go_and_a_chinese_name_keeps_its_spaces():
    assert build("\x1b[32mThe 港务局\x1b[0m\nmet today.").text == "The 港务局 met today."


def test_pages_follow_the_text_through_cleaning():
    raw = "  The \ufb01rst   o\ufb03ce\0 closed. Another opened."
    turning = DraftBlock(raw, page=3, page_turns=[(raw.index(" closed"), 4)])
    document = build(DraftBlock(" ", page=1), turning, DraftBlock("End.", page=6))
    starts = [(document.text[start : start + 3], number) for start, number in document.pages]
    assert starts == [("The", 3), ("clo", 4), ("End", 6)]


def test_contents_captions_and_references_are_not_prose():
    prose = ["Table 2 shows the cost.", "Figure 3.1 shows the quay.", "The appendix has no heading."]
    document = build(
        "Contents", "Costs 3", "Outlook . . . . . 9", prose[0], "Figure 1: The quay at dawn.", prose[1],
        "References", "Lee, A. (2019). Quays.", "Ray, B. Piers. Harbour Press, 2020.", prose[2],
    )  # fmt: skip
    assert sentences(document) == prose
    assert texts(document, "contents") == ["Costs 3", "Outlook . . . . . 9"]
    assert len(texts(document, "reference")) == 2


def test_prose_under_a_heading_named_references_stays_prose():
    document = build("It flows.", DraftBlock("References", BlockKind.HEADING), "A tenant must give two.")
    assert sentences(document) == ["It flows.", "A tenant must give two."]


def test_a_lone_table_can_be_summarized():
    document = build(DraftBlock("Pump | broken\nValve | fine", BlockKind.TABLE))
    assert blocks(document) == [("paragraph", "Pump | broken"), ("paragraph", "Valve | fine")]
    assert "no running text" in document.notes[0]


def test_the_word_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_WORDS", 4)
    assert build("one two", "three four").sentences
    with pytest.raises(InputError, match="limit of 4 words"):
        build("one two", "三四五")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("hello there", "en"),
        ("PUMP FAILED AGAIN ON MONDAY", "en"),
        ("Sales rose 5% in Q3; EBITDA $4.2m", "en"),
        ("GPU CUDA API SDK v2.3 x86_64 JSON", "en"),
        ("Marketing: Um mm okay uh", "en"),
        ("12 34", "en"),
        ("我们用 Python 和 GPU 训练模型。", "zh"),
        ("フェリーは今日来ます。", "ja"),
        ("Die Fähre kommt heute.", "de"),
        ("DIE FISCHER LEHNEN DEN PLAN AB.", "de"),
        ("Het is een mooie dag in de stad.", "nl"),
        ("El puerto abre mañana.", "es"),
    ],
)
def test_language(text, language):
    assert detect_language(text) == language


def test_a_chinese_caption_without_a_number():
    assert sentences(build("图注：清晨的码头。", "图书馆今天开放。")) == ["图书馆今天开放。"]


def test_a_glued_stop_after_a_place_ends_the_sentence():
    document = build("Sales rose in London.Costs fell. Pass it to Console.Write to print.")
    assert sentences(document) == [
        "Sales rose in London.",
        "Costs fell.",
        "Pass it to Console.Write to print.",
    ]
