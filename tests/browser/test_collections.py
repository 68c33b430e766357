import pytest
from playwright.sync_api import expect

from tests.browser.test_journey import WORKER_MILLISECONDS
from tests.live_site import LiveSite

REPORTS = {
    "wire": "The flood in Marlow left 12 dead on Monday. Soldiers rescued stranded families by boat.",
    "paper": "The flood in Marlow left 15 dead on Monday. Soldiers in boats rescued the stranded families.",
    "update": "Doctors confirmed an outbreak of cholera in the shelters.",
}


@pytest.fixture
def running_site(tmp_path):
    with LiveSite(tmp_path, writes=False) as site:
        yield site


def test_from_files_to_a_digest_and_the_next_one(page, running_site):
    def add(*names):
        files = [{"name": f"{n}.txt", "mimeType": "text/plain", "buffer": REPORTS[n].encode()} for n in names]
        page.get_by_label("Add files").set_input_files(files)
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_text(f"Added {len(names)} new")).to_be_visible()

    def digest():
        page.get_by_role("spinbutton", name="Length").fill("28")
        page.locator("[name=method][value=extract]").dispatch_event("click")
        page.get_by_role("button", name="Make the digest").click()
        expect(page.locator("#summaries[data-status=succeeded]")).to_be_visible(timeout=WORKER_MILLISECONDS)

    page.goto(running_site.setup_url)
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password", exact=True).fill("river meadow wall")
    page.get_by_label("Password again").fill("river meadow wall")
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("link", name="Collections").click()
    page.get_by_label("New collection").fill("Marlow")
    page.get_by_role("button", name="Create").click()
    add("wire", "paper")
    digest()
    expect(page.locator(".is-new")).to_have_count(0)
    page.locator(".dispute li", has_text="15").get_by_role("link", name="paper").click()
    expect(page.locator("#source mark")).to_have_text(["The flood in Marlow left 15 dead on Monday."])

    page.get_by_role("link", name="Collection: Marlow").click()
    add("update")
    digest()
    expect(page.locator(".is-new + .sentence")).to_have_text([REPORTS["update"]])

    page.set_viewport_size({"width": 1000, "height": 500})
    page.locator(".sentence").last.scroll_into_view_if_needed()
    expect(page.locator(".column-title")).to_be_in_viewport(ratio=0.9)

    page.get_by_role("link", name="Collection: Marlow").click()
    expect(page.locator("#digests .status")).to_have_text(["Done", "Done"])
