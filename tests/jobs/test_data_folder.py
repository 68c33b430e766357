import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from summarizer_site.data_folder import prepare_data_folder, secret_key


def test_rivals_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(secret_key, [tmp_path] * 32))
    (file,) = tmp_path.iterdir()
    assert len(key) >= 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_existing_folder_is_made_private(tmp_path, monkeypatch):
    tmp_path.chmod(0o755)
    monkeypatch.setenv("SUMMARIZER_DATA_DIR", str(tmp_path))
    assert stat.S_IMODE(prepare_data_folder().stat().st_mode) == 0o700


def test_folder_shared_by_all_accounts_is_refused_and_left_as_it_was(tmp_path, monkeypatch):
    tmp_path.chmod(0o1777)
    monkeypatch.setenv("SUMMARIZER_DATA_DIR", str(tmp_path))
    with pytest.raises(OSError, match="shared by all accounts"):
        prepare_data_folder()
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777
