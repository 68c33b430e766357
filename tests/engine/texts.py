"""Texts of our own writing, and the checks that hold for every summary."""

import random

from summaries.core.words import count_words, ends_sentence

HARBOUR = (
    "The harbour authority approved a new ferry terminal on Tuesday after two years of public hearings. "
    "The terminal will cost 48.5 million euros and should open in the spring of 2029. "
    "Local fishermen opposed the plan because the works will close the eastern quay for eighteen months.\n\n"
    "The authority has promised them temporary berths and a compensation fund of 2.1 million euros. "
    "Passenger numbers on the island route have doubled since 2015, and the present building floods most "
    "winters. Two shipping firms have already asked for space in the new terminal.\n\n"
    "An environmental review found no lasting harm to the seagrass beds in the bay. "
    "The regional government will pay for two thirds of the project, and loans will cover the rest. "
    "Construction tenders open next month."
)
HARBOUR_ZH = (
    "港务局周二批准了新的渡轮码头。工程将耗资4.85亿元，预计2029年春季启用。"
    "当地渔民反对这项计划，因为东侧码头将关闭十八个月。港务局承诺提供临时泊位和补偿。"
    "岛屿航线的旅客人数已经翻了一番。环境评估没有发现对海草床的长期损害。"
)

_WHO = "clerks drivers auditors cleaners gardeners porters cooks typists painters welders".split()
_DID = "sorted counted moved labelled checked stacked repaired washed weighed listed".split()
_WHAT = "boxes chairs lamps folders ladders crates cables plates tyres blankets buckets posters".split()
_WHERE = "basement attic yard garage canteen lobby annex workshop corridor cellar".split()
_WHEN = "before lunch,after dark,in the rain,during the holidays,at dawn,over the weekend".split(",")


def routine(words, seed=0):
    """Paragraphs of distinct sentences, none more important than another."""
    pick = random.Random(seed).choice
    paragraphs = []
    while len(paragraphs) * 50 < words:
        sentences = (
            f"The {pick(_WHO)} {pick(_DID)} the {pick(_WHAT)} in the {pick(_WHERE)} {pick(_WHEN)}."
            for _ in range(5)
        )
        paragraphs.append(" ".join(sentences))
    return "\n\n".join(paragraphs)


def assert_sound(summary, documents, budget):
    for sentences in filter(None, (summary.sentences, summary.extractive)):
        assert 0 < sum(count_words(sentence.text) for sentence in sentences) <= budget * 1.15
        for sentence in sentences:
            assert sentence.sources
            for source in sentence.sources:
                assert documents[source.document].text[source.start : source.end] == source.quote != ""
            if sentence.kind == "copied":
                assert [source.quote for source in sentence.sources] == [sentence.text]
            else:
                assert sentence.shortened or ends_sentence(sentence.text)
    assert summary.sentences
