"""`confusion-lab worksheet`: write homework sheets and their key."""

import argparse
import re
import sys
from itertools import count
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
    from confusion_lab.practice.worksheets import draw_sheets, printable, sheets_and_keys

    t, seed = Text(options.lang), options.seed
    homework = Homework(seed=seed, copies=options.copies)
    if options.lessons:
        homework = homework.but(lessons=options.lessons)
    sheets = draw_sheets(homework)
    texts = sheets_and_keys(sheets, homework, t)
    for number, sheet in sheets.items():
        texts[f"seed-{seed}-sheet-{number:03}.html"] = printable({number: sheet}, homework, t)
    files = {name: text.encode() for name, text in texts.items()}
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        if aside := _set_aside(options.out, seed, files):
            print(t("practice.homework.set_aside", folder=aside, seed=str(seed)))
        for name, content in files.items():
            (options.out / name).write_bytes(content)
    except OSError as error:
        print(
            t("practice.homework.unwritable", folder=options.out, cause=error.strerror),
            file=sys.stderr,
        )
        return 2
    print(t("practice.homework.written", copies=options.copies, folder=options.out, seed=str(seed)))
    return 0


def _set_aside(folder: Path, seed: int, files: dict[str, bytes]) -> Path | None:
    """Moves other homework of this seed into a new folder, and returns that.

    It moves whole, since its sheets may have been handed out and then still need their key.
    """
    ours = re.compile(rf"seed-{seed}-((sheets|sheet-\d{{3}}|key)\.html|key\.csv|moodle\.gift)")
    earlier = [path for path in folder.iterdir() if ours.fullmatch(path.name) and path.is_file()]
    if all(path.read_bytes() == files.get(path.name) for path in earlier):
        return None
    places = (folder / f"seed-{seed}-earlier-{number}" for number in count(1))
    aside = next(place for place in places if not place.exists())
    aside.mkdir()
    for path in earlier:
        path.rename(aside / path.name)
    return aside
