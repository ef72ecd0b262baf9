"""`confusion-lab report`: judge the predictions in a file."""

import argparse
import atexit
import gc
import math
import re
import sys
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from confusion_lab.text import LANGUAGES, Text

if TYPE_CHECKING:
    from confusion_lab.report import Report

BAD_INPUT = 2
STANDARD_STREAM = "-"


class RefusalError(Exception):
    """A flag that cannot be followed: the key of the message, and its values."""


def declare(parser: argparse.ArgumentParser) -> None:
    parser.description = "Judge the predictions in a file. Whatever no flag settles is guessed."
    # Before Python 3.14, argparse takes a negative number such as -1e-3 for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    parser.add_argument(
        "file", metavar="FILE", help="a table or a confusion matrix; - reads standard input"
    )
    _declare_reading(parser.add_argument_group("reading the file").add_argument)
    _declare_rows(parser.add_argument_group("choosing the rows").add_argument)
    _declare_labels(parser.add_argument_group("reading the labels").add_argument)
    _declare_judging(parser.add_argument_group("judging the models").add_argument)
    output = parser.add_argument_group("output")
    kind = output.add_mutually_exclusive_group()
    kind.add_argument("--json", action="store_true", help="print one JSON object")
    kind.add_argument("--html", metavar="OUT", help="write a self-contained page; - prints it")
    output.add_argument("--lang", choices=LANGUAGES, default="en", help="the report's language")
    parser.set_defaults(run=run)


def _declare_reading(add: Callable[..., object]) -> None:
    add("--truth", metavar="COL", help="the column of true labels")
    repeated = {
        "prediction": "a column of predicted labels; repeat it for several models",
        "score": "a column of scores; repeat it for several models, or for one column a class",
    }
    for role, meaning in repeated.items():
        add(f"--{role}", metavar="COL", dest=f"{role}s", action="append", help=meaning)
        none = f"use no {role} column"
        add(f"--no-{role}", dest=f"{role}s", action="store_const", const=[], help=none)
    add("--count", metavar="COL", help="the column that says how many cases each row stands for")
    add("--no-count", dest="count", action="store_const", const="", help="use no count column")
    add("--weight", metavar="COL", help="the column of sample weights")
    add("--no-weight", dest="weight", action="store_const", const="", help="use no weights")
    add("--rows", choices=("truth", "predictions"), help="what a confusion matrix has in its rows")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="the encoding of a text file, such as cp949")


def _declare_rows(add: Callable[..., object]) -> None:
    none = {"action": "store_const", "const": []}
    where = "judge only these rows; repeat it for other columns, or for more values of one"
    add("--where", metavar="COL=VALUE", action="append", help=where)
    add("--all-rows", dest="where", **none, help="judge training rows too")
    models = "the column whose values are models; repeat it for a grid of settings"
    add("--model-column", metavar="COL", dest="model_columns", action="append", help=models)
    add("--no-model-column", dest="model_columns", **none, help="take each row as its own case")
    add("--per", metavar="COL", help="also judge each of this column's groups; folds by default")
    add("--no-per", dest="per", action="store_const", const="", help="give only the pooled result")
    add("--unanswered", choices=("wrong", "skip"), help="what a missing predicted label is")


def _declare_labels(add: Callable[..., object]) -> None:
    add("--positive", metavar="LABEL", help="the class that is sought")
    add("--score-of", metavar="LABEL", help="the class that a high score stands for")
    same = "the true label that a predicted one means; repeat it for each"
    add("--same", metavar="PREDICTED=TRUE", action="append", help=same)
    add("--letter-case", choices=("merge", "keep"), help="whether Cat and cat are one class")
    add("--na", choices=("missing", "class"), help="what a label such as NA or -100 is")


def _declare_judging(add: Callable[..., object]) -> None:
    add(
        "--threshold",
        metavar="T",
        dest="thresholds",
        action="append",
        type=_number("a number"),
        help="scores at or above it are positive; repeat it to give each model its own",
    )
    add(
        "--by",
        metavar="MEASURE",
        type=lambda written: written.lower().replace("-", "_"),
        help="what to rank several models by, such as f1, macro_f1 or roc_auc",
    )
    add(
        "--share",
        metavar="P",
        type=_number("between 0 and 1, such as 0.02 or 2%", lambda share: 1e-12 <= share < 1),
        help="the share of positives where the model will be used",
    )
    add(
        "--miss-cost",
        metavar="C",
        type=_number("a number above 0, such as 5 or 1000", lambda cost: 0 < cost <= 1e12),
        help="how many false alarms are as bad as one miss",
    )


def _number(allowed: str, fits: Callable[[float], bool] = math.isfinite) -> Callable[[str], float]:
    """An argparse type for a number as a file might write it: 0.35, 0,35 or 35%."""

    def parse(written: str) -> float:
        try:
            value = float(written.replace(",", ".").replace("%", "e-2"))
        except ValueError:
            value = math.nan
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", written):
            raise argparse.ArgumentTypeError(f"{written} can be read two ways: use no comma")
        if not fits(value):
            raise argparse.ArgumentTypeError(f"must be {allowed}, not {written!r}")
        return value

    return parse


def run(options: argparse.Namespace) -> int:
    gc.set_threshold(100_000)  # The imports make many objects and no garbage.
    from confusion_lab.predictions import InputError
    from confusion_lab.report.exports.plain import printable

    atexit.register(gc.freeze)  # Spares the exit a walk through all that NumPy and Arrow loaded.
    text = Text(options.lang)
    is_piped = options.file == STANDARD_STREAM
    source = text("report.command.standard_input") if is_piped else options.file

    def tell(kind: str, message: str) -> None:
        print(printable(text(f"reading.prefix.{kind}", message=message)), file=sys.stderr)

    try:
        _check_page_path(options)
        report = _as_asked(_read(options, text), options)
        for notice in report.warnings:
            tell("warning", notice.render(text, flags=True))
        _write(report, options, Path(source).name, text)
    except InputError as error:
        message = error.notice.render(text, flags=True)
        tell("error", message if "path" in error.notice.values else f"{source}: {message}")
        return BAD_INPUT
    except RefusalError as refusal:
        key, values = refusal.args
        tell("error", text(f"report.command.{key}", source=source, **values))
        return BAD_INPUT
    return 0


def _read(options: argparse.Namespace, text: Text) -> "Report":
    from confusion_lab.predictions import Choices
    from confusion_lab.report import analyse

    def show(stage: str) -> None:
        if sys.stderr.isatty():
            words = stage and text(f"reading.stage.{stage}")
            print(f"\r\x1b[K{words}", end="", file=sys.stderr, flush=True)

    given = {field.name: getattr(options, field.name, None) for field in fields(Choices)}
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    if options.thresholds and len(options.thresholds) == 1:
        given["threshold"] = options.thresholds[0]
    source = sys.stdin.buffer if options.file == STANDARD_STREAM else Path(options.file)
    try:
        return analyse(source, Choices(**given), show)
    finally:
        show("")


def _as_asked(report: "Report", options: argparse.Namespace) -> "Report":
    from confusion_lab.report.analysis.leaderboard import rankable
    from confusion_lab.report.analysis.production import production

    if len(given := options.thresholds or []) > 1:
        scored = [place for place, model in enumerate(report.tallies.models) if model.scores]
        if len(given) != len(scored):
            raise RefusalError("thresholds", {"given": len(given), "models": len(scored)})
        own = dict(zip(scored, given, strict=True))
        report = replace(report, thresholds=tuple(map(own.get, range(len(report.thresholds)))))
    if options.by and not any(options.by in model.measures for model in report.every_model):
        raise RefusalError("by", {"by": options.by, "options": ", ".join(rankable(report))})
    report = replace(report, by=options.by, share=options.share, miss_cost=options.miss_cost)
    if (options.share or options.miss_cost) and production(report) is None:
        raise RefusalError("one_sided" if report.positive else "no_positive", {})
    return report


def _check_page_path(options: argparse.Namespace) -> None:
    """Only an earlier web page may be replaced: `--html a.csv b.csv` is an easy slip."""
    if options.html in (None, STANDARD_STREAM):
        return
    path, source = Path(options.html), Path(options.file)
    try:
        if not (path.is_file() and path.stat().st_size):
            return
        if source.exists() and path.samefile(source):
            raise RefusalError("overwrite_source", {"path": path})
        with path.open("rb") as file:
            is_page = file.read(14).lower() == b"<!doctype html"
    except OSError as error:
        raise RefusalError("unwritable", {"path": path, "reason": error.strerror}) from None
    if not (is_page or path.resolve().suffix.lower() in (".html", ".htm")):
        raise RefusalError("overwrite", {"path": path})


def _write(report: "Report", options: argparse.Namespace, source: str, text: Text) -> None:
    from confusion_lab.report.exports.data import json_report
    from confusion_lab.report.exports.plain import text_report

    if options.html is None:
        print(json_report(report, text) if options.json else text_report(report, text))
        return
    from confusion_lab.report.exports.html import html_report

    page = html_report(report, text, source=source)
    if options.html == STANDARD_STREAM:
        print(page)
        return
    try:
        Path(options.html).write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise RefusalError("unwritable", {"path": options.html, "reason": error.strerror}) from None
