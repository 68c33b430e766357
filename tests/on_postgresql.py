"""`./run test --postgresql`: pytest, beside a throwaway server that tests/settings.py then uses."""

import os
import subprocess
import sys

from tests.jobs import servers

if __name__ == "__main__":
    if not servers.POSTGRES:
        sys.exit("--postgresql needs PostgreSQL installed.")
    with servers.postgres_server() as server:
        command = [sys.executable, "-m", "pytest", *(word for word in sys.argv[1:] if word != "--postgresql")]
        sys.exit(subprocess.call(command, env=os.environ | {"TEST_POSTGRESQL": server.url}))
