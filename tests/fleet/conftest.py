from tests.jobs.conftest import take_messages  # noqa: F401
