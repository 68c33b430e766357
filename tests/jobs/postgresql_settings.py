"""The test settings, on the throwaway server that a test has started."""

import os

import dj_database_url

from tests.settings import *  # noqa: F403

DATABASES = {"default": dj_database_url.parse(os.environ["TEST_POSTGRESQL"])}
