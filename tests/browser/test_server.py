"""The routes, the command, and the app as it is installed elsewhere."""

import gzip
import json
import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from confusion_lab.lessons import COURSE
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


def get(server, path, method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def test_a_frame_leaves_out_what_the_browser_has(server):
    first = json.loads(get(server, "/lab/frame/f1?tp=90&fn=10")[1])
    query = f"{first['query']}&known={first['checksum']}&change=tp:50"
    second = json.loads(get(server, f"/lab/frame/f1?{query}")[1])
    assert second["query"] == "tp=50&fn=50&fp=200&tn=0" and "0.286" in second["values"]
    assert second["template"] is None and first["template"].count("<?>") == len(second["values"])


@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        ("frame/nothing", 404, "no such lesson"),
        ("frame/predictions", 404, "no such lesson"),
        ("anything/else", 404, "no such route"),
        ("static/1/app.py", 404, "no such file"),
        ("frame/f1?tp=-1", 400, "tp"),
        ("charts/threshold?positives=999999999", 400, "positives"),
        ("frame/f1?lang=xx", 400, "lang"),
        ("frame/f1?size=3", 400, "size"),
        ("frame/f1?change=explode:1", 400, "control"),
        ("frame/f1?" + "&".join(["change=swap"] * 9), 400, "at most"),
        ("frame/f1?" + "known=1&" * 100, 400, "too many"),
        ("frame/f1?tp=" + "1" * 20_000, 414, "longer"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_routes_refuse_clearly(server, path, status, reason):
    answer = get(server, f"/lab/{path}")
    assert answer[0] == status and reason in answer[1].decode()


def test_the_socket_answers_as_the_route_does_and_outlives_bad_input(server):
    with connect(f"ws://127.0.0.1:{server.port}/lab/frame/f1", proxy=None) as line:
        for bad, reason in [
            ("tp=-1", "bad value for tp"),
            (b"\0", "text"),
            ("1" * 20_000, "longer"),
        ]:
            line.send(bad)
            assert reason in line.recv()
        line.send("tp=7&change=fp:3")
        assert line.recv().encode() == get(server, "/lab/frame/f1?tp=7&change=fp:3")[1]


def test_routes_take_no_posts(server):
    assert get(server, "/lab/frame/f1", "POST")[0] == 405


@settings(max_examples=300)
@given(
    data=st.data(), kind=st.sampled_from(["frame", "charts"]), name=st.sampled_from(list(COURSE))
)
def test_no_request_breaks_a_route(server, data, kind, name):
    values = (
        st.text(max_size=12) | st.integers().map(str) | st.floats().map(str) | st.just("counts.9")
    )
    fields = [*vars(COURSE[name].opening)]
    controls = [*fields, *COURSE[name].actions, "load", *(f"{field}.rung" for field in fields)]
    state = data.draw(st.dictionaries(st.sampled_from(fields), values, max_size=1))
    changes = data.draw(st.lists(st.tuples(st.sampled_from(controls), values), max_size=4))
    query = urlencode([*state.items(), *(("change", ":".join(c)) for c in changes)])
    assert get(server, f"/lab/{kind}/{name}?{query}")[0] in (200, 400)


def test_big_files_go_out_compressed_and_cached(server):
    bundle = re.search(r'src="\.(/static/js/index.*?)"', get(server, "/")[1].decode())[1]
    for path in (bundle, "/lab/static/1/plotly.min.js"):
        _, body, headers = get(server, path, **{"Accept-Encoding": "gzip"})
        assert gzip.decompress(body) == get(server, path)[1]
        assert "immutable" in headers["cache-control"]


def test_the_matrix_shows_without_plotly(visit):
    tab = visit("matrix")
    tab.page.route("**/plotly.min.js", lambda _: None)
    tab.follow("F1 vs macro-F1")
    tab.shows(f1=0.5)
    tab.shows(fp=int(tab.drag("fp", 1, 0.5)))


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
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        upgrade |= {"Sec-WebSocket-Key": "A" * 22 + "==", "Origin": "http://elsewhere.invalid"}
        assert get(server, "/_stcore/stream", **upgrade)[0] == 403
        with pytest.raises(OSError):
            socket.create_connection(("127.0.0.2", server.port), timeout=2)
        assert "WATCHING" in server.output and "OUTSIDE" not in server.output
        assert "COLLECTED" not in server.output, "runner.postScriptGC no longer holds"


def test_a_busy_port_gets_a_clear_message(server):
    result = subprocess.run(
        [COMMAND, "--port", str(server.port)],
        capture_output=True,
        text=True,
        env=server.environment,
    )
    assert result.returncode == 2 and f"Port {server.port} is already in use" in result.stderr


def test_under_a_sub_path(visit):
    with Server(
        [*streamlit_run("app.py")[:-1], "--server.baseUrlPath=course/lab", "--server.port"]
    ) as server:
        tab = visit("course/lab/imbalance", at=server)
        tab.drag("percent", 0.2, 1, release=False)
        tab.shows(tp=7992)
        tab.page.mouse.up()
        wait_for_charts(tab.page)
        tab.follow("F1 vs macro-F1")
        tab.shows(fp=int(tab.drag("fp", 1, 0.5, release=False)))
        tab.page.mouse.up()
        tab.press("Share")
        tab.says(f"{server.url}course/lab/?tp=100")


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
    title = site / "confusion_lab/text/en/dice.toml"  # to tell this copy from the checkout
    title.write_text(title.read_text("utf-8").replace("Dice is F1", "Installed"), "utf-8")
    with Server(
        [site / "bin/confusion-lab", "--no-browser", "--port"], work, PYTHONPATH=str(site)
    ) as server:
        tab = visit("dice", at=server)
        tab.says("Installed for pixels")
        tab.shows(tp=14)
        tab.follow("F1 vs macro-F1")
        tab.shows(fp=int(tab.drag("fp", 1, 0.5, release=False)))
        assert (
            tab.page.locator(".stApp").evaluate("app => getComputedStyle(app).backgroundColor")
            == "rgb(251, 250, 247)"
        )
