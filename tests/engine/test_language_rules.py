"""Each rule about words is written once, so every step that uses it must agree."""

import random
from decimal import Decimal

import pytest
from cn2an import an2cn
from hypothesis import given, settings
from hypothesis import strategies as st

from summaries.core.text.numbers import numbers_in
from summaries.core.text.qualifiers import is_negated
from summaries.core.words import ends_sentence, is_finished
from workers.engine.digest.wording import are_opposed
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.clauses import keeps_meaning, openings, split_clauses
from workers.engine.text.overlap import find_sources
from workers.engine.text.readability import readability
from workers.engine.text.terms import terms_of
from workers.readers import read_text


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("she refused to sign", True),
        ("it failed to open", True),
        ("the claim is unfounded", True),
        ("none survived", True),
        ("she doesn’t agree", True),
        ("他拒绝签字", True),
        ("禁止入内", True),
        ("没来", True),
        ("他不同意", True),
        ("not only Noël came", False),
        ("it is No. 5 on the list", False),
        ("sales declined", False),
        ("无锡的未来非常好", False),
    ],
)
def test_shortening_and_digests_agree_on_negation(text, negated):
    assert is_negated(text) is negated
    assert keeps_meaning(f"They met, {text}", len("They met")) is not negated
    assert are_opposed(text, "They met.") is negated


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("often ten of them", [("ten", 10, "")]),
        ("two hundred and five people", [("two hundred and five", 205, "")]),
        ("a hundred and fifty euros", [("a hundred and fifty euros", 150, "€")]),
        ("half a million, or two dozen", [("half a million", 500_000, ""), ("two dozen", 24, "")]),
        ("the first half 2020", [("first", 1, ""), ("2020", 2020, "")]),
        ("hundreds, thousands or millions", []),
        ("at one point five left", [("one", 1, ""), ("five", 5, "")]),
        ("two hundred and three hundred", [("two hundred", 200, ""), ("three hundred", 300, "")]),
        ("两三人受伤，二〇二三年", [("二〇二三", 2023, "")]),
        ("a twenty-five-year lease", [("twenty-five-year", 25, "year")]),
        ("it fell (-$4.50)", [("-$4.50", "-4.5", "$")]),
        ("£5 to 10 million", [("£5", 5_000_000, "£"), ("10 million", 10_000_000, "£")]),
        ("3 millionaires", [("3", 3, "")]),
        ("oh, several hundred at six o'clock", [("six", 6, "")]),
        ("造成十二人死亡，损失1.2万元", [("十二", 12, ""), ("1.2万", 12_000, "")]),
        ("增长15%，约300余万", [("15%", 15, "%"), ("300余万", 3_000_000, "")]),
        ("万一第三名一样十分统一", []),
    ],
)
def test_numbers_are_read_with_their_places(text, found):
    read = [(text[one.start : one.end], *max(one.amounts)) for one in numbers_in(text)]
    assert read == [(written, Decimal(value), unit) for written, value, unit in found]


def test_a_chinese_count_has_the_value_of_its_digits():
    for value in random.Random(0).sample(range(1, 200_000), 300):
        [number] = numbers_in(f"共有{an2cn(value)}人")
        assert number.bare == value


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"-$.,%5０万两百分之 \n", "a ", "half ", "one ", "hundred ", "million", "and ", "m"])
    )
)
def test_numbers_never_overlap(pieces):
    text, end = "".join(pieces), 0
    for number in numbers_in(text):
        assert end <= number.start < number.end
        assert number.text == text[number.start : (end := number.end)]


def test_a_sentence_is_not_ended_inside_an_amount():
    text = "Profits reached two hundred million euros yesterday"
    assert {text[: openings(text, words)[0]] for words in (3, 4, 5)} == {"Profits reached"}


def test_clauses_end_outside_brackets_and_numbers():
    assert split_clauses("他说（很好，很快）已完成,共1,200人；谢谢")[0] == [
        "他说（很好，很快）已完成",
        "共1,200人",
        "谢谢",
    ]


@pytest.mark.parametrize("end", [".", ".[12]", ".[3, 4]", ".”)", "。」"])
def test_marks_after_a_stop_leave_a_sentence_whole(end):
    assert ends_sentence(f"It rose{end}")
    assert not ends_sentence(f"It rose{end[1:]}")


def test_a_colon_finishes_a_line_but_no_sentence():
    assert is_finished("As follows:")
    assert not ends_sentence("As follows:")


def test_a_footnoted_sentence_is_not_marked_down():
    sentence = (
        "The river rose by two metres overnight and flooded the lower meadows beside the old stone mill, "
        "which the council had closed to visitors last spring."
    )
    assert readability(f"{sentence}[12]") == readability(sentence) == 1


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("{}: ", ("Émile", "Minister for Health and Social Care")),
        ("[10:30] {}: ", ("Anna", "Bo (Chair)")),
        ("{}：", ("张三", "李四")),
    ],
)
def test_readers_and_summarizer_agree_on_speakers(label, names):
    turns = [label.format(name) + f"Point {number} stands." for number, name in enumerate(names * 3)]
    sentences = Corpus([read_text("\n".join(turns))]).sentences
    assert [(one.speaker, one.said) for one in sentences] == [
        (name, f"Point {number} stands.") for number, name in enumerate(names * 3)
    ]


def test_the_main_source_comes_first():
    sentences = [
        "Ada Marsh runs the harbour.",
        "The weather was fine.",
        "She closed the eastern quay in May.",
    ]
    assert find_sources(["Marsh closed the eastern quay."], [*map(terms_of, sentences)]) == [[2, 0]]


@pytest.mark.parametrize("text", ["he left, without consent", "the dam failed", "看法不同", "列车停止运行"])
def test_what_only_may_negate_is_never_cut_off_and_opposes_nothing(text):
    assert not keeps_meaning(f"They met, {text}", len("They met"))
    assert not are_opposed(text, "They met.")


@pytest.mark.parametrize(
    "clause", ["厂长提出‘质量第一，效益优先’的口号", "公司收购了Foo Holdings, Inc.的股份"]
)
def test_a_quotation_or_an_english_name_stays_in_one_clause(clause):
    assert split_clauses(f"{clause}，产量提高")[0] == [clause, "产量提高"]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("€2,5 million and 2,5 %", [2.5, 2.5]),
        ("€1.250.000, EUR 4.000,50 and 4 000,50 €", [1_250_000, 4000.5, 4000.5]),
        ("CHF 1'200, Rs 12,50,000 and 10 000 people", [1200, 1_250_000, 10_000]),
        ("pages 3,4 and rows 12 500 rose by 5,10,15%", [3, 4, 12, 500, 5, 10, 15]),
        ("$1,200.50 and 1.250", [1200.5, 1.25]),
    ],
)
def test_digits_are_read_however_a_country_groups_them(text, values):
    assert [float(one.bare) for one in numbers_in(text)] == values
