"""Reading jobs run in this process, since the worker is not the point."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from playwright.sync_api import expect

from tests.browser.session import session_cookie
from tests.site import rows

REPORT = (
    "# Report\n\n## Findings\n\nThe river rose.\n\n### Detail\n\nIt rained.\n\n## Costs\n\nWalls cost more."
)
DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".dropzone").dispatchEvent(event);
}"""


@pytest.fixture
def site(live_server, client, django_user_model, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("summaries.jobs.broker.send", lambda job: None)
    settings.MEDIA_ROOT = tmp_path
    client.force_login(django_user_model.objects.create_user("reader"))
    return session_cookie(client, live_server.url)


def drop(page, site, files):
    page.context.add_cookies([site])
    page.goto(site["url"])
    page.evaluate(DROP, files)
    page.locator("#options > summary").click()


def read_waiting():
    with ThreadPoolExecutor(1) as pool:  # away from Playwright's event loop
        pool.submit(rows.read_waiting).result()
        pool.submit(connections.close_all)


def test_dropped_files_each_have_a_live_status(site, page):
    drop(page, site, [["a.md", REPORT], ["empty.txt", ""], ["again.md", REPORT]])
    page.route(f"{site['url']}/", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Check the text first").click()
    page.get_by_role("button", name="Send these again").wait_for()
    expect(page.locator("#unsent .status")).to_have_text(["Not sent"])
    page.get_by_role("button", name="Send these again").click()
    page.wait_for_url("**/uploads/*/")
    expect(page.locator(".status")).to_have_text(["Refused", "Waiting", "Waiting"])
    read_waiting()
    expect(page.locator(".status")).to_have_text(["Refused", "Read", "Read"])
    expect(page.locator("#batch ol > li").last).to_contain_text("uploaded this file before")


def test_unticking_a_heading_leaves_out_all_beneath_it(site, page):
    drop(page, site, [["a.md", REPORT]])
    page.get_by_role("button", name="Check the text first").click()
    page.wait_for_url("**/documents/*/")
    read_waiting()
    expect(page.locator("[data-tick='all']")).to_be_visible()  # once its script has run
    page.get_by_label("Findings").uncheck()
    expect(page.get_by_label("Detail")).not_to_be_checked()
    expect(page.locator("#ticked-words")).to_have_text("3 words ticked")
    page.get_by_role("button", name="Summarize").click()
    expect(page.locator(".left-out li")).to_have_text(["Findings", "Detail"])
