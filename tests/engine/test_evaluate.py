import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from summaries.core.request import Options
from summaries.core.summary import SentenceKind, Summary, SummarySentence
from tests.engine.fakes import FakeModels
from tests.engine.texts import HARBOUR, routine
from workers.engine.backends.config import ModelConfig
from workers.evaluation import metrics
from workers.evaluation.results import score_outputs
from workers.evaluation.runner import EvaluationRun
from workers.evaluation.samples import read_samples
from workers.evaluation.variants import Variant, variants_of

OPENING = HARBOUR[: HARBOUR.index(" The terminal")]
ROWS = [
    {"id": "harbour", "documents": [HARBOUR], "references": [OPENING]},
    {"id": 2, "documents": [routine(200)], "references": ["The clerks sorted the boxes."]},
]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def examples(tmp_path):
    return read_samples(write(tmp_path / "set.jsonl", ROWS))


@pytest.fixture
def run(tmp_path):
    return EvaluationRun(Variant("pseudo-title"), Options(words=30), ModelConfig(), tmp_path / "out")


def evaluate(folder, rows, *arguments):
    out = StringIO()
    call_command("evaluate", write(folder / "set.jsonl", rows), "--out", folder, *arguments, stdout=out)
    lines = [line.split("|")[1:-1] for line in out.getvalue().splitlines() if line.startswith("|")]
    headings, _, *body = ([cell.strip() for cell in line] for line in lines)
    return {line[0]: dict(zip(headings, line, strict=True)) for line in body}


def runs_models(run, examples):
    run.outputs(examples, models := FakeModels())
    return bool(models.embedder.embedded)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(*[st.lists(st.sampled_from([*OPENING.split(), "48.5", "it's", "a_b"])).map(" ".join)] * 2)
def test_english_scores_as_the_library_alone_scores_it(text, reference):
    plain = RougeScorer(["rouge1", "rouge2"], use_stemmer=True).score(reference, text)
    assert metrics.rouge(text, [reference])[:2] == pytest.approx([100 * s.fmeasure for s in plain.values()])


def test_every_script_is_scored_and_references_are_averaged():
    assert metrics.tokens_of("新码头 Größe мост हिन्दी") == ["新", "码", "头", "größe", "мост", "हिन्दी"]
    assert metrics.rouge("新的码头", ["新的码头", "旧船"]) == [50, 50, 50]


def test_lsum_ignores_the_order_of_sentences():
    assert metrics.rouge("Boats left early. Rain fell hard.", ["Rain fell hard. Boats left early."])[2] == 100


def test_wording_and_intervals():
    assert metrics.repetition("one two three one two three") == 25
    assert metrics.new_wording("Rain fell. Boats left early.", "Boats left late. Rain fell.") == 100 / 3
    assert metrics.paired_difference([11, 22, 33], [10, 20, 30]) == pytest.approx((2, 2.484), abs=0.001)
    assert metrics.paired_difference([3], [1]) == (2, None)


def test_shares_of_sentences_and_the_extractive_side(examples):
    copied = SummarySentence(OPENING, SentenceKind.COPIED, ())
    written = SummarySentence("A terminal was approved.", SentenceKind.REWRITTEN, ())
    summary = Summary((replace(copied, fell_back=True), written, written, written), extractive=(copied,))
    loop, side = score_outputs("loop", examples, [summary.to_dict(), {"text": "", "error": "No."}])
    assert (loop.rewritten, loop.in_extractive, loop.fell_back, loop.failed) == (75, 25, 25, 1)
    assert side.scores[0] == [100, 0]


def test_a_run_resumes_after_a_torn_line(run, examples):
    whole = run.outputs(examples, FakeModels())
    run.file.path.write_bytes(run.file.path.read_bytes()[:-40])
    assert not runs_models(run, examples[:1])
    assert runs_models(run, examples)
    assert [json.loads(line) for line in run.file.path.read_text().splitlines()] == whole


def test_other_settings_models_and_contents_are_run_again_and_nothing_is_lost(run, examples, tmp_path):
    edited = read_samples(write(tmp_path / "edited.jsonl", [ROWS[0] | {"title": "Ferries"}]))
    assert runs_models(run, examples)
    assert runs_models(replace(run, options=Options(words=31)), examples)
    assert runs_models(replace(run, config=ModelConfig(rewriter="other")), examples)
    assert runs_models(run, edited)
    assert not runs_models(run, examples)
    assert len(run.file.read()) == 2


def test_a_part_varies_only_the_methods_that_use_it():
    names = [variant.name for variant in variants_of(["lead", "pseudo-title"], ["beams"])]
    assert names == ["lead", "pseudo-title", "pseudo-title without beams"]


def test_the_command_measures_and_counts_a_failed_row_as_zero(tmp_path):
    rows = [ROWS[0], ROWS[1] | {"documents": [" "]}]
    lead = evaluate(tmp_path, rows, "--method", "lead", "--words", "16")["lead"]
    assert (lead["ROUGE-1"], lead["Words"], lead["Failed"]) == ("50.0", "16", "1")
    assert int(lead["Peak MiB"].replace(",", "")) > 0
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_baseline_limits_the_rows_and_a_cache_hides_the_costs(tmp_path):
    baseline = write(tmp_path / "theirs.jsonl", [{"id": "harbour", "text": "Unrelated."}])
    arguments = ["--method", "lead", "--words", "16", "--baseline", baseline, "--cache", tmp_path / "cache"]
    lead = evaluate(tmp_path, ROWS, *arguments)["lead"]
    assert (lead["ROUGE-1"], lead["Seconds"], lead["Peak MiB"]) == ("100.0 (+100.0)", "–", "–")


def test_a_file_of_the_users_is_not_overwritten(tmp_path):
    before = write(tmp_path / "lead.jsonl", [{"id": 2, "text": "Mine."}]).read_text()
    with pytest.raises(CommandError, match="not an output of evaluate"):
        evaluate(tmp_path, ROWS, "--method", "lead")
    assert (tmp_path / "lead.jsonl").read_text() == before


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        ({"references": "text"}, [], 'Line 2: "references" must be a list'),
        ({"references": [" "]}, [], "Line 2: a reference has no words"),
        ({"id": None}, [], 'Line 2: "id" must be'),
        ({"id": "harbour"}, [], "Line 2: line 1 has the same"),
        ({}, ["--rows", "0"], "1 or more"),
        ({}, ["--words", "0"], "The length must be"),
        ({}, ["--without", "luck"], "no part 'luck'"),
        ({}, ["--method", "lead", "--without", "check"], "Only pseudo-title"),
    ],
)
def test_bad_input_is_refused_before_any_work(tmp_path, change, arguments, message):
    with pytest.raises(CommandError, match=message):
        evaluate(tmp_path, [ROWS[0], ROWS[1] | change], *arguments)


def test_key_facts_and_superseded_statements_are_counted_where_a_set_has_them(tmp_path):
    labels = {
        "facts": [{"all": ["ferry", "tuesday"]}, {"all": ["seagrass"]}],
        "traps": [{"all": ["approved"], "unless": "withdrawn"}],
    }
    options = ("--method", "lead", "--words", "16", "--cache", tmp_path / "cache")
    line = evaluate(tmp_path, [ROWS[0] | labels], *options)["lead"]
    assert (line["Key facts"], line["Superseded"]) == ("50%", "1")
    assert "Key facts" not in evaluate(tmp_path, ROWS[:1], *options)["lead"]


@pytest.mark.parametrize("facts", ["ferry", [{"all": "ferry"}], [{"all": ["("]}], [{"all": [1]}], 3])
def test_malformed_facts_are_refused(tmp_path, facts):
    with pytest.raises(CommandError, match=r'Line 1: .*"facts"'):
        evaluate(tmp_path, [ROWS[0] | {"facts": facts}])
