from dataclasses import replace
from io import BytesIO

import docx
import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from summaries import selectors
from summaries.core import limits
from summaries.core.document import PageStart
from summaries.models import Document, Status
from summaries.services.indexing import index_job
from tests.site import rows
from tests.site.test_api import client_of, post

pytestmark = pytest.mark.usefixtures("no_broker")

CLAUSES = (
    "The Tenant shall pay the rent on the first day of each month, by transfer to the account named above.",
    "Pets need the written consent of the Landlord, who will answer any such request within a fortnight.",
    "The garden is to be kept tidy, and no tree may be felled or lopped unless it has become dangerous.",
)
OLD = (*CLAUSES, "This lease is governed by the law of England.", "The deposit is refunded.")
NEW = (*CLAUSES, "This lease is governed by the law of Delaware.")


def summarized(user, clauses, title):
    content = rows.document_of(*clauses, pages=[PageStart(0, 3)])
    summary = rows.mark_read(rows.queued(user, content.text, title), content)
    index_job(Document, summary.documents.get().id)
    return summary


def stored(user, clauses, title):
    return summarized(user, clauses, title).documents.get()


@pytest.fixture
def old(user):
    return stored(user, OLD, "Lease 2024")


@pytest.fixture
def new(user, old):
    return rows.update(stored(user, NEW, "Lease 2025"), file_name="lease.pdf")


def test_two_ticked_documents_are_compared_from_the_earlier(client, old, new):
    page = client.post(reverse("changes_of_ticked"), {"document": [new.id, old.id]}, follow=True)
    assert rows.texts(page, "//h2")[0] == "2 changes: 1 removed, 1 changed."
    assert rows.texts(page, "//del | //ins") == ["England", "Delaware"]
    links = rows.html_of(page).xpath("//*[@id='change-1']//a/@href")
    assert links[-1] == reverse("original", args=[new.id]) + "#page=3"
    [places] = rows.html_of(client.get(links[0])).xpath("//*[@id='linked-passage']/@data-places")
    assert old.text[slice(*map(int, places.split("-")))] == OLD[3]
    alone = client.post(reverse("changes_of_ticked"), {"document": [old.id]}, follow=True)
    assert "Tick two documents" in alone.text


def test_the_api_gives_sources_as_a_summary_does(user, old, new):
    answer = post(client_of(user), "changes", {"old": old.id, "new": new.id})
    changed, removed = answer.json()["changes"]
    start = new.text.index(NEW[3])
    source = {"document": 1, "start": start, "end": len(new.text), "page": 3, "last_page": 3, "quote": NEW[3]}
    assert (answer.status_code, changed["kind"], changed["new"]) == (200, "changed", source)
    assert (removed["kind"], removed["old"]["quote"], removed["new"]) == ("removed", OLD[4], None)


def test_a_foreign_document_is_neither_compared_nor_offered(client, user, old):
    other = User.objects.create_user("other")
    theirs = stored(other, NEW, "Theirs")
    assert selectors.earlier_version(other, theirs) is None
    for ids in ([old.id, theirs.id], [theirs.id, old.id]):
        body = dict(zip(("old", "new"), ids, strict=True))
        answers = [post(client_of(user), path, body) for path in ("changes", "changes/export")]
        answers += [client.get(reverse(name, args=ids)) for name in ("changes", "export_changes")]
        answers += [client.post(reverse("changes_of_ticked"), {"document": ids})]
        assert {answer.status_code for answer in answers} == {404}


def test_the_page_waits_for_a_reading_and_the_api_says_so(client, user, old, new):
    address, body = reverse("changes", args=[old.id, new.id]), {"old": old.id, "new": new.id}
    rows.update(new, status=Status.QUEUED)
    assert rows.html_of(client.get(address)).xpath("//*[@id='reading']/@hx-get") == [address]
    answer = post(client_of(user), "changes", body)
    assert answer.status_code == 409 and "has not been read yet" in answer.json()["detail"]
    rows.update(new, status=Status.FAILED, error="The file is empty.")
    assert client.get(address, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert "The file is empty." in client.get(address).text


def test_a_document_past_the_limit_is_refused(client, user, old, new):
    rows.update(new, words=limits.MAX_COMPARED_WORDS + 1)
    assert "at most 250,000 words" in client.get(reverse("changes", args=[old.id, new.id])).text
    assert post(client_of(user), "changes", {"old": old.id, "new": new.id}).status_code == 422


def test_many_changes_come_in_pages(client, user):
    old, new = (stored(user, [f"Seat {n} costs ${fee}." for n in range(130)], "Seats") for fee in (5, 6))
    address = reverse("changes", args=[old.id, new.id])
    assert "122 further changes follow." in client.get(address).text
    assert rows.texts(client.get(address, {"page": 2, "order": "text"}), "//del") == ["5"] * 30


def test_unread_parts_stand_beside_no_changes(client, old):
    rows.update(old, layout=replace(old.content(), notes=("Page 2 was not read.",)).layout())
    page = client.get(reverse("changes", args=[old.id, old.id])).text
    assert "No changes." in page and "New version: Page 2 was not read." in page


def test_the_word_file_holds_the_summary_and_every_change(client, old, new):
    answer = client.get(reverse("export_changes", args=[old.id, new.id]))
    assert "Lease 2025 - what changed.docx" in answer["Content-Disposition"]
    file = docx.Document(BytesIO(answer.content))
    assert "‘the law of England’ became ‘the law of Delaware’." in [
        paragraph.text for paragraph in file.paragraphs
    ]
    _, changed, removed = file.tables[0].rows
    assert [run.text for run in changed.cells[1].paragraphs[0].runs if run.font.strike] == ["England"]
    assert [cell.text for cell in removed.cells] == ["2. Removed", f"{OLD[4]}\nPage 3", ""]


def test_markup_and_control_characters_stay_text(client, user):
    ids = [stored(user, [f"The fee is <b>{fee}</b>\x0b a year."], "<i>Fees</i>").id for fee in (5, 6)]
    page = client.get(reverse("changes", args=ids))
    assert rows.html_of(page).xpath("//main//b | //main//i") == []
    file = docx.Document(BytesIO(client.get(reverse("export_changes", args=ids)).content))
    assert "<b>6</b>" in file.tables[0].cell(1, 2).text


def test_a_near_copy_is_offered_where_an_upload_lands(client, user, old):
    unrelated = stored(user, [" ".join(reversed(clause.split())) for clause in OLD], "Other")
    summary = summarized(user, NEW, "Lease 2025")
    new = summary.documents.get()

    def offered(name, row, **query):
        return rows.html_of(client.get(reverse(name, args=[row.id]), query)).xpath(
            "//*[@id='see-changes']/@href"
        )

    expected = [reverse("changes", args=[old.id, new.id])]
    assert offered("document", new) == offered("result", summary) == expected
    assert offered("progress", summary, needs_source="") == expected
    assert offered("document", old) == offered("document", unrelated) == []
