"""How the command behaves among pipes, files and signals."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from confusion_lab.predictions import SAMPLES
from tests.harness import COMMAND

FILE = SAMPLES["rare_positives"].path
on_linux = pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux")


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([COMMAND, *arguments], **options)


@pytest.mark.parametrize("encoding", ["cp949", "cp1252"])
def test_redirected_output_is_utf_8(encoding, tmp_path):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    assert " – " in run("report", FILE, env=env).stdout.decode()
    assert "오류" in run("report", "nothing", "--lang", "ko", env=env).stderr.decode()
    sheets = run("worksheet", "--seed", "1", "--lang", "ko", "--out", tmp_path, env=env)
    assert sheets.returncode == 0 and not sheets.stdout.decode().isascii()


@on_linux
@pytest.mark.parametrize("flags", [[], ["--html", "-"]])
def test_a_closed_pipe_ends_quietly(flags):
    reading, writing = os.pipe()
    os.close(reading)
    done = run("report", FILE, *flags, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@on_linux
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = run("report", FILE, stdout=full)
    assert (done.returncode, done.stderr) == (1, b"confusion-lab: No space left on device\n")


@on_linux
def test_ctrl_c_ends_quietly():
    with subprocess.Popen(
        [COMMAND, "report", "-"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        # More than a pipe holds, so the command is reading by the time this returns.
        child.stdin.write(b"y,p\n" + b"1,1\n" * 100_000)
        child.stdin.flush()
        child.send_signal(signal.SIGINT)
        assert (child.communicate()[1], child.returncode) == (b"", 130)


def test_a_dash_reads_standard_input():
    assert json.loads(run("report", "-", "--json", input=b"y,p\n1,1\n0,1").stdout)["rows"] == 2
    assert run("report", "-", input=b"").stderr.startswith(b"Error: standard input: ")


def test_the_page_can_be_printed_and_names_its_source(command):
    page = command(FILE, "--html", "-", as_json=False).out
    assert page.startswith("<!doctype html>") and "rare_positives.csv" in page
    assert str(FILE.parent) not in page and not Path("-").exists()


def test_the_page_replaces_only_an_earlier_page(command, tmp_path):
    data, link, page = tmp_path / "data.csv", tmp_path / "link.html", tmp_path / "page"
    data.write_text("y,p\n1,1\n0,1\n")
    link.symlink_to(data)
    for source, target in ((FILE, data), (FILE, link), (data, data)):
        assert "another path" in command(source, "--html", str(target), as_json=False).refusal
    assert data.read_text() == "y,p\n1,1\n0,1\n"
    for source in (FILE, data):
        assert command(source, "--html", str(page), as_json=False).status == 0
    assert "data.csv" in page.read_text("utf-8")


@pytest.mark.parametrize(("written", "value"), [("-1e-3", -0.001), ("-0,5", -0.5), ("-5%", -0.05)])
def test_a_negative_threshold_in_any_notation(command, written, value):
    assert command("y,s\n1,2.5\n0,-1.5", "--threshold", written).json["threshold"] == value


def test_an_error_names_its_file_once(command, tmp_path):
    (empty := tmp_path / "empty.csv").touch()
    for path in (empty, tmp_path / "absent.csv"):
        assert command(path).refusal.count(path.name) == 1
