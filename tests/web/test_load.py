"""The limits that keep one visitor from holding up the others, on a real server."""

import json
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import ConnectionClosedError

from confusion_lab.web.jobs import MOST_WORKERS
from confusion_lab.web.sockets import LONGEST_MESSAGE
from tests.harness import Server
from tests.report.uploading import start_upload, upload
from tests.web.test_server import UPGRADE, ask, get, socket_to

ROWS = "1,1,0,0\n0,1,1,0\n0,0,1,1\n1,1,0,1\n"
QUICK = "truth,prediction,slow_a,slow_b\n" + ROWS
SLOW = "slow_a,slow_b,truth,prediction\n" + ROWS
REPORT = {"page": "predictions", "private": {"file": "a.csv"}}


def until(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("it never happened")


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


class Gated(Server):
    def __init__(self, gate, **environment):
        super().__init__([sys.executable, "-m", "tests.web.gated"], GATE=gate, **environment)
        self.gate = gate

    def waiting(self):
        """The workers that are at the gate."""
        return {int(file.name) for file in self.gate.iterdir() if is_alive(int(file.name))}

    def let_through(self, pid):
        (self.gate / str(pid)).unlink()

    @contextmanager
    def sending(self, content):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("PUT", "/lab/upload", content, {"x-file-name": "a.csv"})
            yield connection

    @contextmanager
    def with_a_report(self):
        with self.sending(QUICK) as connection, socket_to(self) as line:
            line.send(f"hold {token_from(connection)}")
            yield line


def token_from(connection):
    return json.load(connection.getresponse())["token"]


def choose(line, number, *changes):
    line.send(json.dumps(REPORT | {"id": number, "changes": changes}))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Gated(tmp_path_factory.mktemp("gate")) as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def gated(running):
    yield running
    until(lambda: not running.waiting())


@pytest.mark.slow
def test_twelve_uploads_at_once_share_the_workers(gated):
    with ExitStack() as stack:
        connections = [stack.enter_context(gated.sending(SLOW)) for _ in range(12)]
        for left in range(12, 0, -1):
            until(lambda left=left: len(gated.waiting()) >= min(left, MOST_WORKERS))
            assert len(gated.waiting()) <= MOST_WORKERS
            gated.let_through(min(gated.waiting()))
        assert len(set(map(token_from, connections))) == 12


def test_a_slow_file_holds_up_nobody_and_ends_when_its_visitor_leaves(gated):
    with gated.sending(SLOW):
        [worker] = until(gated.waiting)
        with gated.with_a_report() as line:
            assert "data-metric" in ask(line, **REPORT)["views"]["main"][0]
        assert is_alive(worker)
    until(lambda: not is_alive(worker))


def test_a_job_ends_when_its_socket_closes(gated):
    with gated.with_a_report() as line:
        choose(line, 1, ["truth", "slow_a"])
        [worker] = until(gated.waiting)
    until(lambda: not is_alive(worker))


def test_a_newer_choice_ends_the_job_and_the_same_choice_keeps_it(gated):
    with gated.with_a_report() as line:
        choose(line, 1, ["truth", "slow_a"])
        [first] = until(gated.waiting)
        choose(line, 2, ["truth", "slow_b"])
        [second] = until(lambda: gated.waiting() - {first})
        until(lambda: not is_alive(first))
        choose(line, 3, ["truth", "slow_b"])
        assert ask(line, page="f1")["page"] == "f1"
        gated.let_through(second)
        reply = json.loads(line.recv(30))
        assert reply["id"] == 3 and "slow_b" in json.dumps(reply["private"])


def test_a_worker_that_dies_is_tried_again_once(gated):
    def kill_the_worker():
        [worker] = until(gated.waiting)
        psutil.Process(worker).kill()
        until(lambda: not is_alive(worker))

    with gated.sending(SLOW) as connection:
        kill_the_worker()
        gated.let_through(*until(gated.waiting))
        assert token_from(connection)
    with gated.sending(SLOW) as connection:
        kill_the_worker()
        kill_the_worker()
        assert "not enough memory" in json.load(connection.getresponse())["error"]


@pytest.mark.slow
@pytest.mark.parametrize("signal", ["kill", "terminate"])
def test_no_process_outlives_the_server(tmp_path, signal):
    with Gated(tmp_path) as server, server.with_a_report() as line:
        choose(line, 1, ["truth", "slow_a"])
        until(server.waiting)
        family = psutil.Process(server.process.pid).children(recursive=True)
        getattr(server.process, signal)()
        until(lambda: not any(is_alive(each.pid) for each in family))


@pytest.mark.slow
def test_a_job_is_stopped_at_the_time_limit_and_the_report_stays(visit, tmp_path):
    with Gated(tmp_path, MOST_SECONDS="3") as server:
        tab = visit("predictions", at=server)
        start_upload(tab, SLOW)
        tab.says("mine.csv: The server stopped reading after 3 seconds")
        upload(tab, QUICK, "quick.csv")
        tab.shows(tp=2, fp=1)
        tab.page.locator('select[name="truth"]').select_option("slow_a")
        tab.says("The server stopped reading after 3 seconds")
        tab.shows(tp=2, fp=1)
        assert not server.waiting() and "Traceback" not in server.output


@pytest.mark.slow
def test_a_browser_hears_why_its_file_was_refused_unread(visit, tmp_path):
    (tmp_path / "mine.csv").write_bytes(bytes(30 * 2**20))
    with Server(STREAMLIT_SERVER_MAX_UPLOAD_SIZE="1") as server:
        tab = visit("predictions", at=server)
        tab.page.locator('input[type="file"]').set_input_files(tmp_path / "mine.csv")
        tab.says("mine.csv: The upload is over 1 MB")


def test_a_long_message_is_refused_by_its_length(server):
    with socket_to(server) as line:
        line.send("{" * (LONGEST_MESSAGE + 1))
        assert "at most 64000 characters" in line.recv()
        assert "views" in ask(line, page="f1")
        with pytest.raises(ConnectionClosedError) as closed:
            ask(line, page="f1", changes=[["", ""]] * 2_200_000)
    assert closed.value.rcvd.code == 1009


def test_a_page_does_not_wait_for_the_answer_to_a_message_that_is_too_long(visit):
    tab = visit()
    tab.page.locator('input[name="pos"]').first.evaluate(
        """(box, length) => {
            box.value = "x".repeat(length);
            for (const type of ["input", "change"])
                box.dispatchEvent(new Event(type, { bubbles: true }));
        }""",
        LONGEST_MESSAGE,
    )
    tab.says("at most 64000 characters")
    tab.type("fp", 7)
    tab.shows(fp=7)


def test_every_route_of_the_lab_honours_the_allowed_hosts():
    with Server(STREAMLIT_SERVER_ALLOWED_HOSTS="course.invalid") as server:
        for host, statuses in {
            "course.invalid:80": [101, 200, 422],
            "x.invalid": [403] * 3,
        }.items():
            assert statuses == [
                get(server, "/lab/socket", **UPGRADE, Host=host, Origin=f"http://{host}")[0],
                get(server, "/lab/static/1/page.js", Host=host)[0],
                get(server, "/lab/upload", "PUT", Host=host, **{"Content-Length": 2**30})[0],
            ]
