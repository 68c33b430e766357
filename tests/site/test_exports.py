import csv
import io
import json
import random
import shutil
import subprocess
from dataclasses import asdict, replace
from importlib import import_module
from types import SimpleNamespace
from urllib.parse import unquote

import docx
import lxml.etree
import lxml.html
import pytest
from django.urls import reverse
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from summaries.core import summary as core
from summaries.core.document import PageStart
from summaries.exports.cited import one_line
from summaries.exports.plain import escape_markdown
from summaries.models import Version
from tests.site import rows
from workers.engine.preparing import bundle
from workers.readers import docx as docx_reader
from workers.readers.pdf import notes as pdf_notes

pytestmark = pytest.mark.usefixtures("no_broker")

RIVER, BRIDGE, CHINESE = "The river rose overnight.", "The bridge stayed open.", "河水一夜之间上涨了。"
CONTENT = rows.document_of(RIVER, BRIDGE, CHINESE, pages=(PageStart(0, 1), PageStart(27, 7)))
REWRITE = replace(
    rows.rewritten(CONTENT, "The bridge held as water rose.", RIVER, BRIDGE), checks_passed=True
)
RESULT = core.Summary(
    (rows.copied(CONTENT, RIVER), REWRITE),
    notes=("Pages 2-6 had no readable text.",),
    extractive=(rows.copied(CONTENT, CHINESE),),
)


@pytest.fixture
def summary(user):
    return rows.finished(user, CONTENT, RESULT, title="Flood report")


def export(client, summary, ending, **query):
    return client.get(reverse("export", args=[summary.id]), {"format": ending, **query})


def shown(response, ending):
    if ending == "docx":
        return "\n".join(p.text for p in docx.Document(io.BytesIO(response.content)).paragraphs)
    return rendered(response.text).text_content() if ending == "md" else response.text


def rendered(markdown):
    return lxml.html.fromstring(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))


def csv_rows(client, *summaries):
    response = client.post(reverse("export_csv"), {"summary": [summary.id for summary in summaries]})
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("ending", ["txt", "md", "docx"])
def test_an_export_has_its_text_and_notes_and_the_checks_only_in_an_appendix(client, summary, ending):
    text = shown(export(client, summary, ending), ending)
    first, second = {"txt": (" [1]", " [2]"), "md": ("[^1]", "[^2]"), "docx": ("", "")}[ending]
    assert f"{RIVER}{first} The bridge held as water rose.{second}" in text
    assert "Pages 2-6 had no readable text." in text
    longer = shown(export(client, summary, ending, appendix="true"), ending)
    for fact in (
        "Written summary",
        f"{summary.created_at:%Y-%m-%d}",
        "Sentence 2: rewritten, checks passed.",
    ):
        assert (fact in text, fact in longer) == (False, True)
    extractive = shown(export(client, summary, ending, side="extractive"), ending)
    assert (CHINESE in extractive, RIVER in extractive) == (True, False)


def test_word_has_real_footnotes_that_libreoffice_reads(client, summary, tmp_path):
    if not (office := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")
    (tmp_path / "out.docx").write_bytes(export(client, summary, "docx").content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        [office, profile, "--headless", "--convert-to", "fodt", "out.docx"], cwd=tmp_path, check=True
    )
    notes = lxml.etree.parse(tmp_path / "out.fodt").xpath("//*[local-name()='note-body']")
    assert [" ".join("".join(note.itertext()).split()) for note in notes] == [
        f"Flood report (Pasted text.txt), page 1: “{RIVER}”",
        f"Pasted text.txt, page 1: “{RIVER}” Pasted text.txt, page 7: “{BRIDGE}”",
    ]


def test_markdown_has_footnotes_headings_and_points(client, user):
    point = replace(REWRITE, aspect="Cost", starts_paragraph=True, checks_passed=False)
    result = core.Summary((point,), headings=("Cost", "Dates"), not_found=("Dates",), is_list=True)
    markdown = export(client, rows.finished(user, CONTENT, result), "md").text
    page = lxml.html.fromstring(MarkdownIt().use(footnote_plugin).render(markdown))
    assert [one.text for one in page.xpath("//h2 | //ul/li | //h2/following-sibling::p")] == [
        "Cost",
        f"[Unconfirmed] {REWRITE.text}",
        "Dates",
        "Not found.",
    ]
    assert page.xpath("string(//li[@id='fn1'])").strip().startswith("This sentence failed the check")


def test_a_quotation_that_crosses_a_page_cites_both(client, user):
    content = rows.document_of(RIVER, pages=(PageStart(0, 3), PageStart(10, 4)))
    summary = rows.finished(user, content)
    assert ", pages 3–4: " in export(client, summary, "txt").text
    [source] = export(client, summary, "json").json()["sentences"][0]["sources"]
    assert (source["page"], source["last_page"], source["place"]) == (3, 4, "pages 3–4")
    del summary.result["sentences"][0]["sources"][0]["last_page"]
    import_module("summaries.migrations.0007_last_pages").add_to_sources(summary.result, [[0, 3, 10, 4]])
    assert summary.content().sentences[0].sources[0].last_page == 4


def test_json_names_documents_and_places(client, summary):
    data = json.loads(export(client, summary, "json").content)
    source = data["sentences"][1]["sources"][1]
    assert source == {
        "document": 0,
        "start": 27,
        "end": 50,
        "page": 7,
        "last_page": 7,
        "quote": BRIDGE,
        "place": "page 7",
    }
    assert data["documents"][0]["sha256"] == summary.documents.get().sha256
    assert data["text"] == RESULT.text


def test_a_version_says_what_was_edited(client, outsider, summary):
    edited = replace(REWRITE, text="My words.", kind=core.SentenceKind.EDITED, checks_passed=None)
    version = Version.objects.create(
        summary=summary, author=summary.owner, name="For the board", sentences=[asdict(edited)]
    )
    path = reverse("export_version", args=[version.id])
    text = client.get(path, {"format": "txt", "appendix": "true"}).text
    assert "My words. [1]\n\nSources\n[1] Edited by hand" in text
    assert "Version: For the board" in text
    assert outsider.get(path).status_code == 404


def test_any_text_stays_text_in_markdown():
    chance = random.Random(5)
    pieces = [*"\\`*_[]()<>#|~!-+=:.&; 1a\n", "&amp;", "<b>", "1. ", "![a](b)", "---", "    "]
    for _ in range(500):
        if line := one_line("".join(chance.choices(pieces, k=chance.randint(1, 8)))):
            page = rendered(escape_markdown(line))
            assert (page.tag, len(page), page.text) == ("p", 0, line)


@pytest.mark.parametrize("ending", ["txt", "md", "docx"])
def test_a_hostile_title_reaches_neither_markup_nor_headers(client, user, ending):
    title = '../"a\r\nSet-Cookie: b\x01\x0b\uffff\u202e<img src=x> ' + "报" * 250
    response = export(client, rows.finished(user, title=title), ending)
    assert '../"a Set-Cookie: b <img src=x> 报' in shown(response, ending)
    name = unquote(response["Content-Disposition"].removeprefix("attachment; filename*=utf-8''"))
    assert name == f"a Set-Cookie b img src=x {'报' * 24} - summary.{ending}"


def test_refusals_name_their_cause(client, user, summary):
    assert "Choose from: md" in export(client, summary, "pdf").text
    assert export(client, summary, "md", side="left").status_code == 400
    assert export(client, rows.queued(user), "md").status_code == 409
    assert export(client, rows.finished(user), "md", side="extractive").status_code == 409


def test_csv_has_a_row_for_each_summary(client, user, summary):
    done, waiting = csv_rows(client, summary, rows.queued(user, title="报告"))
    assert done["text"] == RESULT.text
    assert f"[2] Pasted text.txt, page 7: “{BRIDGE}”" in done["sources"]
    assert (waiting["title"], waiting["status"], waiting["text"]) == ("报告", "queued", "")


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@A1", "'@A1"),
        ("\x01-2", "'-2"),
        ("＝1", "'＝1"),
        ("a;+1", "a;'+1"),
        ("a-b", "a-b"),
    ],
)
def test_csv_holds_no_formula(client, user, title, cell):
    assert csv_rows(client, rows.finished(user, title=title))[0]["title"] == cell


def test_csv_continues_what_a_cell_cannot_hold(client, user):
    text = "long" * 10_000
    found = csv_rows(client, rows.finished(user, rows.document_of(text), title="Long"))
    assert "".join(row["text"] for row in found) == text
    assert max(len(cell) for row in found for cell in row.values()) < 32_767
    assert len({row["id"] for row in found}) == 1


def test_csv_refuses_foreign_and_bad_ids(client, outsider, summary, django_user_model):
    own = rows.finished(django_user_model.objects.get(username="outsider"))
    path = reverse("export_csv")
    assert outsider.post(path, {"summary": [own.id, summary.id]}).status_code == 404
    assert client.post(path, {"summary": "x"}).status_code == 404
    assert client.post(path).url == reverse("history")


def test_an_export_says_what_was_left_out_and_leaves_the_remedy_to_the_page(client, user):
    unread = SimpleNamespace(has_xfa=True, awaiting_tesseract=[2, 3, 5], missing_packs={4: "chi_sim"})
    notes = (
        bundle._LEFT_OUT.format(main="Boeing", others="“Pilatus” (page 15)"),
        docx_reader._SKIPPED_ELEMENTS["altChunk"],
        *pdf_notes._remedies(unread),
    )
    summary = rows.finished(user, CONTENT, replace(RESULT, notes=notes))
    assert export(client, summary, "txt").text.split("Notes\n")[1].splitlines() == [
        "The file holds more than one document, and only “Boeing” is summarized. "
        "Left out: “Pilatus” (page 15).",
        "An embedded document was not read.",
        "The answers of this XFA form cannot be read.",
        "Scanned pages 2-3, 5 could not be read.",
        "Page 4 could not be read.",
    ]
    assert (
        "untick"
        in rows.texts(client.get(reverse("result", args=[summary.id])), "//*[@class='notice notes']")[0]
    )


def test_word_s_notes_and_appendix_are_not_inside_the_last_heading(client, user):
    summary = rows.finished(user, CONTENT, replace(RESULT, sentences=(replace(REWRITE, aspect="Cost"),)))
    word = docx.Document(io.BytesIO(export(client, summary, "docx", appendix="true").content))
    assert [one.text for one in word.paragraphs if one.style.name == "Heading 1"] == [
        "Cost",
        "Notes",
        "Appendix",
    ]


def test_the_page_the_editor_and_the_appendix_call_the_same_sentences_shortened(client, user):
    sentences = (
        rows.rewritten(CONTENT, "The river rose.", RIVER),
        replace(rows.rewritten(CONTENT, "河水上涨了。", CHINESE), compressed=True),
        replace(rows.copied(CONTENT, "The bridge stayed"), shortened=True),
        REWRITE,
    )
    summary, labels = rows.finished(user, CONTENT, core.Summary(sentences)), [*["Shortened"] * 3, "Rewritten"]
    page, editor = (client.get(reverse(route, args=[summary.id])) for route in ("result", "edit"))
    assert rows.texts(page, "//*[@class='labels']/span[1]") == labels
    assert rows.texts(editor, "//*[@id='rows']/li/p/*[@class='as-given']/span[1]") == labels
    appendix = export(client, summary, "txt", appendix="true").text
    assert all(f"Sentence {number}: {label.lower()}" in appendix for number, label in enumerate(labels, 1))
