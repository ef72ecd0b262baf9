"""The pandas and scikit-learn lines that print a report's numbers."""

import math
import textwrap
from collections.abc import Iterator
from itertools import compress

import numpy as np

from confusion_lab.predictions.spelling import NOT_AVAILABLE
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.wording.rare_sections import numpy_lines
from metrics import Ranking

OF_LABELS = {
    "accuracy": "accuracy_score(y_true, y_pred",
    "balanced_accuracy": "balanced_accuracy_score(y_true, y_pred",
    "macro_f1": "f1_score(y_true, y_pred, average='macro'",
    "micro_f1": "f1_score(y_true, y_pred, average='micro'",
    "weighted_f1": "f1_score(y_true, y_pred, average='weighted'",
    "mcc": "matthews_corrcoef(y_true, y_pred",
    "kappa": "cohen_kappa_score(y_true, y_pred",
    "precision": "precision_score(y_true == positive, y_pred == positive",
    "recall": "recall_score(y_true == positive, y_pred == positive",
    "specificity": "recall_score(y_true != positive, y_pred != positive",
    "npv": "precision_score(y_true != positive, y_pred != positive",
    "f1": "f1_score(y_true == positive, y_pred == positive",
}
OF_SCORES = {"roc_auc": "roc_auc_score", "average_precision": "average_precision_score"}
MOST_STEPS = 5_000


def sklearn_lines(report: Report, source: str | None) -> str:
    """A script that prints the measures that are defined, and leaves them in `results`.

    It reads the file called `source` if that is a plain one. For any other, it holds the counts.
    """
    if isinstance(source, str) and _is_plain(report):
        lines = ["import pandas as pd", "from sklearn import metrics", ""]
        lines += _from_file(report, source)
    else:
        lines = ["from sklearn import metrics", "", *_from_counts(report)]
    ending = ["for name, value in results.items():", "    print(name, value)"]
    return "\n".join(["import numpy as np", *lines, *ending, ""])


def _is_plain(report: Report) -> bool:
    reading = report.reading
    has_scores_as_written = report.columns.scale in ("plain", "complement")
    return reading.origin.is_plain and reading.is_as_written and has_scores_as_written


def _from_file(report: Report, source: str) -> Iterator[str]:
    choices, model = report.reading.choices, report.columns
    yield f"table = pd.read_csv({', '.join(_reading_arguments(report, source))})"
    amounts = choices.count or choices.weight
    if amounts:
        yield f"table = table[table[{amounts!r}] > 0]"
        yield f"weights = table[{amounts!r}]"
    yield f"y_true = table[{choices.truth!r}]"
    if report.positive is not None:
        yield f"positive = {report.positive!r}"
    if model.one_score_a_class and report.power is None:
        yield f"classes = np.array({[column.of_class for column in model.scores]!r})"
    if model.one_score_a_class:
        yield f"scores = table[{[column.name for column in model.scores]!r}].to_numpy()"
    if report.scores:
        turn = "1 - " if model.scale == "complement" else ""
        yield f"score = {turn}table[{model.scores[0].name!r}]"
    if report.power is not None:
        yield numpy_lines(report, report.power, "scores")
    elif report.label_source:
        yield f"y_pred = {_labels(report)}"
    end = ", sample_weight=weights)" if amounts else ")"
    area = f"{{}}(y_true == positive, score{end}"
    if not report.scores:
        each = f"{{}}(y_true == c, s{end} for c, s in zip(classes, scores.T) if c in set(y_true)"
        area = f"np.mean([{each}])"
    yield from _results(report, end, _each_area(area))


def _reading_arguments(report: Report, source: str) -> Iterator[str]:
    origin, labels = (
        report.reading.origin,
        [report.reading.choices.truth, report.columns.prediction],
    )
    yield repr(source)
    if origin.delimiter != ",":
        yield f"sep={origin.delimiter!r}"
    if not origin.encoding.startswith(("utf_8", "utf-8", "ascii")):
        yield f"encoding={origin.encoding!r}"
    yield f"dtype={{{', '.join(f'{name!r}: str' for name in labels if name)}}}"
    if any(name.casefold() in {*NOT_AVAILABLE, "none"} for name in report.classes):
        yield "keep_default_na=False"


def _labels(report: Report) -> str:
    if report.threshold is not None:
        threshold = repr(report.threshold).replace("inf", "np.inf")
        return f"np.where(score >= {threshold}, positive, {report.classes[1]!r})"
    if report.label_source == "largest_score":
        return "classes[scores.argmax(axis=1)]"
    return f"table[{report.columns.prediction!r}]"


def _from_counts(report: Report) -> Iterator[str]:
    if report.matrix is not None:
        cells = report.matrix.counts
        truth, predicted = np.nonzero(cells)
        yield "# The cells of the confusion matrix: each true and predicted class, and its cases."
        yield _assigned("classes = np.array({})", list(report.classes))
        yield _assigned("y_true = classes[{}]", truth.tolist())
        yield _assigned("y_pred = classes[{}]", predicted.tolist())
        yield _assigned("cases = {}", cells[truth, predicted].tolist())
        if report.positive is not None:
            yield f"positive = {report.positive!r}"
    scores = [report.scores] if report.scores else report.model.class_scores.values()
    rankings = [each.ranking for each in scores if each.ranking.positives]
    lines, areas = report.tallies.latest(("lines", report.place), None, lambda: _areas(rankings))
    yield from lines
    yield from _results(report, ", sample_weight=cases)", areas)


def _areas(rankings: list[Ranking]) -> tuple[list[str], dict[str, str]]:
    """The counts behind the areas, and the expression for each area."""
    if not rankings:
        return [], {}
    steps = list(map(_steps, rankings))
    if sum(len(positives) for positives, _ in steps) > MOST_STEPS:
        lines = [
            "# Of all pairs of a positive and a negative, those that the positive wins, ties and",
            "# loses. Average precision needs more counts than fit here.",
            _assigned("pairs = {}", [_short(list(ranking.pairs)) for ranking in rankings]),
        ]
        return lines, {"roc_auc": "np.mean([(w + t / 2) / (w + t + l) for w, t, l in pairs])"}
    lines = [
        "# From the highest score to the lowest: the positives and negatives at each step.",
        _assigned("steps = {}", steps),
        "def area(measure, positives, negatives):",
        "    truth = np.repeat([1, 0], len(positives))",
        "    score = np.tile(-np.arange(len(positives)), 2)",
        "    return measure(truth, score, sample_weight=positives + negatives)",
    ]
    return lines, _each_area("np.mean([area({}, *each) for each in steps])")


def _each_area(pattern: str) -> dict[str, str]:
    return {name: pattern.format(f"metrics.{call}") for name, call in OF_SCORES.items()}


def _steps(ranking: Ranking) -> tuple[list[float], list[float]]:
    """Scores that only negatives have are joined into one step, which changes neither area."""
    cells = ranking.sweep(ranking.thresholds)
    gains = np.diff(cells.tp) > 0
    is_corner = np.r_[True, gains] | np.r_[gains, True]
    positives, negatives = (np.diff(side[is_corner]).tolist() for side in (cells.tp, cells.fp))
    return _short(positives), _short(negatives)


def _short(numbers: list[float]) -> list[float]:
    return [int(number) if number == int(number) else float(number) for number in numbers]


def _assigned(pattern: str, values: object) -> str:
    """Long lists of numbers are wrapped. A class's name may hold spaces, so names are not."""
    line = pattern.format(repr(values))
    if "'" in line or '"' in line:
        return line
    return textwrap.fill(line, 88, subsequent_indent="    ", break_on_hyphens=False)


def _results(report: Report, end: str, areas: dict[str, str]) -> Iterator[str]:
    """`end` closes each call, and `areas` has the expressions that need scores."""
    averaged = list(compress(report.classes, report.matrix.averaged)) if report.matrix else []
    yield ""
    yield "results = {"
    for name, value in report.measures.items():
        if name in OF_LABELS and not math.isnan(value):
            skips_class = report.reading.no_class and name in ("macro_f1", "weighted_f1")
            labels = f", labels={averaged!r}" if skips_class else ""
            yield f"    {name!r}: metrics.{OF_LABELS[name]}{labels}{end},"
        elif name in areas and not math.isnan(value):
            yield f"    {name!r}: {areas[name]},"
    yield "}"
