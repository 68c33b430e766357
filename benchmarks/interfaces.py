"""Each feature through the command line, the API and the pages: python -m benchmarks.interfaces"""

import random
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
import psutil

from benchmarks.common import hardware, seconds_of
from benchmarks.growth import generate
from benchmarks.load_probe import add_users
from summaries.samples import SAMPLE
from tests.live_site import MANAGE, LiveSite, wait_for

IDLE_SECONDS = 60
COMMANDS = ("read", "summarize --method extract", "keywords --no-writer")
JOBS = {
    "First `extract`": ("summary", "summaries", {"method": "extract"}),
    "Second `extract`": ("summary", "summaries", {"method": "extract", "words": 150}),
    **{
        f"`{style}` by `extract`": ("styled", "summaries", {"method": "extract", "style": style})
        for style in ("brief", "reviews", "outline")
    },
    "A question": ("question", "questions", {"question": "What will the harbour wall cost?"}),
}
PAGES = {
    "Result": "/summaries/{summary}/",
    "Document": "/documents/{document}/",
    "A part of the source": "/documents/{document}/text/",
    "Find in the source": "/documents/{document}/find/?q=the+harbour+wall",
    "Editor": "/summaries/{summary}/edit/",
    "Search in the editor": "/summaries/{summary}/sentences/?q=harbour",
    "Word export": "/summaries/{summary}/export/?format=docx",
    "History search": "/history/?query=harbour",
    "API summary": "/api/v1/summaries/{summary}",
    "API document": "/api/v1/documents/{document}",
}


def inputs() -> dict[str, str]:
    chance, words = (
        random.Random(1),
        generate(20_000, seed=2).lower().replace(".", "").replace(",", "").split(),
    )
    rows = (f"{n},{' '.join(chance.choices(words, k=9)).capitalize()}." for n in range(100_000))
    return {
        "sample.md": SAMPLE.read_text(encoding="utf-8"),
        "100,000 words.txt": generate(100_000, seed=1),
        "100,000 rows.csv": "\n".join(["id,comment", *rows]),
    }


def command_times(path: Path) -> Iterator[tuple[str, str]]:
    for command in COMMANDS:
        before, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
        subprocess.run([sys.executable, MANAGE, *command.split(), path], check=True, capture_output=True)
        used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        yield f"`{command}`", f"{time.perf_counter() - started:.1f} s; {used:.1f} s of CPU"


def site_times(client: httpx2.Client, path: Path) -> Iterator[tuple[str, str]]:
    ids = {}

    def finish(kind: str, route: str, **request: Any) -> None:
        ids[kind] = client.post(route, **request).raise_for_status().json()["id"]
        while (status := client.get(f"{route}/{ids[kind]}").json()["status"]) in ("queued", "running"):
            time.sleep(0.05)
        assert status == "succeeded", status

    files = {"file": (path.name, path.read_bytes())}
    yield (
        "Upload and read",
        f"{seconds_of(lambda: finish('document', '/api/v1/documents', files=files)):.2f} s",
    )
    for name, (kind, route, fields) in JOBS.items():
        started = time.perf_counter()
        finish(kind, f"/api/v1/{route}", json={"documents": [ids["document"]], **fields})
        yield name, f"{time.perf_counter() - started:.2f} s"
    address, started = PAGES["Document"].format(**ids), time.perf_counter()
    wait_for(lambda: "hx-get" not in client.get(address).text or time.sleep(0.5), seconds=600)
    yield "Title, keywords, outline and dates", f"{time.perf_counter() - started:.1f} s"
    for name, address in PAGES.items():
        responses = [client.get(address.format(**ids)).raise_for_status() for _ in range(3)]
        seconds = median(response.elapsed.total_seconds() for response in responses)
        yield name, f"{seconds * 1000:.0f} ms; {len(responses[0].content) / 1000:,.0f} kB"


def cpu_seconds(site: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in (site, *site.children(recursive=True)))


def main() -> None:
    table: dict[str, list[str]] = {}
    with (
        TemporaryDirectory() as folder,
        redirect_stdout(sys.stderr),  # the site's log
        LiveSite(Path(folder), DATABASE_URL="", REDIS_URL="") as site,  # never a real site's data
        httpx2.Client(
            base_url=site.url, headers=site.call(add_users, 1)[0], trust_env=False, timeout=60
        ) as client,
    ):
        process = psutil.Process(site.process.pid)
        (warm_up := Path(folder, "warm-up.txt")).write_text(generate(300, seed=0), "utf-8")
        list(site_times(client, warm_up))  # its written title waits for the models to load
        for name, text in (texts := inputs()).items():
            (path := Path(folder, name)).write_text(text, "utf-8")
            for feature, result in (*command_times(path), *site_times(client, path)):
                table.setdefault(feature, []).append(result)
        before = cpu_seconds(process)
        time.sleep(IDLE_SECONDS)
        idle, memory = cpu_seconds(process) - before, process.memory_info().rss
    print(hardware(), f"| | {' | '.join(texts)} |", "|---" * (len(texts) + 1) + "|", sep="\n")
    for feature, results in table.items():
        print(f"| {feature} | {' | '.join(results)} |")
    print(f"Afterwards the site holds {memory / 2**20:.0f} MiB.")
    print(f"With its workers it idles on {idle:.2f} s of CPU a minute.")


if __name__ == "__main__":
    main()
