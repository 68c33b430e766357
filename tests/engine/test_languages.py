import os
import subprocess
import sys

import pytest

from summaries.core.request import Options
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, HARBOUR_ZH, assert_sound
from workers.engine.backends.models import Models
from workers.engine.pipeline import summarize
from workers.engine.preparing.corpus import Corpus
from workers.engine.text.tagging import Tag, tagged, words_of
from workers.readers import read_text

MEETING = (
    "嗯，然后我们其实讨论了新的渡轮码头，大家都提了很多意见。那么港务局批准了渡轮码头的方案，我觉得天气也很好。"
    "其实渔民反对渡轮码头的工程，我们不会关闭东侧泊位。然后政府承诺支付补偿，旅客其实也支持改建。"
)
GERMAN = (
    "Die Behörde hat am Dienstag einen neuen Hafen genehmigt. Die Fischer lehnen den Plan ab, weil der Kai "
    "lange gesperrt wird. Die Zahl der Reisenden hat sich seit Jahren verdoppelt."
)


def run(texts, words, models):
    documents = [read_text(text) for text in texts]
    summary = summarize(documents, "pseudo-title", Options(words), models)
    assert_sound(summary, documents, words)
    return summary


def test_words_have_places_terms_and_tags():
    text = "港务局批准了2个 new terminals。"
    words = words_of(text, "zh")
    assert all(text[word.start : word.end] == word.text for word in words)
    assert [word.term for word in words if not word.is_stop] == ["港务局", "批准", "2", "new", "termin"]
    assert [word.tag for word in tagged("渔民批准", "zh")] == [Tag.NOUN, Tag.VERB]
    tags = [Tag.NAME, Tag.VERB, Tag.NUMBER, Tag.ADJECTIVE, Tag.NOUN, Tag.PREPOSITION, Tag.OTHER]
    assert [word.tag for word in tagged("Paris approved two new terminals for us", "en")] == tags
    assert [word.text for word in words_of("Der Hafen und die Fischer", "de") if not word.is_stop] == [
        "Hafen",
        "Fischer",
    ]


def test_segmenting_is_quiet_and_leaves_no_file(tmp_path):
    code = "from workers.engine.text.chinese import segment; assert len(list(segment('渡轮码头'))) == 2"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"TMPDIR": str(tmp_path)}, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr, list(tmp_path.iterdir())) == (0, b"", b"", [])


def test_chinese_goes_round_the_loop_with_no_generator():
    models = FakeModels()
    summary = run([MEETING], 40, models)
    compressed = [sentence for sentence in summary.sentences if sentence.compressed]
    assert compressed
    assert all(one.kind == "rewritten" and one.checks_passed is None for one in compressed)
    assert {one.text for one in compressed} <= {one.text for r in summary.rounds for one in r.candidates}
    assert any("compression" in note for note in summary.notes)
    assert summary.models == {"embedder": models.multilingual_embedder.name}


def test_each_language_of_a_mixed_input_goes_to_its_own_stage():
    for texts in ([HARBOUR, MEETING], [f"{HARBOUR}\n\n{MEETING}"]):
        models = FakeModels()
        summary = run(texts, 90, models)
        assert models.rewriter.calls
        assert all(window.isascii() for windows, _ in models.rewriter.calls for window in windows)
        assert {one.text.isascii() for one in summary.rounds[0].candidates} == {True, False}


def test_a_sentence_in_the_other_script_has_its_own_language():
    corpus = Corpus([read_text(f"{HARBOUR_ZH}\n\nThe works will close the eastern quay.")])
    assert [sentence.language for sentence in corpus.sentences] == ["zh"] * 6 + ["en"]


def test_another_language_is_extracted():
    summary = run([GERMAN], 15, FakeModels())
    assert {sentence.kind for sentence in summary.sentences} == {"copied"}
    assert "No writer is set for this language" in summary.notes[-1]


def test_the_multilingual_embedder_loads_on_first_use_and_aligns_languages(small_models):
    models = Models(small_models.config)
    models.fetch()
    assert "multilingual_embedder" not in vars(models)
    boat, ship, tax = models.multilingual_embedder.embed(["A boat sank.", "一艘船沉没了。", "税收增加了。"])
    assert boat @ ship > boat @ tax + 0.3


@pytest.mark.parametrize("words", [20, 35, 50])
def test_a_compressed_item_never_stands_without_the_line_that_forbids_it(words):
    text = "为保障森林安全，市政府发布了禁火通告，自三月起施行。\n\n林区内严禁下列行为：\n\n"
    text += "- 游客在林区野炊烧烤，在林区燃放烟花爆竹。\n- 村民在林区焚烧秸秆，在林区烧荒开垦。\n"
    text += "- 施工单位在林区使用明火作业，在林区堆放易燃物品。\n\n护林员每天巡山两次，发现火情立即上报。"
    summary = summarize([read_text(text)], "pseudo-title", Options(words), FakeModels())
    assert "严禁" in summary.text or "在林区" not in summary.text
