import numpy as np
import pytest

from summaries.core.request import Options
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, routine
from workers.engine.extracting.scoring.mlp import MLP
from workers.engine.extracting.selection.assembly import Assembler
from workers.engine.extracting.selection.extraction import source_passages
from workers.engine.pipeline import summarize
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.readability import dangles, readability
from workers.engine.text.tidy import tidy, without_connective
from workers.readers import read_text
from workers.training.data import TrainingData
from workers.training.salience.mlp import LabelledFeatures, fit_mlp, share_loss


def chosen(text, expected, budget):
    corpus = Corpus([read_text(text)])
    best = Assembler(source_passages(corpus, corpus.sentences), expected, budget).best()
    return sorted(sentence.text for passage in best for sentence in passage.sentences)


def test_assembly_covers_new_terms_rather_than_repeating_the_best_one():
    text = "Heavy rain fell on the old town. Rain was forecast for all next week. A dam broke in the hills."
    picked = chosen(text, {"rain": 0.9, "town": 0.3, "dam": 0.6}, 13)
    assert picked == ["A dam broke in the hills.", "Heavy rain fell on the old town."]


def test_a_sentence_that_dangles_brings_the_one_before_it():
    text = "The mayor spoke at noon on Monday. She promised a bridge over the river. Rain fell on the town."
    picked = chosen(text, {"bridg": 2, "river": 2, "rain": 0.2}, 14)
    assert picked == ["She promised a bridge over the river.", "The mayor spoke at noon on Monday."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He resigned.", True),
        ("These are rare.", True),
        ("Costs will fall, she said.", True),
        ("This report covers May.", False),
        ("It is clear that costs fell.", False),
        ("Hens lay eggs.", False),
    ],
)
def test_dangling(text, expected):
    assert dangles(text) is expected


@pytest.mark.parametrize(
    ("text", "speaker", "tidied"),
    [
        ("OSLO (AP) -- Rain fell.", "", "Rain fell."),
        ("Tagging helps (Brill, 1994; Blei et al., 2003).", "", "Tagging helps."),
        ("Sales peaked (March 2020) and fell (not for long).", "", None),
        ("As shown in (Brill, 1994), it helps.", "", None),
        ("So um we we need uh five five sentences .", "Chair", "Chair: We need five five sentences."),
        ("Chair: No , not {vocalsound} today .", "Chair", "Chair: No, not today."),
    ],
)
def test_tidying_drops_only_what_carries_no_meaning(text, speaker, tidied):
    assert tidy(text, speaker) == (tidied or text)


def test_an_opening_connective_goes_only_when_the_sentence_survives_it():
    assert without_connective("However, costs rose.") == "Costs rose."
    assert without_connective("But for the rain, we had won.") == "But for the rain, we had won."


@pytest.mark.parametrize("method", ["extract", "pseudo-title"])
def test_a_focus_steers_the_summary_or_is_reported_as_absent(method, small_models):
    def run(focus):
        return summarize([read_text(HARBOUR)], method, Options(20, focus=focus), small_models)

    steered, absent = run("Will it harm marine plants?"), run("vaccination of children")
    assert "seagrass" in steered.text
    assert not steered.notes
    assert "seagrass" not in absent.text
    assert "Nothing on “vaccination of children”" in absent.notes[0]


def test_a_method_that_cannot_follow_a_focus_says_so():
    summary = summarize([read_text(HARBOUR)], "lead", Options(20, focus="cost"), FakeModels())
    assert "cannot follow a focus" in summary.notes[0]


@pytest.mark.parametrize("lead_in", ["In conclusion, the", "Decision\n\nThe"])
def test_a_signposted_sentence_is_kept_though_the_text_is_about_other_things(lead_in):
    text = f"{HARBOUR}\n\n{routine(1500)}\n\n{lead_in} board will close the northern depot and cut 140 jobs."
    assert "140 jobs" in summarize([read_text(text)], "extract", Options(40), FakeModels()).text


def test_fitting_finds_a_planted_signal_and_the_network_survives_saving(tmp_path):
    random = np.random.default_rng(0)

    def example():
        features = {"a.signal": random.random(12), "b.noise": random.random(12)}
        return LabelledFeatures(features, np.eye(12)[features["a.signal"].argmax()])

    examples = [example() for _ in range(80)]
    network = fit_mlp("planted", examples[8:], examples[:8], share_loss, TrainingData([], []))
    network.save(tmp_path / "network.json")
    loaded = MLP.load(tmp_path / "network.json")
    unseen = [example() for _ in range(40)]
    assert np.mean([loaded(e.features).argmax() == e.target.argmax() for e in unseen]) > 0.8
    assert np.mean([loaded(e.features, muted=["a"]).argmax() == e.target.argmax() for e in unseen]) < 0.4


@pytest.mark.parametrize(
    "flawed",
    [
        '"The harbour board approved the ferry terminal."',
        "The harbour board approved these ferry terminals.",
        "Chair: The harbour board approved I mean the f ferry terminal.",
        "Chair: That was approved by the harbour board on Monday.",
        "I think that most of us would like it.",
    ],
)
def test_what_reads_badly_alone_is_marked_down(flawed):
    assert readability(flawed) < readability("Chair: The harbour board approved the ferry terminal.") == 1
