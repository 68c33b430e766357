"""Chinese keywords are whole terms, and headlines stand alone."""

import random

import pytest

from tests.engine.fakes import FakeModels, ScriptedChat
from workers.engine.analysis.document import analyse, write_title
from workers.engine.analysis.headline import title_of
from workers.engine.text.chinese import parts_of
from workers.engine.text.readability import dangles
from workers.engine.writing.seq2seq.compression.grammar import stands_alone
from workers.readers import read_text

TERMS = [
    "十二号线",
    "12号线",
    "人均可支配收入",
    "粤港澳大湾区",
    "履约保证金",
    "市第一人民医院",
    "竞业限制补偿金",
    "核心一级资本",
    "中铁二十一局",
    "无固定期限劳动合同",
    "可转换公司债券",
    "规模以上工业增加值",
    "2型糖尿病",
    "5G基站",
    "《消防法》",
]
FRAMES = [
    "{}是今年的重点。",
    "大家都在谈论着{}。",
    "报告提到了{}的问题。",
    "关于{}，我们还有疑问。",
    "他们研究了{}。",
]


def analysis_of(text):
    return analyse(read_text(text), FakeModels())


def test_no_keyword_or_topic_is_a_piece_of_a_term():
    for seed in range(8):
        chance = random.Random(seed)
        terms = chance.sample(TERMS, 4)
        sentences = [frame.format(term) for term in terms for frame in chance.sample(FRAMES, 3)]
        chance.shuffle(sentences)
        analysis = analysis_of("".join(sentences))
        counts = {keyword.text: keyword.count for keyword in analysis.keywords}
        assert [counts.get(term) for term in terms] == [3] * 4, (terms, counts)
        shown = {*counts, *(word for topic in analysis.topics for word in topic.words)} - set(terms)
        assert not [word for word in shown if any(word in term for term in terms)]


@pytest.mark.parametrize(
    ("text", "whole", "pieces"),
    [
        (
            "全省居民人均可支配收入32150元。城镇居民人均可支配收入41200元，农村居民人均可支配收入18760元。",
            "人均可支配收入",
            {"支配", "收入", "全省居民人均"},
        ),
        (
            "记者从市轨道交通集团获悉此事。市轨道交通集团发布了公告。",
            "市轨道交通集团",
            {"从市", "轨道交通集团"},
        ),
        ("列车从左炮台东站出发，开往海上田园东站。列车很快。", "列车", {"东站", "炮台东站", "田园东站"}),
        ("经理欧阳建明表示工程顺利。欧阳建明说，工程已经过半。", "工程", {"欧阳建"}),
        ("顾客购买了两年期会员卡。顾客很满意。", "顾客", {"期会员卡"}),
        (
            "甲方退还履约保证金。验收后，甲方退还履约保证金。甲方的履约保证金已到账。",
            "履约保证金",
            {"保证金"},
        ),
    ],
)
def test_a_keyword_is_a_whole_term(text, whole, pieces):
    found = {keyword.text for keyword in analysis_of(text).keywords}
    assert whole in found
    assert not pieces & found


def test_a_keyword_is_not_marked_inside_a_longer_number():
    found = analysis_of("二号线已经停运。十二号线已经开通。乘客离开了二号线。").keywords
    assert {one.text: one.count for one in found if "线" in one.text} == {"二号线": 2, "十二号线": 1}


def test_parts_cover_the_text_in_order():
    chance = random.Random(0)
    for _ in range(100):
        text = "".join(chance.choices([*"第十二号线3.5%万余元的了可从市《》，aＢ😀 ", "支配", "www."], k=20))
        parts = parts_of(text)
        assert all(text[part.start : part.end] == part.text for part in parts)
        assert "".join(part.text for part in parts).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    "sentence",
    [
        "其中，海上田园东站是全线最大的地下车站。",
        "报告期内，该行加大了对小微企业的支持力度。",
        "法院认为，上述格式条款排除了消费者的权利。",
        "中铁二十一局还承建了北岭东站。",
        "比上年同期增长了四成以上。",
        "同比增长12.6%，创下历史新高。",
        "造成2人受伤，过火面积约300平方米。",
        "预计2028年建成并投入使用。",
        "如果天气转好，就立即恢复全部航班。",
    ],
)
def test_a_sentence_that_leans_or_has_no_subject_is_no_headline(sentence):
    assert not stands_alone(sentence)
    assert title_of(sentence, "zh") is None
    analysis = analysis_of(f"{sentence}\n\n港务局批准了新的渡轮码头。")
    assert (analysis.sentence.text, analysis.title.text) == (
        "港务局批准了新的渡轮码头。",
        "港务局批准了新的渡轮码头",
    )


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        (
            "为进一步加强高层建筑消防安全管理，根据《消防法》，市应急管理局决定开展专项整治行动。",
            "市应急管理局决定开展专项整治行动",
        ),
        ("新华社南江5月9日电 南江至北岭高速铁路9日正式通车。", "南江至北岭高速铁路9日正式通车"),
        ("与此同时，化肥使用量连续五年下降。", "化肥使用量连续五年下降"),
        ("昨天凌晨，在城东区一家仓库内，发生了一起火灾。", "在城东区一家仓库内，发生了一起火灾"),
        ("对于逾期的用户，公司将暂停服务。", "对于逾期的用户，公司将暂停服务"),
        (
            "中铁二十一局项目经理诸葛明远告诉记者，隧道已经贯通。",
            "中铁二十一局项目经理诸葛明远告诉记者，隧道已经贯通",
        ),
    ],
)
def test_a_title_holds_the_main_clause(sentence, title):
    assert title_of(sentence, "zh")[0] == title


@pytest.mark.parametrize(
    ("written", "is_offered"), [("港务局批准了渡轮码头", True), ("批准了渡轮码头", False)]
)
def test_a_written_title_needs_its_subject(written, is_offered):
    models = FakeModels(languages=("en", "zh"))
    models.rewriter = ScriptedChat(written)
    title = write_title(read_text("港务局批准了渡轮码头。工程将在明年春天开工。"), models)
    assert bool(title) == is_offered


def test_a_reference_after_an_opening_phrase_needs_the_sentence_before():
    assert dangles("据了解，该项目已经停工。")
    assert not dangles("据了解，码头已经停工。")
