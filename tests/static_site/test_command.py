"""What the command does when something is missing, and what it leaves on the disk."""

import hashlib
import io
import os
import sys
import tarfile

import pytest

from confusion_lab.cli import main
from confusion_lab.static_site import BuildError, downloads, folder, tools
from confusion_lab.static_site.downloads import Pin


def contents(path):
    return {
        file.relative_to(path).as_posix(): file.read_bytes()
        for file in path.rglob("*")
        if file.is_file() and file.name != folder.RECORD
    }


@pytest.fixture
def site(tmp_path, monkeypatch, capsys):
    """Runs the command with an empty cache, and returns its complaint."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("LANG", "C")

    def run():
        assert main(["site", "--out", str(tmp_path / "out")]) == 2
        return capsys.readouterr().err

    return run


@pytest.fixture
def npm(monkeypatch):
    """Puts a line of Python in the place of every tool. `folder` is where it should write."""

    def pretend(line):
        script = f"import pathlib, sys; folder = pathlib.Path(sys.argv[-1]); {line}"
        monkeypatch.setattr(tools, "command_for", lambda _: [sys.executable, "-c", script])

    return pretend


def test_without_node(site, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Install Node.js" in site()
    assert not (tmp_path / "out").exists()


def test_without_a_network(site, npm, tmp_path):
    npm("sys.exit('network is unreachable')")
    complaint = site()
    assert "npm could not fetch pyodide" in complaint and "network is unreachable" in complaint
    assert contents(tmp_path) == {} and not (tmp_path / "out").exists()


def test_a_download_with_the_wrong_hash_is_not_kept(site, npm, tmp_path):
    npm("(folder / 'pyodide.tgz').write_text('something else')")
    assert "not the expected file" in site()
    assert contents(tmp_path) == {}


def test_the_cache_is_used_and_checked(npm, tmp_path):
    packed, member = io.BytesIO(), tarfile.TarInfo("package/LICENSE")
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(member)
    pin, fetched = Pin("npm", "tiny", "1", hashlib.sha256(packed.getvalue()).hexdigest()), []
    npm(f"(folder / 'tiny.tgz').write_bytes({packed.getvalue()})")
    for _ in range(2):
        assert downloads.files_of(pin, tmp_path, fetched.append) == {"LICENSE": b""}
    assert fetched == [pin]
    (tmp_path / pin.sha256).write_text("damaged")
    assert downloads.files_of(pin, tmp_path, fetched.append) == {"LICENSE": b""}
    assert fetched == [pin, pin]


@pytest.mark.parametrize("name", ["out", "out/index.html", "out/.git/HEAD"])
def test_what_it_did_not_make_is_left_alone(site, tmp_path, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert "not a site that this command wrote" in site()
    assert contents(tmp_path) == {name: b"mine"}


def test_a_new_build_replaces_the_last_and_keeps_the_users_files(tmp_path):
    folder.write(tmp_path, {"index.html": b"old", "lab/old/site.js": b"old"})
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "lab/notes.txt").write_text("mine")
    folder.write(tmp_path, {"index.html": b"new", "lab/new/site.js": b"new"})
    after = {"index.html": b"new", "lab/new/site.js": b"new"}
    after |= {"CNAME": b"mine", "lab/notes.txt": b"mine"}
    assert contents(tmp_path) == after and not (tmp_path / "lab/old").exists()
    with pytest.raises(BuildError, match="in_the_way"):
        folder.write(tmp_path, {"CNAME": b"ours"})
    assert contents(tmp_path) == after


@pytest.mark.parametrize("before", [None, {}, {"a": b"old", "lab/b": b"old"}])
def test_an_interrupted_build_changes_nothing(tmp_path, monkeypatch, before):
    out, move = tmp_path / "out", os.renames
    if before is not None:
        out.mkdir()
    if before:
        folder.write(out, before)
    listed = sorted(tmp_path.rglob("*"))

    def interrupted(source, target):
        if target == out / "lab/c":
            raise KeyboardInterrupt
        move(source, target)

    monkeypatch.setattr(os, "renames", interrupted)
    with pytest.raises(KeyboardInterrupt):
        folder.write(out, {"a": b"new", "lab/c": b"new"})
    assert sorted(tmp_path.rglob("*")) == listed and contents(out) == (before or {})
