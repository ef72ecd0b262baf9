"""Homework from the command and from the page."""

import base64
import io
import re
from zipfile import ZipFile

import pytest

from confusion_lab import __version__
from confusion_lab.cli import main
from confusion_lab.live.answer import Message
from confusion_lab.practice.questions import TOPICS, kinds_of
from confusion_lab.practice.state import Homework
from confusion_lab.practice.worksheets import draw_sheets
from confusion_lab.sitemap import answer_for_page
from confusion_lab.text import LANGUAGES


def write(folder, seed, copies, *flags):
    assert (
        main(["worksheet", "--seed", seed, "--copies", copies, *flags, "--out", str(folder)]) == 0
    )
    return files_in(folder)


def files_in(folder):
    return {path.name: path.read_bytes().decode() for path in folder.iterdir() if path.is_file()}


def questions(page):
    return re.findall(r"<li>(.*?)</li>", page, re.S)


@pytest.mark.parametrize("language", LANGUAGES)
def test_worksheets(tmp_path, language):
    flags = "--lang", language
    files = write(tmp_path / "a", "2026", "30", *flags)
    assert files == write(tmp_path / "b", "2026", "30", *flags)
    first = files["seed-2026-sheet-001.html"]
    assert first == write(tmp_path / "c", "2026", "1", *flags)["seed-2026-sheet-001.html"]
    other = write(tmp_path / "d", "7", "1", *flags)["seed-7-sheet-001.html"]
    assert questions(first) != questions(other)
    assert len({tuple(questions(page)) for name, page in files.items() if "sheet-" in name}) == 30
    assert __version__ in first and __version__ in files["seed-2026-key.html"]
    assert "2026" in first and " = " not in "".join(questions(first))
    assert [len(questions(files[f"seed-2026-{name}.html"])) for name in ("sheets", "key")] == [
        300
    ] * 2


def test_the_page_gives_the_commands_files_in_one_zip(tmp_path):
    changes = [("seed", "2718"), ("copies", "3"), ("taught", "matrix")]
    link = {"page": "practice", "query": "mode=homework&lessons=f1", "changes": changes}
    assert "seed=2718&copies=3&lessons=f1%2Cmatrix" in answer_for_page(Message(**link))["query"]
    reply = answer_for_page(Message(**link, want="file", about="homework"))
    archive = ZipFile(io.BytesIO(base64.b64decode(reply["content"])))
    files = write(tmp_path, "2718", "3", "--lessons", "matrix,f1")
    assert archive.namelist() == [
        f"seed-2718-{name}" for name in ("sheets.html", "key.html", "key.csv", "moodle.gift")
    ]
    assert all(archive.read(name).decode() == files[name] for name in archive.namelist())


@pytest.mark.parametrize("lessons", [*TOPICS, "f1,matrix", ",".join(TOPICS)])
def test_homework_keeps_to_the_lessons_taught(lessons):
    taught = lessons.split(",")
    for sheet in draw_sheets(Homework(seed=5, copies=2, lessons=lessons)).values():
        assert len(sheet) >= 10 and {each.kind for each in sheet} <= {*kinds_of(lessons)}
        assert {name for each in sheet for name in (each.shown_in, *each.needs)} <= {*taught}
        assert all({each.kind for each in sheet} & {*kinds_of(name)} for name in taught)


def test_the_first_lessons_homework_does_without_the_letters(tmp_path):
    key = write(tmp_path, "1", "1", "--lessons", "f1")["seed-1-key.html"]
    assert len(set(questions(key))) == 10
    assert not re.search(r"\b(TP|FN|FP|TN)\b", "".join(questions(key)))


def test_homework_needs_a_lesson_that_exists(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["worksheet", "--seed", "1", "--lessons", "f1,maths", "--out", str(tmp_path)])
    assert "harmonic_mean" in capsys.readouterr().err
    last = Message(page="practice", query="mode=homework&lessons=f1", changes=[("taught", "f1")])
    assert answer_for_page(last)["refusal"] == "Homework needs at least one lesson."


@pytest.mark.parametrize("again", [("2",), ("5",), ("3", "--lessons", "f1"), ("3", "--lang", "ko")])
def test_other_homework_of_the_seed_is_set_aside_whole(tmp_path, capsys, again):
    used = tmp_path / "used"
    first = write(used, "1", "3")
    others = {"seed-1-notes.txt": "mine", "seed-11-key.html": "another seed"}
    for name, text in others.items():
        (used / name).write_text(text)
    assert write(used, "1", *again) == write(tmp_path / "new", "1", *again) | others
    assert files_in(used / "seed-1-earlier-1") == first
    assert "seed-1-earlier-1" in capsys.readouterr().out


def test_the_same_homework_again_moves_nothing_unless_it_was_edited(tmp_path):
    assert write(tmp_path, "1", "1") == write(tmp_path, "1", "1")
    assert not list(tmp_path.glob("*earlier*"))
    for number in (1, 2):
        (tmp_path / "seed-1-key.csv").write_text(f"marks {number}")
        write(tmp_path, "1", "1")
    kept = [files_in(tmp_path / f"seed-1-earlier-{at}")["seed-1-key.csv"] for at in (1, 2)]
    assert kept == ["marks 1", "marks 2"]


def test_a_folder_that_cannot_be_written(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["worksheet", "--seed", "1", "--out", str(tmp_path / "file")]) == 2
    assert "--out" in capsys.readouterr().err
