import subprocess
import sys

import httpx2

from summaries.samples import SAMPLE
from tests.live_site import MANAGE, LiveSite, wait_for


def test_from_a_fresh_folder_to_a_cited_summary(tmp_path):
    site = LiveSite(tmp_path, writes=False)
    # Started together with the site, so that both find a database without tables.
    command = [sys.executable, MANAGE, "token", "script", "--create"]
    maker = subprocess.Popen(command, env=site.environment, stdout=subprocess.PIPE, text=True)
    with maker, site, httpx2.Client(base_url=f"{site.url}/api/v1", trust_env=False, timeout=60) as api:
        api.headers["Authorization"] = f"Bearer {maker.communicate(timeout=60)[0].splitlines()[-1]}"
        assert site.setup_url

        added = [
            api.post("/documents", files={"file": (SAMPLE.name, SAMPLE.read_bytes())}),
            api.post("/documents", json={"title": "Otters", "text": "Otters came back to the river in May."}),
        ]
        assert [response.status_code for response in added] == [201, 201]
        ids = [response.json()["id"] for response in added]
        queued = api.post("/summaries", json={"documents": ids, "method": "lead", "words": 60})
        assert queued.status_code == 202
        path = f"/summaries/{queued.json()['id']}"
        wait_for(lambda: api.get(path).json()["status"] not in ("queued", "running"), seconds=180)

        summary = api.get(path).json()
        assert summary["status"] == "succeeded"
        texts = [api.get(f"/documents/{document_id}").json()["text"] for document_id in ids]
        sources = [source for sentence in summary["sentences"] for source in sentence["sources"]]
        assert sources
        exported = api.get(f"{path}/export", params={"format": "txt"}).text
        for source in sources:
            assert texts[source["document"]][source["start"] : source["end"]] == source["quote"]
            assert f"“{source['quote']}”" in exported

        assert api.delete(f"/documents/{ids[0]}").status_code == 204
        assert api.get(path).status_code == 404
