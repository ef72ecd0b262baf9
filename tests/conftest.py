import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.harness import launch_chromium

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
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_chromium(playwright) as running:
        yield running
