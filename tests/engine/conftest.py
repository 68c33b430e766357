from dataclasses import replace

import pytest

from workers.engine.backends.config import ModelConfig
from workers.engine.backends.models import Models


@pytest.fixture(scope="session")
def small_models():
    return Models(replace(ModelConfig.from_environment(), rewriter="google-t5/t5-small", device="cpu"))
