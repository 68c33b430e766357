"""From upload to result on a real `start`, and the worker's memory: python -m benchmarks.end_to_end"""

import secrets
import sys
import time
from argparse import ArgumentParser
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
import psutil

from benchmarks.common import hardware
from summaries.core.catalog import DEFAULT_METHOD
from summaries.core.limits import DEFAULT_SUMMARY_WORDS
from summaries.core.summary import Summary
from summaries.core.words import count_words
from summaries.samples import SAMPLE
from tests.engine.texts import routine
from tests.live_site import LiveSite
from workers.engine.common.memory import PeakMemory

RUNS = 3
MOST_SECONDS = 900
KEY_FACT = "The board decided to close the Riverside plant in March, and 340 workers will lose their jobs."


def long_document() -> str:
    finding = (
        f"{KEY_FACT} The closure of the plant follows three years of losses. "
        "The union will meet the board next week to discuss the workers' severance pay."
    )
    return "\n\n".join([routine(9_500), finding, routine(450, seed=1)])


def job_state(summary_id: str) -> tuple[bool, dict[str, Any] | None]:
    """Whether the job is active, and its result. Runs against the site's database."""
    from summaries import models

    job = models.Summary.objects.get(id=summary_id)
    return job.is_active, job.result


class Visitor:
    def __init__(self, site: LiveSite, client: httpx2.Client, method: str) -> None:
        self._site, self._client, self._method = site, client, method
        password = secrets.token_urlsafe()
        client.get(site.setup_url).raise_for_status()
        self._post(site.setup_url, {"username": "owner", "password1": password, "password2": password})

    def summarize(self, text: str) -> tuple[float, Summary]:
        """The seconds from the start of the upload until the finished page has arrived."""
        started = time.perf_counter()
        fields = {"method": self._method, "words": str(DEFAULT_SUMMARY_WORDS)}
        page = self._post("/", fields, files={"file": ("document.md", text.encode())})
        while (state := self._site.call(job_state, page.split("/")[-2]))[0]:
            if time.perf_counter() - started > MOST_SECONDS:
                sys.exit(f"There was no result after {MOST_SECONDS} s.")
            time.sleep(0.1)
        if state[1] is None:
            sys.exit("The summary failed.")
        self._client.get(page).raise_for_status()
        return time.perf_counter() - started, Summary.from_dict(state[1])

    def _post(self, url: str, fields: dict[str, str], files: Any = None) -> str:
        """Returns where the form leads."""
        token = next(cookie.value for cookie in self._client.cookies.jar if "csrf" in cookie.name)
        response = self._client.post(url, data=fields | {"csrfmiddlewaretoken": token}, files=files)
        if not response.is_redirect:
            sys.exit(f"The form was refused (status {response.status_code}).")
        return response.headers["Location"]


def model_worker(site: LiveSite) -> psutil.Process:
    return next(child for child in psutil.Process(site.process.pid).children() if "model" in child.cmdline())


def measure(site: LiveSite, visitor: Visitor) -> list[str]:
    sample = SAMPLE.read_text(encoding="utf-8")
    with PeakMemory(model_worker(site), with_children=True) as memory:
        # Each text differs, because the site does not read a file twice.
        runs = [visitor.summarize(f"{sample}\nThis is edition {n + 1}.\n") for n in range(1 + RUNS)]
        after_sample = memory.bytes()
        seconds, summary = visitor.summarize(text := long_document())
        peak = memory.bytes()
    warm_up, *times = (taken for taken, _ in runs)
    cited = any(KEY_FACT in source.quote for sentence in summary.sentences for source in sentence.sources)
    return [
        f"{hardware()}; {summary.method} with {', '.join(summary.models.values()) or 'no model'}",
        f"{count_words(sample)} words, upload to result: median {median(times):.1f} s "
        f"({', '.join(f'{taken:.1f}' for taken in times)}; warm-up {warm_up:.1f})",
        f"{count_words(text):,} words: {seconds:.1f} s. The late fact is {'' if cited else 'NOT '}cited.",
        f"Model worker with children, peak resident memory: {after_sample / 2**20:,.0f} MiB on the sample, "
        f"{peak / 2**20:,.0f} MiB in all",
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--method", default=DEFAULT_METHOD)
    method = parser.parse_args().method
    with (
        TemporaryDirectory() as folder,
        redirect_stdout(sys.stderr),  # the site's log
        LiveSite(Path(folder), DATABASE_URL="", REDIS_URL="") as site,  # never a real site's data
        httpx2.Client(base_url=site.url, trust_env=False, timeout=60) as client,
    ):
        lines = measure(site, Visitor(site, client, method))
    print("\n".join(lines))


if __name__ == "__main__":
    main()
