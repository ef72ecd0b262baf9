"""`confusion-lab report`: judge the predictions in a file."""

import argparse
import io
import math
import sys
from dataclasses import fields
from pathlib import Path

from confusion_lab.text import LANGUAGES, Text

BAD_INPUT = 2


def declare(parser: argparse.ArgumentParser) -> None:
    parser.description = "Judge the predictions in a file. Whatever no flag settles is guessed."
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="CSV, TSV, xlsx or Parquet")
    add("--truth", metavar="COL", help="the column of true labels")
    add("--prediction", metavar="COL", help="the column of predicted labels")
    add(
        "--score",
        metavar="COL",
        dest="scores",
        action="append",
        help="a column of scores; repeat it for two competing models, or for one column a class",
    )
    add("--count", metavar="COL", help="the column that says how many cases each row stands for")
    for role, field in (("prediction", "prediction"), ("score", "scores"), ("count", "count")):
        none = [] if field == "scores" else ""
        add(
            f"--no-{role}",
            dest=field,
            action="store_const",
            const=none,
            help=f"use no {role} column",
        )
    add("--positive", metavar="LABEL", help="the class that is sought")
    add("--threshold", metavar="T", type=threshold, help="scores at or above it are positive")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--letter-case", choices=("merge", "keep"), help="whether Cat and cat are one class")
    add("--na", choices=("missing", "class"), help="what a label such as NA is")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument("--html", type=Path, metavar="OUT", help="write a self-contained page")
    add("--lang", choices=LANGUAGES, default="en", help="the language of the report")
    parser.set_defaults(run=run)


def threshold(written: str) -> float:
    """A number as the file might write it: 0.35, 0,35 or 35%."""
    value = float(written.replace(",", ".").replace("%", "e-2"))
    if not math.isfinite(value):
        raise ValueError(written)
    return value


def run(options: argparse.Namespace) -> int:
    from confusion_lab.predictions import Choices, InputError
    from confusion_lab.report import analyse
    from confusion_lab.report.exports.data import json_report
    from confusion_lab.report.exports.plain import printable, text_report

    text = Text(options.lang)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a label may be beyond the terminal's encoding
        sys.stdout.reconfigure(errors="backslashreplace")

    def tell(kind: str, message: str) -> None:
        print(printable(text(f"reading.prefix.{kind}", message=message)), file=sys.stderr)

    def show(stage: str) -> None:
        if sys.stderr.isatty():
            print(
                f"\r\x1b[K{stage and text(f'reading.stage.{stage}')}",
                end="",
                file=sys.stderr,
                flush=True,
            )

    given = {field.name: getattr(options, field.name, None) for field in fields(Choices)}
    given["scores"] = None if options.scores is None else tuple(options.scores)
    try:
        try:
            report = analyse(options.file, Choices(**given), show)
        finally:
            show("")
        for notice in report.warnings:
            tell("warning", notice.render(text, flags=True))
        if options.html:
            from confusion_lab.report.html import html_report

            _save(html_report(report, text), options.html, options.file)
    except InputError as error:
        tell("error", error.notice.render(text, flags=True))
        return BAD_INPUT
    if not options.html:
        print(json_report(report, text) if options.json else text_report(report, text))
    return 0


def _save(page: str, path: Path, source: Path) -> None:
    from confusion_lab.predictions import InputError

    try:
        if path.exists() and path.samefile(source):
            raise InputError("overwrite", path=path)
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError("unwritable", path=path, reason=error.strerror) from None
