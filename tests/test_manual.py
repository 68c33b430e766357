"""The manual agrees with the code, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from docs import generate

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def html_of(page):
    return MarkdownIt("js-default").render(page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"<h\d>(.*?)</h\d>", html_of(page))
    return {re.sub(r"<.*?>|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_reference_is_up_to_date():
    page = generate.REFERENCE.read_text(encoding="utf-8")
    assert page == generate.refreshed(page), "Run: python -m docs.generate"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_exists(page):
    broken = []
    for link in re.findall(r'(?:href|src)="(?!https?:)(.*?)"', html_of(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []
