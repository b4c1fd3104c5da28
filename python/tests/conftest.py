import os
import pathlib

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def data():
    """The folder of public data files, which are not part of the repository."""
    if not os.environ.get("BFS01_TEST_DATA"):
        pytest.skip("BFS01_TEST_DATA is not set")
    return pathlib.Path(os.environ["BFS01_TEST_DATA"])
