import pytest

from tests.live_site import LiveSite


@pytest.fixture
def running_site(tmp_path):
    """The whole product on t5-small, with no account yet."""
    with LiveSite(tmp_path) as site:
        yield site
