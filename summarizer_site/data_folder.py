"""The folder that holds everything private: database, uploads, secret key."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def prepare_data_folder() -> Path:
    chosen = os.environ.get("SUMMARIZER_DATA_DIR")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("summarizer", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Making a folder such as /tmp private would lock every other account out of it.
    if folder.stat().st_mode & stat.S_ISVTX:
        raise OSError(f"{folder} is shared by all accounts")
    # A folder made beforehand is usually readable by all. Only its owner can change that.
    if folder.stat().st_uid == os.getuid():
        folder.chmod(0o700)
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # os.link is atomic and never overwrites, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
