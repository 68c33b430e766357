import pytest

pytest.register_assert_rewrite("tests.faults.rigged_site")

from tests.faults.rigged_site import SWITCHES  # noqa: E402


@pytest.fixture
def site(shared_site):
    """The module's site, with every switch off."""
    shared_site.switch_off(*SWITCHES)
    yield shared_site
    shared_site.switch_on("go on")  # frees the worker if the test failed
    print(shared_site.log()[-4000:])
