from dataclasses import replace

import pytest

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models


@pytest.fixture(scope="session")
def small_models():
    config = ModelConfig.from_environment()
    return Models(replace(config, rewriter="google-t5/t5-small", device="cpu", by_language={}))
