"""Doubtful sentences, their review, who said what in a version, and what an export says that it is."""

from dataclasses import replace

import pytest
from django.urls import reverse

from summaries.core import summary as core
from summaries.models import Version
from summaries.services.summaries import request_answer
from tests.site import rows, threads
from tests.site.comparisons import address
from tests.site.test_exports import export, shown
from tests.site.test_versions import choice, save
from tests.site.threads import BAND, COST, DOUBTED, HALL, PAY, SURE, THREAD
from workers.readers import read_text

pytestmark = pytest.mark.usefixtures("no_broker")


def exported(client, ending="txt"):
    version = Version.objects.latest("created_at")
    return shown(client.get(reverse("export_version", args=[version.id]), {"format": ending}), ending)


def from_source(text):
    return choice(f"0:{THREAD.text.index(text)}", text)


def test_a_doubt_is_marked_in_the_text_with_its_words_and_reason(client, user):
    page = client.get(address(threads.written(user)))
    assert "".join(rows.texts(page, "//span[contains(@class, 'doubted')]")) == "a night"
    assert rows.texts(page, "//*[@class='prose']/span[@class='doubt']") == [f"Unconfirmed. {DOUBTED.doubt}"]


def test_the_mark_leads_to_its_measured_error_rate(client, user):
    [link] = rows.html_of(client.get(address(threads.written(user)))).xpath("//a[.='Checks passed']/@href")
    assert "How often the mark is wrong" in rows.texts(client.get(link), "//h2")


def test_a_review_begins_with_the_doubtful_and_shows_each_source_in_its_setting(client, user):
    page = client.get(reverse("edit", args=[threads.written(user).id]), {"review": 1})
    assert rows.texts(page, "//*[@class='written']") == [DOUBTED.text, SURE.text]
    assert rows.texts(page, "//blockquote/p")[:2] == ["Bob Roy", f"{BAND} {COST}"]
    assert rows.texts(page, "//blockquote//mark") == [COST, HALL]


def test_a_version_is_reviewed_only_if_every_written_sentence_was(client, user):
    summary = threads.written(user)
    kept = [choice("0", SURE.text, reviewed=True), choice("1", DOUBTED.text), choice("2", BAND)]
    assert "has not been reviewed" in save(client, summary, kept, review=1).json()["error"]
    kept[1]["reviewed"] = True
    assert save(client, summary, kept, review=1).status_code == 201
    version = Version.objects.get()
    page = client.get(address(summary, f"v.{version.id}"))
    assert f"Reviewed by {user.username} on" in rows.html_of(page).text_content()
    assert not rows.texts(page, "//*[@class='doubt']")
    text = exported(client)
    assert f"written by a model, reviewed by {user.username} on" in text
    assert "Unconfirmed" not in text


def test_an_edit_of_a_reviewed_version_is_not_reviewed(client, user):
    summary = threads.written(user)
    save(client, summary, [choice("0", SURE.text, reviewed=True)], review=1)
    save(client, summary, [choice("0", "Ann Lee sold the hall.")], version=Version.objects.get().id)
    assert "edited by a person, not reviewed" in exported(client)


@pytest.mark.parametrize("ending", ["txt", "md", "docx"])
def test_an_export_says_what_it_is_and_keeps_a_doubt_marked(client, user, ending):
    summary = threads.written(user)
    text, day = shown(export(client, summary, ending), ending), summary.created_at
    name = summary.documents.get().file_name
    assert (
        f"Summary of {name} · style: plain · {day.day} {day:%B %Y} · written by a model, not reviewed" in text
    )
    assert "[Unconfirmed] The band" in text


def test_an_answer_s_export_names_its_files_and_the_question_before(client, user):
    documents = list(threads.written(user).documents.all())
    result = core.Summary((SURE,), method="ask", extractive=(rows.copied(THREAD, PAY),))
    first = request_answer(user, documents, "Who books the hall?")
    answer = request_answer(user, documents, "And who pays?", None, first)
    rows.update(answer, status="succeeded", result=result.to_dict())
    name = documents[0].file_name
    assert (
        f"Answer from {name} · follows the question “Who books the hall?”"
        in export(client, answer, "txt").text
    )
    title, about = export(client, answer, "txt", side="extractive").text.splitlines()[:2]
    assert title == "Nearest passages: And who pays?"
    assert about.startswith("Not an answer")


def test_a_moved_sentence_keeps_its_sender(client, user):
    kept = [choice("0", BAND, paragraph=True), choice("2", PAY), from_source(COST)]
    assert save(client, threads.in_points(user), kept).status_code == 201
    text = exported(client)
    assert f"- Bob Roy: {BAND} [1]\n- Ann Lee: {PAY} [2]" in text
    assert f"- Bob Roy: {COST} [3]" in text
    assert [one.sender for one in Version.objects.get().content()] == ["Bob Roy", "Ann Lee", "Bob Roy"]


def test_a_written_sentence_is_not_printed_under_another_s_name(client, user):
    summary = threads.in_points(user)
    result = summary.content()
    rows.update(summary, result=replace(result, sentences=(*result.sentences, SURE)).to_dict())
    save(client, summary, [choice("0", BAND, paragraph=True), choice("3", SURE.text, heading="Open")])
    assert f"- Bob Roy: {BAND} [1]\n- {SURE.text} [2]" in exported(client)


def test_a_sender_s_heading_goes_with_the_words(client, user):
    summary = threads.in_turns(user)
    editor = client.get(reverse("edit", args=[summary.id]))
    assert rows.texts(editor, "//*[@id='rows']/li/p/*[@class='sender']") == ["From Ann Lee"] * 2
    assert not rows.texts(editor, "//*[@class='under']")
    kept = [
        choice("0", HALL),
        from_source(BAND) | {"heading": "Ann Lee"},
        choice("1", PAY, heading="Bob Roy"),
    ]
    save(client, summary, kept)
    assert [one.aspect for one in Version.objects.get().content()] == ["Ann Lee", "Bob Roy", "Ann Lee"]


def test_speech_does_not_run_on_from_another_s_turn(client, user):
    turns = ["Ann: We need a hall.", "Bob: I disagree. I will resign.", *["Ann: No.", "Bob: Yes."] * 2]
    content = read_text("\n\n".join(turns))
    quotes = ("Ann: We need a hall.", "Bob: I disagree.", "I will resign.")
    summary = rows.finished(user, content, core.Summary(tuple(rows.copied(content, one) for one in quotes)))
    save(client, summary, [choice("0", quotes[0]), choice("2", quotes[2])])
    assert "Ann: We need a hall. [1]\n\nBob: I will resign. [2]" in exported(client)


def test_a_reworded_sentence_is_not_called_the_source_s_own(client, user):
    save(client, threads.written(user), [choice("0", "Ann booked it."), choice("2", BAND)], review=1)
    assert "written by a model, edited by a person, reviewed by" in exported(client)


def test_a_doubt_stays_marked_in_the_history(client, user):
    rows.finished(user, THREAD, core.Summary((DOUBTED,)))
    assert "[Unconfirmed] The band" in client.get(reverse("history")).text
