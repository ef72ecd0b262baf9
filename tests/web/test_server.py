"""The routes, the command, and the app as it is installed elsewhere."""

import base64
import errno
import gzip
import json
import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from confusion_lab.cli import main
from confusion_lab.commands import serve
from confusion_lab.lessons import COURSE
from confusion_lab.live.answer import Message, answer
from tests.harness import COMMAND, ROOT, Server, streamlit_run, wait_for_charts

# Loaded into the server: it reports, and stops, any attempt to reach beyond this computer.
WATCH = """
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = arguments[0] if "get" in event else arguments[1]
        if "127.0.0.1" not in str(target):
            print("OUTSIDE", event, target, flush=True)
            raise OSError("blocked")
    elif event == "gc.collect":
        print("COLLECTED", flush=True)

import gc
collect = gc.collect
gc.collect = lambda *generation: sys.audit("gc.collect") or collect(*generation)
sys.addaudithook(watch)
print("WATCHING", flush=True)
"""
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
UPGRADE |= {"Sec-WebSocket-Key": "A" * 22 + "=="}


def get(server, path, method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


@contextmanager
def socket_to(server, **options):
    with connect(f"ws://127.0.0.1:{server.port}/lab/socket", proxy=None, **options) as line:
        yield line


def ask(line, **message):
    line.send(json.dumps(message))
    return json.loads(line.recv())


def test_the_socket_answers_as_answer_does_and_leaves_out_what_the_tab_has(server):
    message = {"page": "f1", "query": "tp=90&fn=10"}
    with socket_to(server) as line:
        first, second = ask(line, **message), ask(line, **message, changes=[["tp", "50"]])
    direct = answer(COURSE["f1"].lab, Message(**message))
    assert first["views"] == json.loads(json.dumps(direct["views"]))
    template, values = second["views"]["main"]
    assert second["query"] == "tp=50&fn=50&fp=200&tn=0" and "0.286" in values
    assert template is None and 0 in values
    assert first["views"]["main"][0].count("<?>") == len(values)


def test_the_socket_refuses_clearly_and_outlives_bad_input(server):
    with socket_to(server) as line:
        for message, reason in [
            ({"page": "nothing"}, "not available"),
            ({"page": "f1", "part": "nothing"}, "not available"),
            ({"page": "f1", "want": "file", "about": "app.py"}, "not available"),
            ({"page": "f1", "language": "xx"}, "language"),
            ({"page": "f1", "query": "1" * 20_000}, "at most 16000"),
            ({"page": "f1", "changes": [["swap", ""]] * 33}, "at most 32"),
        ]:
            assert reason in ask(line, **message)["error"]
        line.send("{")
        assert "Invalid JSON" in line.recv()
        reply = ask(line, page="threshold", query="positives=999999999", changes=[["explode", ""]])
        assert reply["rejected"] == ["positives"] and "was not used" in reply["refusal"]


def test_of_a_burst_only_the_newest_must_be_answered(server):
    with socket_to(server) as line:
        for fp in range(200):
            line.send(json.dumps({"id": fp, "page": "f1", "changes": [["fp", str(fp)]]}))
        replies = [json.loads(line.recv())]
        while replies[-1]["id"] < 199:
            replies.append(json.loads(line.recv()))
    assert all(f"fp={reply['id']}&" in reply["query"] for reply in replies)
    assert all(a["id"] < b["id"] for a, b in pairwise(replies))


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "anything/else", 404), ("GET", "static/1/app.py", 404), ("POST", "upload", 405)],
)
def test_other_routes_are_refused(server, method, path, status):
    assert get(server, f"/lab/{path}", method)[0] == status


def test_a_token_opens_its_own_upload_alone_and_dies_with_it(server):
    def upload(label):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            rows = f"truth,prediction\n{label},{label}\nok,ok\nok,ok\n"
            connection.request("PUT", "/lab/upload", rows, {"x-file-name": "a.csv"})
            return json.load(connection.getresponse())["token"]

    def seen(line, token):
        line.send(f"hold {token}")
        asked = {"page": "predictions", "private": {"file": "a.csv"}}
        frame, file = ask(line, **asked), ask(line, **asked, want="file", about="json")
        return json.dumps(frame) + base64.b64decode(file.get("content", "")).decode()

    mine, yours = upload("my-secret"), upload("your-secret")
    assert re.fullmatch("[0-9a-f]{32}", mine) and mine != yours
    with socket_to(server) as me, socket_to(server) as you, socket_to(server) as stranger:
        assert set(re.findall("(?:my|your)-secret", seen(me, mine))) == {"my-secret"}
        assert set(re.findall("(?:my|your)-secret", seen(you, yours))) == {"your-secret"}
        for token in ("", "0" * 32, mine[:-1]):
            assert "secret" not in seen(stranger, token)
        assert "secret" not in seen(me, "")
        assert "secret" not in seen(stranger, mine)


def test_a_proxy_that_rewrites_the_host(server):
    """Streamlit allows a page on loopback whatever the Host says, and others only if listed."""
    upgrade = UPGRADE | {"Host": "backend"}
    for path in ("/lab/socket", "/_stcore/stream"):
        assert get(server, path, **upgrade, Origin="http://localhost:8080")[0] == 101
        assert get(server, path, **upgrade, Origin="http://course.invalid:8080")[0] == 403
    assert "STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS" in server.output


@pytest.mark.slow
def test_a_listed_origin_is_let_in_behind_such_a_proxy():
    with Server(STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS="https://course.invalid") as server:
        headers = UPGRADE | {"Host": "course.invalid", "Origin": "http://course.invalid:8080"}
        assert get(server, "/lab/socket", **headers)[0] == 101
        assert get(server, "/_stcore/stream", **headers)[0] == 101


def test_big_files_go_out_compressed_and_cached(server):
    bundle = re.search(r'src="\.(/static/js/index.*?)"', get(server, "/")[1].decode())[1]
    for path in (bundle, "/lab/static/1/plotly.min.js"):
        _, body, headers = get(server, path, **{"Accept-Encoding": "gzip"})
        assert gzip.decompress(body) == get(server, path)[1]
        assert "immutable" in headers["cache-control"]


@pytest.mark.slow
def test_numbers_and_curves_show_without_plotly(visit):
    tab = visit("matrix")
    tab.page.route("**/plotly.min.js", lambda _: None)
    tab.open("imbalance")
    curve = tab.page.locator(".stage .sketch path").first
    before = curve.get_attribute("d")
    tab.type("recall", 0.5)
    tab.shows(tp=50)
    expect(curve).to_be_visible()
    assert curve.get_attribute("d") != before


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        [COMMAND, "--no-browser", "--port"],
        [sys.executable, "-m", "streamlit", "run", "app.py", "--server.port"],
    ],
    ids=["command", "streamlit"],
)
def test_a_cold_server_listens_on_loopback_and_contacts_no_one(visit, tmp_path, command):
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    with Server(command, PYTHONPATH=str(tmp_path)) as server:
        tab = visit("threshold?view=few&threshold=0.8", at=server)
        tab.shows(tp=2, fp=0)
        wait_for_charts(tab.page)
        tab.press("Share")
        tab.says("This link works on this computer only")
        assert (
            get(server, "/_stcore/stream", **UPGRADE, Origin="http://elsewhere.invalid")[0] == 403
        )
        with pytest.raises(OSError):
            socket.create_connection(("127.0.0.2", server.port), timeout=2)
        assert "WATCHING" in server.output and "OUTSIDE" not in server.output
        assert "COLLECTED" not in server.output, "runner.postScriptGC no longer holds"


def test_a_reserved_port_is_passed_over(monkeypatch):
    def bind(_, address):
        if address[1] == 8501:
            raise PermissionError(errno.EACCES, "reserved")

    ports = []
    monkeypatch.setattr(socket.socket, "bind", bind)
    monkeypatch.setattr(serve, "_greet", lambda *_: None)
    monkeypatch.setattr(serve, "_run_streamlit", lambda _, port: ports.append(port))
    assert main(["--no-browser"]) == 0 and ports == [8502]


def test_a_busy_port_gets_a_clear_message(server):
    result = subprocess.run(
        [COMMAND, "--port", str(server.port)],
        capture_output=True,
        text=True,
        env=server.environment,
    )
    assert result.returncode == 2 and f"Port {server.port} is already in use" in result.stderr


@pytest.mark.slow
def test_under_a_sub_path(visit):
    with Server(
        [*streamlit_run("app.py")[:-1], "--server.baseUrlPath=course/lab", "--server.port"]
    ) as server:
        tab = visit("course/lab/imbalance", at=server)
        tab.drag("percent", 0.2, 1, release=False)
        tab.shows(tp=7992)
        tab.page.mouse.up()
        wait_for_charts(tab.page)
        tab.open("f1")
        tab.shows(fp=int(tab.drag("fp", 1, 0.5, release=False)))
        tab.page.mouse.up()
        tab.links("fp=")
        tab.press("Share")
        expect(tab.page.get_by_label("Link", exact=True)).to_have_value(tab.page.url)
        assert tab.page.url.startswith(f"{server.url}course/lab/?tp=100")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_beside_files_of_the_same_names(visit, tmp_path, source):
    pip, flags = [sys.executable, "-m", "pip", "--quiet"], ["--no-deps", "--no-build-isolation"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", *flags, "-w", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    site, work = tmp_path / "site", tmp_path / "work"
    subprocess.run([*pip, "install", *flags, "--target", site, package], check=True)
    assert {path.name for path in site.iterdir() if "-info" not in path.name} == {
        "bin",
        "confusion_lab",
        "metrics",
    }
    (work / "pages").mkdir(parents=True)
    for decoy in ("app.py", "metrics.py", "pages/f1.py"):
        (work / decoy).write_text("raise SystemExit('the wrong file ran')")
    title = site / "confusion_lab/lessons/dice/en.toml"  # to tell this copy from the checkout
    title.write_text(title.read_text("utf-8").replace("Dice is F1", "Installed"), "utf-8")
    with Server(
        [site / "bin/confusion-lab", "--no-browser", "--port"], work, PYTHONPATH=str(site)
    ) as server:
        tab = visit("dice", at=server)
        tab.says("Installed for pixels")
        tab.shows(tp=14)
        tab.open("f1")
        tab.shows(fp=int(tab.drag("fp", 1, 0.5)))
        tab.open("predictions")
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"truth,pred\n1,1\n0,1\n0,0"}
        tab.page.locator('input[type="file"]').set_input_files(file)
        tab.shows(tp=1, fp=1)
        assert (
            tab.page.locator(".stApp").evaluate("app => getComputedStyle(app).backgroundColor")
            == "rgb(251, 250, 247)"
        )
