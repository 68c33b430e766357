import random
import re
from collections import defaultdict

import pytest

from workers.engine.text.clauses import openings
from workers.engine.text.terms import grams_of, terms_of
from workers.engine.writing.seq2seq.compression.search import compress

PLAIN = ["港务局批准了新码头", "我们修建了仓库", "渔民要求赔偿", "大家参观了工地", "旅客喜欢这条航线"]
NEGATED = ["我们不会提高票价", "评估没有发现损害", "合同尚未签署", "船东否认超载", "学校並無損失"]
CONDITIONS = ["如果天气转好", "只要资金到位", "除非法院叫停", "明年开工的话"]
ATTRIBUTIONS = ["发言人表示", "据当地报纸报道", "工会认为工期太长"]
FIGURES = {
    "工程耗资4.85亿元": "85",
    "航道全长1,200米": "200",
    "工期长达十八，个月": "十八",
    "首班船在10:30出发": "30",
}


def forms(sentence, wanted="", most_words=200):
    expected = dict.fromkeys(grams_of(terms_of(wanted)), 1.0)
    return [beam.text for beam in compress(sentence, expected, most_words, 4)]


def test_no_form_drops_a_negation_or_what_governs_it_or_cuts_a_figure():
    shortened = 0
    for seed in range(300):
        chance = random.Random(seed)
        clauses = chance.sample(PLAIN, 3) + chance.sample([*NEGATED, *CONDITIONS, *ATTRIBUTIONS, *FIGURES], 3)
        chance.shuffle(clauses)
        sentence = chance.choice("，,；").join(clauses) + "。"
        expected = defaultdict(float, {gram: chance.random() ** 4 for gram in grams_of(terms_of(sentence))})
        most_words = chance.randint(10, 60)
        for text, *_ in compress(sentence, expected, most_words, 4):
            kept = [clause for clause in clauses if clause in text]
            assert re.sub(r"\W", "", text) == re.sub(r"\W", "", "".join(kept))
            assert all(clause in kept for clause in clauses if clause in NEGATED + CONDITIONS)
            assert all(one in kept for one in clauses[: clauses.index(kept[-1])] if one in ATTRIBUTIONS)
            assert all(clause in kept for clause, figure in FIGURES.items() if figure in text)
            shortened += len(kept) < len(clauses)
    assert shortened > 100


def test_clauses_are_dropped_and_the_rest_joined():
    sentence = "港务局周二批准了新的渡轮码头，会议在市政厅举行，我们没有提高票价。"
    assert "港务局周二批准了新的渡轮码头，我们没有提高票价。" in forms(sentence, "港务局批准渡轮码头")


@pytest.mark.parametrize(
    ("sentence", "kept", "needed"),
    [
        ("港务局批准了新码头，渔民反对这项计划，要求政府赔偿损失。", "要求政府赔偿", "渔民反对"),
        ("公司收入大幅增加，利润有所下降，同比减少了12%。", "12%", "利润"),
        ("在去年冬天，我们关闭了东侧码头，大家都很着急。", "关闭了东侧码头", "去年冬天"),
        ("我们已经修好了东侧码头，大家都很满意，发言人说。", "修好了东侧码头", "发言人说"),
        ("如果天气转好，资金全部到位，我们就开工建设码头。", "开工建设码头", "资金全部到位"),
        ("大家读了告示“码头关闭，旅客改乘汽车”，我们随后离开了港口。", "码头关闭", "旅客改乘汽车”"),
    ],
)
def test_a_clause_keeps_what_it_depends_on(sentence, kept, needed):
    holding = [text for text in forms(sentence, kept) if kept in text]
    assert holding
    assert all(needed in text for text in holding)


# In each, no clause is true or clear without all the others.
WHOLES = [
    "受暑期旅游带动，娱乐支出增长最快",
    "为加强消防管理，应急局开展了整治行动",
    "因台风导致房屋毁损，双方均可解除合同",
    "员工迟到超过30分钟，扣发半日工资",
    "租赁期满，乙方应当返还房屋",
    "动用维修资金，需经全体业主同意",
    "步数越多，获益越大",
    "产量已经提高，但是成本翻了一番",
    "航班已经停飞，因为跑道结了冰",
    "董事会批准了分红方案，尚需股东大会审议",
    "消防救援支队提醒，市民要检查线路",
    "与普速列车相比，票价高出一倍",
    "请家长注意三点：关好门窗，远离河道，保持电话畅通",
    "一是响应时间偏长，二是识别率偏低，三是日志丢失",
]
# The second clause needs the first.
PAIRS = [
    "全市建成了十座车站，其中三座位于郊区",
    "公司发布了固态电池，成本降低三成",
    "娱乐支出增长了9%，交通支出次之",
    "供应商推迟了交货，我们只好调整计划",
    "对手下调了价格，所以我们失去了订单",
    "工厂引进了新设备，我们测试了该设备",
    "去年销量为950万辆，今年有望翻番",
]


def test_no_form_parts_a_clause_from_one_that_it_depends_on():
    shortened = 0
    for seed in range(150):
        chance = random.Random(seed)
        groups = [chance.choice(WHOLES), chance.choice(PAIRS), "我们修建了仓库"]
        chance.shuffle(groups)
        sentence = "；".join(groups) + "。"
        expected = {gram: chance.random() ** 4 for gram in grams_of(terms_of(sentence))}
        for text, *_ in compress(sentence, expected, chance.randint(10, 60), 4):
            shortened += len(text) < len(sentence)
            for group in groups:
                kept = [clause[-4:] in text for clause in re.split("[，：]", group)]
                assert all(kept) or not any(kept if group in WHOLES else kept[1:]), (sentence, text)
    assert shortened > 100


def test_a_sentence_that_needs_the_one_before_is_not_compressed():
    assert forms("其中，城镇居民收入41200元，增长4.9%。") == []


def test_fillers_go_but_not_words_that_look_like_them():
    assert forms("嗯，然后我们其实修建了三座仓库。") == ["我们修建了三座仓库。"]
    assert forms("但丁写下了这部长诗。") == ["但丁写下了这部长诗。"]


def test_a_question_is_not_compressed():
    assert forms("我们修建了新的仓库，大家都参观过了吗？") == []


@pytest.mark.parametrize("most_words", range(4, 16))
def test_a_shortened_opening_does_not_end_inside_a_figure(most_words):
    text = "东侧码头将关闭十八个月并耗资4.85亿元完成改建"
    [end] = openings(text, most_words)
    assert not text[:end].endswith(("十", "八", "个", "4", "5", "亿", "码", "耗"))
