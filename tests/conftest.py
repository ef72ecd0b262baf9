import pytest
from hypothesis import HealthCheck, settings

from tests.harness import chromium

# Seeded, and with no deadline: speed is for the benchmarks.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    """One for all the folders of tests, since Playwright cannot be started twice."""
    with chromium() as running:
        yield running
