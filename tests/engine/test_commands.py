"""No test here is allowed a database, which shows that the commands need none."""

import json

import pytest
from django.core.management import CommandError, call_command

from tests.engine.texts import HARBOUR


@pytest.fixture
def run(capsys):
    def run(*arguments):
        call_command(*map(str, arguments))
        return capsys.readouterr().out

    return run


def test_files_become_one_summary_whose_sources_name_their_document(run, tmp_path):
    first, second = tmp_path / "a.txt", tmp_path / "b.md"
    first.write_text("The library closes on Friday.")
    second.write_text(HARBOUR)
    summary = json.loads(run("summarize", first, second, "--method", "lead", "--words", 21, "--json"))
    assert summary["text"] == f"The library closes on Friday. {HARBOUR[:98]}"
    assert summary["sentences"][1]["kind"] == "copied"
    assert summary["sentences"][1]["sources"] == [
        {"document": 1, "start": 0, "end": 98, "page": None, "last_page": None, "quote": HARBOUR[:98]}
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_of_a_batch_does_not_stop_the_rest(run, tmp_path, encoding):
    lines = [
        '{"id": 1, "documents": [" "]}',
        "{broken",
        "",
        '{"id": "x", "documents": "not a list"}',
        '{"id": "ok", "documents": ["The café closes on Friday."], "title": null}',
    ]
    (batch := tmp_path / "in.jsonl").write_text("\r\n".join(lines), encoding=encoding)
    rows = [json.loads(line) for line in run("summarize", "--batch", batch, "--method", "lead").splitlines()]
    assert [row["id"] for row in rows] == [1, None, "x", "ok"]
    assert [row["error"][:6] for row in rows[:3]] == ["Line 1", "Line 2", "Line 4"]
    assert rows[3]["text"] == "The café closes on Friday."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either files or --batch"),
        (["gone.txt"], "gone.txt"),
        (["--batch", "gone.jsonl"], "gone.jsonl"),
        (["a.txt", "--words", 0], "length must be between"),
        (["a.txt", "--method", "magic"], "no method 'magic'"),
    ],
)
def test_a_refusal_names_its_cause(run, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("summarize", *arguments)


def test_methods_lists_the_default_first(run):
    first = json.loads(run("methods", "--json"))[0]
    assert (first["name"], first["kind"], first["available"]) == ("pseudo-title", "abstractive", True)
