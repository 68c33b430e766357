"""How soon the comparison of a long document is usable in Chromium.

    python -m benchmarks.comparison SET.jsonl... [--words N] [--documents N]

Usable means that, from the start of navigation with an empty cache, the page has loaded, a summary sentence
has been clicked, and its source has been marked and painted. The four columns hold evenly spaced sentences
of the source, two of them with words changed, so no model runs.
"""

import argparse
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from unittest.mock import patch

import django
from playwright.sync_api import sync_playwright

from benchmarks.common import hardware
from summaries.core.document import Document
from summaries.core.summary import SentenceKind, Source, Summary, SummarySentence
from summaries.core.words import count_words
from workers.readers import read_text
from workers.readers.jsonl import read_records

TARGET_SECONDS = 2
_LOADS = 5
_COLUMNS = 4
_SENTENCES_A_COLUMN = 12
_SENTENCES_A_PARAGRAPH = 5
_PARAGRAPHS_A_SECTION = 6
_USE = """async () => {
  [...document.querySelectorAll(".sentence")].at(-1).click();
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const { top, bottom } = document.querySelector("#source mark").getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) throw new Error("The source was not brought into view.");
  return performance.now() / 1000;
}"""


def long_documents(sets: Sequence[Path], words: int, count: int) -> list[Document]:
    sentences = (
        document.text[sentence.start : sentence.end]
        for path in sets
        for row in read_records(path)
        for document in row.documents()
        for sentence in document.sentences
    )
    return [read_text(_take(sentences, words // count)) for _ in range(count)]


def _take(sentences: Iterator[str], words: int) -> str:
    paragraphs: list[str] = []
    while words > 0:
        if len(paragraphs) % (_PARAGRAPHS_A_SECTION + 1) == 0:
            paragraphs.append(f"## Section {len(paragraphs) // (_PARAGRAPHS_A_SECTION + 1) + 1}")
        paragraphs.append(" ".join(next(sentences, "") for _ in range(_SENTENCES_A_PARAGRAPH)))
        if not (taken := count_words(paragraphs[-1])):
            sys.exit("The sets have too few words.")
        words -= taken
    return "\n\n".join(paragraphs)


def spread_summary(contents: Sequence[Document], column: int) -> Summary:
    spans = [(position, span) for position, content in enumerate(contents) for span in content.sentences]
    sentences = []
    for position, (start, end, _) in spans[column :: len(spans) // _SENTENCES_A_COLUMN + 1]:
        quote = contents[position].text[start:end]
        text = quote.replace(" the ", " one ") if column % 2 else quote
        kind = SentenceKind.COPIED if text == quote else SentenceKind.REWRITTEN
        sentences.append(SummarySentence(text, kind, (Source(position, start, end, None, quote),)))
    return Summary(tuple(sentences))


def store(contents: Sequence[Document], results: Sequence[Summary]) -> tuple[str, str]:
    """Returns the comparison's path and its owner's session."""
    from django.contrib.auth.models import User
    from django.test import Client

    from summaries.core.request import Options
    from summaries.models import Status
    from summaries.services.documents import add_text
    from summaries.services.summaries import request_summary

    owner, client = User.objects.create_user("reader"), Client()
    client.force_login(owner)
    with patch("summaries.jobs.broker.send"):
        documents = [add_text(owner, content.text, f"Report {n}") for n, content in enumerate(contents, 1)]
        for document, content in zip(documents, contents, strict=True):
            document.status, document.words = Status.SUCCEEDED, count_words(content.text)
            document.text, document.layout = content.text, content.layout()
            document.save()
        summaries = [request_summary(owner, documents, "extract", Options(250)) for _ in results]
    for summary, result in zip(summaries, results, strict=True):
        summary.status, summary.result = Status.SUCCEEDED, result.to_dict()
        summary.save()
    shown = "&".join(f"show={summary.id}" for summary in summaries)
    return f"/summaries/{summaries[0].id}/?{shown}", client.session.session_key


@contextmanager
def empty_site() -> Iterator[str]:
    """Served by waitress, as `start` does, with a data folder of its own and no worker."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SUMMARIZER_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="summarizer_site.settings")
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        django.setup()
        from django.core.management import call_command
        from waitress import create_server

        from summarizer_site.wsgi import application

        call_command("migrate", verbosity=0)
        server = create_server(application, host="127.0.0.1", port=0)
        threading.Thread(target=server.run, daemon=True).start()
        yield f"http://127.0.0.1:{server.effective_port}"


def seconds_until_usable(site: str, path: str, session: str) -> list[float]:
    from django.conf import settings

    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    seconds = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for _ in range(_LOADS):
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session, "url": site}])
            page.goto(site + path)
            seconds.append(page.evaluate(_USE))
            page.close()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--documents", type=int, default=1, help="how many share those words")
    arguments = parser.parse_args()

    contents = long_documents(arguments.sets, arguments.words, arguments.documents)
    with empty_site() as site:
        results = [spread_summary(contents, column) for column in range(_COLUMNS)]
        seconds = seconds_until_usable(site, *store(contents, results))
    words = sum(count_words(content.text) for content in contents)
    print(f"{hardware()}\n{words:,} words in {len(contents)} document(s), {_COLUMNS} columns")
    print(
        f"Usable after {', '.join(f'{each:.2f}' for each in seconds)} s; the first load starts the site cold"
    )
    print(f"Median {median(seconds):.2f} s; the target is {TARGET_SECONDS} s")
    sys.exit(median(seconds) > TARGET_SECONDS)


if __name__ == "__main__":
    main()
