import pytest

from summaries.core.errors import InputError
from tests.reading.views import blocks, sentences
from workers.readers import read_file

REPORT = """\
---
title: "Harbour report"
draft: true
---
# Costs

The [quay](https://example.org) cost **$320**[^a] for
10<sup>2</sup> m<sup>2</sup>. ![badge](b.png)<!-- hidden -->It is ~~not~~ `a<b`.

- [x] Dredge
  - Survey

| Year | Cost |
|---|---|
| 2020 | 4 |

```
if x:
    go()
```

<script>alert(1)</script>

[^a]: Before tax.
"""


def read(tmp_path, text):
    (tmp_path / "a.md").write_text(text, "utf-8")
    return read_file(tmp_path / "a.md", "a.md")


def test_structure(tmp_path):
    document = read(tmp_path, REPORT)
    assert document.title == "Harbour report"
    assert document.notes[:2] == ("Struck-out text was left out.", "Any text inside pictures was not read.")
    assert blocks(document) == [
        ("heading", "Costs"),
        ("paragraph", "The quay cost $320 for 10^2 m². It is a<b."),
        ("list_item", "☒ Dredge"),
        ("list_item", "Survey"),
        ("header", "Year | Cost"),
        ("row", "Year: 2020; Cost: 4"),
        ("code", "if x:\n    go()"),
        ("footnote", "Before tax."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "---\nIt opened.\n\n---\nIt closed.",
        "<div>It opened.<br><br>It closed.</div>",
        "It opened.\n\n</body></html>\n\nIt closed.",
    ],
)
def test_odd_markup_loses_no_prose(tmp_path, text):
    assert sentences(read(tmp_path, text)) == ["It opened.", "It closed."]


def test_a_note_that_nothing_cites_is_kept(tmp_path):
    assert blocks(read(tmp_path, "It opened.\n\n[^2]: In May."))[1] == ("footnote", "In May.")


@pytest.mark.parametrize(
    "tag", ["<title>", "<script>", "<textarea>", "<s>", "<svg>", "<name>", "<plaintext>"]
)
def test_a_tag_named_in_prose_stays_text(tmp_path, tag):
    expected = [f"Set the {tag} first.", "Then save."]
    assert sentences(read(tmp_path, "\n\n".join(expected))) == expected


@pytest.mark.parametrize("nesting", ["<div>" * 3000, "> " * 300])
def test_nesting_too_deep_is_refused(tmp_path, nesting):
    with pytest.raises(InputError, match="too deeply"):
        read(tmp_path, f"It opened.\n\n{nesting}It closed.")
