"""`confusion-lab worksheet`: write homework sheets and their key."""

import argparse
import sys
from pathlib import Path

from confusion_lab.commands import whole_number
from confusion_lab.practice import LARGEST_SEED, MOST_COPIES
from confusion_lab.text import LANGUAGES, Text


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=whole_number(0, LARGEST_SEED),
        required=True,
        metavar="N",
        help="the same seed gives the same sheets, in one version",
    )
    parser.add_argument(
        "--copies",
        type=whole_number(1, MOST_COPIES),
        default=1,
        metavar="N",
        help="one for each student (default: 1)",
    )
    parser.add_argument(
        "--lessons",
        type=_lessons,
        metavar="LIST",
        help="the lessons taught so far, with commas (default: all)",
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")
    parser.set_defaults(run=run)


def _lessons(written: str) -> tuple[str, ...]:
    from confusion_lab.practice.questions import lessons_among

    try:
        return lessons_among(written.split(","))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def run(options: argparse.Namespace) -> int:
    from confusion_lab.practice.state import Homework
    from confusion_lab.practice.worksheets import draw_sheets, printable, sheets_and_key

    t, seed = Text(options.lang), options.seed
    homework = Homework(seed=seed, copies=options.copies)
    if options.lessons:
        homework = homework.but(lessons=options.lessons)
    sheets = draw_sheets(homework)
    pages = sheets_and_key(sheets, homework, t)
    for number, sheet in sheets.items():
        pages[f"seed-{seed}-sheet-{number:03}.html"] = printable({number: sheet}, homework, t)
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        for name, page in pages.items():
            (options.out / name).write_text(page, encoding="utf-8")
    except OSError as error:
        print(
            t("practice.homework.unwritable", folder=options.out, cause=error.strerror),
            file=sys.stderr,
        )
        return 2
    print(t("practice.homework.written", copies=options.copies, folder=options.out, seed=str(seed)))
    return 0
