import os
import shutil
import subprocess
import sys

import pytest
import redis

from tests.jobs import servers
from tests.live_site import MANAGE

CONNECT = "from summarizer_site.celery import app; app.connection_for_write().default_channel.client.ping()"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not (servers.REDIS and shutil.which("openssl")):
        pytest.skip("needs redis-server and openssl")
    folder, port = tmp_path_factory.mktemp("tls"), servers.free_port()
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no".split()
    command = [servers.REDIS, *options, "--save", "", "--tls-key-file", key, "--tls-cert-file", certificate]
    url = f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}"
    with servers.Server(url, command, lambda url: redis.from_url(url).ping()) as running:
        yield running


@pytest.mark.parametrize("case", ["trusted", "unknown issuer", "another host"])
def test_rediss_verifies_the_certificate(server, case):
    url = {
        "trusted": server.url,
        "unknown issuer": server.url.partition("?")[0],
        "another host": server.url.replace("127.0.0.1", "localhost"),
    }[case]
    command = [sys.executable, MANAGE, "shell", "--command", CONNECT]
    done = subprocess.run(command, env=os.environ | {"REDIS_URL": url}, capture_output=True, text=True)
    assert (done.returncode, "CERTIFICATE_VERIFY_FAILED" in done.stderr) == (
        (0, False) if case == "trusted" else (1, True)
    )
