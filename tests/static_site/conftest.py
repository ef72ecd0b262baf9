"""One build for all the slow tests, served under a sub-path. A script error, or a request for
anything outside the site, fails the test in which it happens."""

import subprocess
from contextlib import contextmanager

import pytest

from tests.harness import COMMAND
from tests.static_site.file_server import file_server

SUB_PATH = "some course/term-1"
# Keeps hold of each worker, so that a test can count them and talk to Python itself.
WATCH_WORKERS = """window.workers = [];
window.Worker = class extends Worker {
    constructor(...given) { super(...given); workers.push(this); }
};"""


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / SUB_PATH
    result = subprocess.run([COMMAND, "site", "--out", folder], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="session")
def home(site_folder):
    with file_server(site_folder.parents[1]) as host:
        yield f"{host.url}{SUB_PATH.replace(' ', '%20')}/"


@pytest.fixture(scope="session")
def site_tab(browser, home):
    @contextmanager
    def new_tab(**options):
        faults = []
        with browser.new_context(**{"locale": "en-US"} | options) as context:
            context.set_default_timeout(60_000)
            context.add_init_script(WATCH_WORKERS)
            own = (home, "blob:", "data:")
            context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
            context.on("response", lambda got: got.status < 400 or faults.append(got.url))
            context.on("weberror", lambda fault: faults.append(str(fault.error)))
            yield context.new_page()
        assert faults == []

    return new_tab
