"""Printable homework: one sheet a student, and a separate key."""

import io
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup

from confusion_lab import __version__
from confusion_lab.figures.styles import stylesheet
from confusion_lab.lessons.shared.question import Question
from confusion_lab.live.markup import template
from confusion_lab.live.page import File
from confusion_lab.practice.marking import Sheets, key_table, question_bank
from confusion_lab.practice.questions import TOPICS, kinds_of, question
from confusion_lab.practice.state import Homework
from confusion_lab.text import Text

QUESTIONS_A_SHEET = 10
# A sheet is cut into pages here, since not every browser repeats a header on paper.
QUESTIONS_A_PAGE = 5


def draw_sheets(homework: Homework) -> Sheets:
    """Everyone gets the same kinds, with their own numbers.

    A sheet does not depend on the number of copies, so printing more leaves the first ones alone.
    """
    seed, lessons = homework.seed, homework.lessons
    kinds = _kinds(Random(f"sheets {seed}"), lessons)
    return {
        number: _sheet(kinds, f"sheet {seed} {number}", lessons)
        for number in range(1, homework.copies + 1)
    }


def printable(sheets: Sheets, homework: Homework, t: Text, *, key: bool = False) -> str:
    """A self-contained page that prints each sheet, or each sheet's answers, on new paper."""
    return template(Path(__file__).with_suffix(".html")).render(
        sheets=sheets,
        seed=str(homework.seed),
        lessons="" if homework.lessons == tuple(TOPICS) else ",".join(homework.lessons),
        version=__version__,
        a_page=QUESTIONS_A_PAGE,
        wrong_answers=_wrong_answers,
        t=t,
        key=key,
        css=Markup(stylesheet()),
    )


def sheets_and_keys(sheets: Sheets, homework: Homework, t: Text) -> dict[str, str]:
    seed = homework.seed
    return {
        f"seed-{seed}-sheets.html": printable(sheets, homework, t),
        f"seed-{seed}-key.html": printable(sheets, homework, t, key=True),
        f"seed-{seed}-key.csv": key_table(sheets, seed, t),
        f"seed-{seed}-moodle.gift": question_bank(sheets, seed, t),
    }


def zipped(homework: Homework, t: Text) -> File:
    """One file, so that sheets cannot be handed out with the key of another seed."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, text in sheets_and_keys(draw_sheets(homework), homework, t).items():
            entry = ZipInfo(name)  # It has no date of today, so the same link gives the same file.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, ZIP_DEFLATED)
    return File(f"homework-seed-{homework.seed}.zip", content.getvalue())


def _kinds(random: Random, lessons: Sequence[str]) -> list[str]:
    """At least one kind from each lesson. Where there are too few, some come more than once."""
    offered = kinds_of(",".join(lessons))
    chosen = [random.choice(kinds_of(lesson)) for lesson in lessons]
    others = [kind for kind in offered if kind not in chosen]
    while (missing := QUESTIONS_A_SHEET - len(chosen)) > 0:
        chosen += random.sample(others, min(missing, len(others)))
        others = offered
    return sorted(chosen, key=offered.index)


def _sheet(kinds: Sequence[str], seed: str, lessons: Sequence[str]) -> list[Question]:
    """A kind that comes again gets other numbers, if a few draws find any."""
    sheet: list[Question] = []
    for kind in kinds:
        seeds = (f"{seed} {again}" if again else seed for again in count())
        for drawn in (question(kind, each, lessons) for each in islice(seeds, 50)):
            if not any(earlier.kind == kind and earlier.link == drawn.link for earlier in sheet):
                break
        sheet.append(drawn)
    return sheet


def _wrong_answers(asked: Question, t: Text) -> dict[str, list[str]]:
    """For the key: what the common mistakes give, and with each value all that give it."""
    causes = defaultdict[str, list[str]](list)
    for name, mistake in asked.mistakes.items():
        causes[t.write(mistake.gives)].append(asked.explain(name, t))
    return causes
