"""Keywords, topics, titles and keyword pairs, on examples small enough to work out."""

import json
import random

import networkx
import numpy as np
import pytest
from django.core.management import CommandError, call_command

from summaries.core.errors import InputError
from summaries.samples import SAMPLE
from tests.engine.fakes import FakeModels, ScriptedChat
from tests.engine.texts import HARBOUR
from workers.engine.analysis import document as document_analysis
from workers.engine.analysis import phrases
from workers.engine.analysis.document import analyse, write_title
from workers.engine.analysis.headline import title_of
from workers.engine.analysis.keywords import keyword_scores
from workers.engine.analysis.pairing import mutual_nearest, pair_collection
from workers.engine.analysis.sampling import spread
from workers.engine.analysis.topics import sentence_topics
from workers.engine.preparing.corpus import Corpus
from workers.readers import read_text

ENGLISH = (
    "The earthquake destroyed the hospital. A rescue team reached the hospital after the earthquake. "
    "The rescue team found a violin. An earthquake is rare here."
)
CHINESE = "地震摧毁了医院。救援队在地震后赶到医院。救援队找到了饺子。这里很少发生地震。"


def keywords_of(text):
    return {keyword.text: keyword for keyword in analyse(read_text(text), FakeModels()).keywords}


def test_a_score_joins_the_graph_with_frequency_and_position():
    scores = keyword_scores(Corpus([read_text("The river and the town. The river and the farm. The river.")]))
    rank = networkx.pagerank(networkx.Graph([("river", "town"), ("river", "farm")]))
    leaf = 0.5 * rank["town"] / rank["river"] + 0.35 / 3
    assert scores == pytest.approx({"river": 1, "town": leaf + 0.15, "farm": leaf + 0.15 / 2**0.5}, abs=0.01)


def test_words_that_go_together_are_one_keyword():
    found = keywords_of(ENGLISH)
    assert found["rescue team"].places == ((41, 52), (100, 111))
    assert found["earthquake"].count == 3
    assert not {"rescue", "team", "the", "destroyed"} & set(found)


def test_chinese_keywords_are_words():
    found = keywords_of(CHINESE)
    assert [CHINESE[start:end] for start, end in found["地震"].places] == ["地震"] * 3
    assert {"医院", "救援队"} < set(found)


def test_a_keyword_is_not_marked_inside_another_word():
    assert keywords_of("Art is in the cart. The artist sold the art.")["art"].places == ((0, 3), (40, 43))


def test_two_subjects_fall_into_separate_topics_every_time():
    chance = random.Random(0)
    subjects = (["river", "flood", "rain", "dam", "bridge"], ["violin", "piano", "opera", "choir", "concert"])
    text = " ".join(
        f"The {' and the '.join(chance.sample(words, 4))}." for words in subjects for _ in range(6)
    )
    shares = sentence_topics(Corpus([read_text(text)]))
    assert shares.sum(axis=1) == pytest.approx(1)
    assert set(shares[:6].argmax(axis=1)).isdisjoint(shares[6:].argmax(axis=1))
    assert np.array_equal(shares, sentence_topics(Corpus([read_text(text)])))
    topics = analyse(read_text(text), FakeModels()).topics
    assert sorted(set(topic.words) <= set(subjects[0]) for topic in topics) == [False, True]
    assert [topic.count for topic in topics] == [6, 6]


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("The man has sued after the fall.", "The man has sued after the fall"),
        (
            "据新华社报道，昨日四川发生6.1级地震，造成1,200人受伤，救援队伍已经连夜赶赴灾区开展搜救。",
            "四川发生6.1级地震，造成1,200人受伤",
        ),
    ],
)
def test_a_title_is_the_heart_of_its_sentence(sentence, title):
    assert title_of(sentence, "en" if sentence[0].isascii() else "zh")[0] == title


@pytest.mark.parametrize(
    ("sentence", "language"),
    [
        ("The mayor took money from the builders of the wall in the spring, a claim that is not true.", "en"),
        ("The plant will close in the spring with the loss of many local jobs if the strike goes on.", "en"),
        ("When the river rises above the old stone wall in the town, the farmers move their sheep.", "en"),
        ("网上流传该市自来水受到严重污染的消息，引起市民抢购瓶装水，但有关部门称消息不属实。", "zh"),
        (
            "The company will close all of its shops and warehouses on Christmas Day and reopen them soon.",
            "en",
        ),
        ("Der Bürgermeister wird die alte Brücke vor dem Ende des langen Winters sicher nicht öffnen.", "de"),
    ],
)
def test_no_title_is_better_than_a_false_one(sentence, language):
    assert title_of(sentence, language) is None


@pytest.mark.parametrize(
    ("written", "offered"),
    [
        ("Harbour Authority Backs New Ferry Terminal", "Harbour Authority Backs New Ferry Terminal"),
        ('"Harbour authority approves ferry terminal."', "Harbour authority approves ferry terminal"),
        ("Harbour Authority Approves 30 Ferry Terminals", None),
        ("Harbour Authority Approves Siemens Ferry Terminal", None),
        ("The harbour authority approved a ferry terminal. The terminal is new.", None),
    ],
)
def test_a_written_title_is_offered_only_if_it_passes_the_check(written, offered):
    models, document = FakeModels(), read_text(HARBOUR)
    models.rewriter = ScriptedChat(written)
    title = write_title(document, models)
    assert (title and title.text) == offered
    assert not title or "ferry terminal" in document.text[title.source.start : title.source.end]


def test_only_a_chat_model_writes_a_title():
    assert write_title(read_text(HARBOUR), FakeModels()) is None


def test_a_sample_keeps_to_its_size_and_reaches_the_end():
    kept = spread(range(1000), lambda _: 10, 500, run=5)
    assert (len(kept), kept[:6], kept[-1]) == (50, [0, 1, 2, 3, 4, 100], 904)


def test_a_long_text_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(document_analysis, "MOST_TAGGED_WORDS", 200)
    monkeypatch.setattr(document_analysis, "_OPENING_WORDS", 50)
    monkeypatch.setattr(phrases, "MOST_PLACES", 20)
    models = FakeModels()
    analysis = analyse(read_text(f"{ENGLISH}\n\n" * 100), models)
    [earthquake] = [keyword for keyword in analysis.keywords if keyword.text == "earthquake"]
    assert (earthquake.count, len(earthquake.places), len(analysis.notes)) == (300, 20, 2)
    assert len(models.embedder.embedded) < 12


@pytest.mark.parametrize(
    "text", ["Yes.", "The of and.", "12 34.", "好。", "Dogs bark. " * 30, "(Aside.)", "— said."]
)
def test_a_slight_text_still_has_its_sentence(text):
    document = read_text(text)
    source = analyse(document, FakeModels()).sentence.source
    assert document.text[source.start : source.end] == source.quote != ""


def test_a_text_without_sentences_is_refused():
    document = read_text("Words.")
    with pytest.raises(InputError, match="no sentences"):
        analyse(type(document)("", "en", "", (), ()), FakeModels())


def test_pairs_are_mutual_and_near_enough():
    degrees = {"flood": 0, "deluge": 20, "洪水": 5, "violin": 120, "饺子": 180}

    class Compass:
        def embed(self, texts):
            angles = np.radians([degrees[text] for text in texts])
            return np.column_stack([np.cos(angles), np.sin(angles)])

    pairs = mutual_nearest(["flood", "deluge", "violin"], ["饺子", "洪水"], Compass())
    assert [(pair.english, pair.chinese) for pair in pairs] == [("flood", "洪水")]


def test_the_real_embedder_pairs_translations_and_nothing_else(small_models):
    pairing = pair_collection([read_text(ENGLISH), read_text(CHINESE)], small_models)
    pairs = {pair.english: pair.chinese for pair in pairing.pairs}
    assert pairs == {"earthquake": "地震", "hospital": "医院", "rescue team": "救援队"}
    assert "violin" in pairing.english_alone
    assert "饺子" in pairing.chinese_alone


def test_the_command_gives_places_in_the_text_as_read(capsys, tmp_path):
    call_command("read", SAMPLE, "--json")
    text = json.loads(capsys.readouterr().out)["text"]
    call_command("keywords", SAMPLE, "--json")
    analysis = json.loads(capsys.readouterr().out)
    source = analysis["title"]["source"]
    assert text[source["start"] : source["end"]] == source["quote"]
    for keyword in analysis["keywords"]:
        assert keyword["text"].lower() in {text[start:end].lower() for start, end in keyword["places"]}
    with pytest.raises(CommandError):
        call_command("keywords", tmp_path / "missing.txt")
