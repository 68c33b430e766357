import pytest
from playwright.sync_api import expect

from tests.browser.test_documents import site  # noqa: F401
from tests.site import rows
from tests.site.search_rows import edited, written


@pytest.fixture
def filled_site(site, django_user_model):  # noqa: F811
    user = django_user_model.objects.get()
    edited(written(user, "三峡水库的水位上升了。", title="Dam report", wording="水位上升了。"), "Mine.")
    written(user, *rows.PARAGRAPHS, title="Flood notes", wording="The river rose, but the bridge held.")
    rows.queued(user, title="Still waiting")
    return site


def test_search_rename_run_again_and_delete(filled_site, page):
    page.context.add_cookies([filled_site])
    page.goto(f"{filled_site['url']}/history/")
    titles = page.locator("#listing h2")

    # The waiting job makes the list refresh, which must lose neither a tick nor what is being typed.
    page.get_by_label("Tick Flood notes").check()
    page.get_by_text("Rename Dam report").click()
    page.locator(".rename[open] [name=title]").fill("Three")
    old_title = titles.first.element_handle()
    old_title.wait_for_element_state("hidden")
    expect(page.get_by_label("Tick Flood notes")).to_be_checked()
    page.keyboard.type(" Gorges")
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["Still waiting", "Flood notes", "Three Gorges"])

    page.get_by_role("searchbox").fill("水库")
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["Three Gorges"])
    page.get_by_role("button", name="Run again").click()
    page.wait_for_url("**/summaries/*/")

    page.get_by_role("link", name="History").click()
    page.get_by_label("Status").select_option("Queued")
    page.get_by_role("button", name="Search").click()
    expect(titles).to_have_text(["Three Gorges", "Still waiting"])
    page.get_by_label("Tick this page").check()
    page.get_by_role("button", name="Delete…").click()
    expect(page.locator("h1")).to_have_text("Delete 2 summaries?")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator(".found")).to_contain_text("Nothing matches")

    page.get_by_role("link", name="Documents").click()
    page.get_by_label("Tick Dam report").check()
    page.get_by_role("button", name="Delete…").click()
    expect(page.locator(".doomed bdi")).to_have_text(["Dam report", "Three Gorges"])
    page.get_by_role("button", name="Delete for good").click()
    page.get_by_role("link", name="History").click()
    expect(titles).to_have_text(["Flood notes"])
