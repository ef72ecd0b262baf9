import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confusion_lab import __version__
from confusion_lab.cli import main
from confusion_lab.lessons import COURSE
from confusion_lab.practice.challenges import CHALLENGES
from confusion_lab.practice.question import APART, read_number
from confusion_lab.practice.questions import KINDS, question
from confusion_lab.text import LANGUAGES, Text

SEEDS = st.integers(0, 10**9)


def test_every_lesson_is_practised():
    assert len(KINDS) >= 12
    assert {question(kind, 0).lesson for kind in KINDS} == COURSE.keys()


@pytest.mark.parametrize("kind", KINDS)
@given(seed=SEEDS)
def test_answers_are_marked_and_mistakes_named(kind, seed):
    asked = question(kind, seed)
    assert question(kind, seed).state == asked.state

    def spellings(value):
        return (
            [value]
            if asked.choices
            else [f"{value:.2f}", f"{value:.0%}", f"{value:.3f}".replace(".", ",")]
        )

    assert {asked.mark(written).verdict for written in spellings(asked.answer)} == {"right"}
    for value in asked.mistakes.values():
        alike = [name for name, other in asked.mistakes.items() if other == pytest.approx(value)]
        assert {asked.mark(written) for written in spellings(value)} == {("wrong", tuple(alike))}
        assert asked.choices or abs(value - asked.answer) >= APART
    for t in map(Text, LANGUAGES):
        words = [
            asked.prompt(t),
            asked.working(t),
            *(t(f"questions.mistakes.{m}") for m in asked.mistakes),
        ]
        assert all(words) and t("app.undefined") not in "".join(words)
        assert asked.choices or asked.solution(t) in asked.working(t)


@pytest.mark.parametrize("kind", KINDS)
@given(seed=SEEDS)
def test_the_linked_lesson_shows_the_answer(kind, seed):
    asked, t = question(kind, seed), Text("en")
    state, rejected = asked.state.from_link(asked.state.link())
    shown = str(COURSE[asked.lesson].frame(state, t).html())
    value = asked.facts.get("after") if asked.choices else asked.answer
    assert not rejected and (value is None or f">{t.write(value)}<" in shown)


def test_mistakes_that_coincide_are_both_named():
    asked = question("read_matrix", 1)
    assert len(asked.mark(f"{asked.mistakes['transposed']:.3f}").mistakes) == 2


@pytest.mark.parametrize(
    "written", ["0.25", "25%", "0,25", "1/4", " .25 ", "25,0 %", "１／４", "¼", "1,000/4,000"]
)
def test_spellings_of_a_quarter(written):
    assert read_number(written) == 0.25


@pytest.mark.parametrize("written", ["", "a", "1/0", "nan", "1e9999", "1..2", "%", "9" * 400])
def test_unreadable_answers(written):
    assert read_number(written) is None


SOLUTIONS = {
    "flattered": [("negatives", "10")],
    "disagree": [("fp", "10"), ("tp", "45")],
    "meet": [("fp", "100")],
    "false_alarms": [("fn", "0"), ("tn", "5000")],
    "needle": [("percent", "0.2"), ("specificity", "0.999")],
    "lopsided": [("recall", "1"), ("precision", "0.02")],
    "background": [("erase_predicted", ",".join(map(str, range(256)))), ("background", "10000")],
    "fine_curve": [("separation", "0.28"), ("positives", "10")],
    "outvoted": [("size_0", "100000")],
}


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_starts_unsolved_and_its_controls_solve_it(name):
    challenge, t = CHALLENGES[name], Text("en")
    lesson = challenge.lesson
    start = str(lesson.frame(lesson.opening, t).html())
    assert not challenge.is_solved(lesson.opening) and "Not yet" in start
    for control, _ in SOLUTIONS[name]:
        assert f'name="{control}"' in start or f'data-paint="{control.partition("_")[2]}"' in start
    state, refused = lesson.apply(lesson.opening, SOLUTIONS[name])
    assert not refused and "Solved" in lesson.frame(state, t).summary


@pytest.mark.parametrize("language", LANGUAGES)
def test_worksheets(tmp_path, language):
    def write(folder, seed, copies):
        flags = ["--seed", seed, "--copies", copies, "--lang", language]
        assert main(["worksheet", *flags, "--out", str(tmp_path / folder)]) == 0
        return {path.name: path.read_text("utf-8") for path in (tmp_path / folder).iterdir()}

    def questions(page):
        return re.findall(r"<li>(.*?)</li>", page, re.S)

    files = write("a", "2026", "30")
    assert files == write("b", "2026", "30")
    first = files["seed-2026-sheet-001.html"]
    assert first == write("c", "2026", "1")["seed-2026-sheet-001.html"]
    assert questions(first) != questions(write("d", "7", "1")["seed-7-sheet-001.html"])
    assert len({tuple(questions(page)) for name, page in files.items() if "sheet-" in name}) == 30
    assert "2026" in first and __version__ in first and " = " not in "".join(questions(first))
    assert (
        len(questions(files["seed-2026-key.html"]))
        == len(questions(files["seed-2026-sheets.html"]))
        == 300
    )


def test_a_folder_that_cannot_be_written(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["worksheet", "--seed", "1", "--out", str(tmp_path / "file")]) == 2
    assert "--out" in capsys.readouterr().err
