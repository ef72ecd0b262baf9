"""The pandas and scikit-learn lines that reproduce a report's numbers from its file."""

import math
from collections.abc import Iterator

from confusion_lab.predictions.guessing.cases import Reading
from confusion_lab.predictions.guessing.scores import ScoreColumn
from confusion_lab.predictions.reading.delimited import DIALECTS
from confusion_lab.report.results import Report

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


def sklearn_lines(report: Report, file_name: str) -> str:
    """A script that prints the measures that are defined, and leaves them in `results`."""
    lines = [
        "import numpy as np",
        "import pandas as pd",
        "from sklearn import metrics",
        "",
        *_loading(report.reading, file_name),
        *_cleaning(report.reading),
        "",
        *_arrays(report),
        "",
        "results = {",
        *(f"    {name!r}: {call}," for name, call in _calls(report)),
        "}",
        "print(pd.Series(results))",
    ]
    return "\n".join(lines) + "\n"


def _loading(reading: Reading, file_name: str) -> Iterator[str]:
    origin = reading.origin
    places = dict(sorted(reading.positions.items(), key=lambda item: item[1]))
    if origin.format == "parquet":
        yield "import pyarrow.parquet as pq"
        yield f"file, places = pq.read_table({file_name!r}), {places!r}"
        yield "columns = {name: file[at].cast('string').to_pandas() for name, at in places.items()}"
        yield "table = pd.DataFrame(columns)"
        return
    if origin.format == "xlsx":
        yield "table = pd.read_excel("
        yield f"    {file_name!r}, sheet_name={origin.sheet!r}, engine='calamine',"
    else:
        quoting = "".join(f" {name}={value!r}," for name, value in DIALECTS[origin.quotes].items())
        yield "table = pd.read_csv("
        yield (
            f"    {file_name!r}, sep={origin.delimiter!r}, encoding={origin.encoding!r}, "
            f"skipinitialspace=True,{quoting}"
        )
    yield f"    skiprows={origin.first_line - 1}, header=None, dtype=str, keep_default_na=False,"
    yield f"    usecols={list(places.values())!r}, names={list(places)!r},"
    yield ")"
    if origin.has_total:
        yield "table = table.replace('', np.nan).dropna(how='all').iloc[:-1]"


def _cleaning(reading: Reading) -> Iterator[str]:
    choices = reading.choices
    meanings = {spelling.strip(): name for spelling, name in reading.meanings.items()}
    yield f"labels = {meanings!r}"
    for name in filter(None, (choices.truth, choices.prediction)):
        yield f"table[{name!r}] = table[{name!r}].str.strip().map(labels)"
    marks = {
        column.name: None if column.is_plain else column.thousands for column in reading.scores
    }
    marks |= {choices.count: reading.count_thousands} if choices.count else {}
    for name, thousands in marks.items():
        cells = f"table[{name!r}]"
        if thousands:
            grouped = rf"^[+-]?[1-9]\d{{0,2}}([{thousands}]\d{{3}})+(?!\d)"
            yield f"cells = {cells}.str.normalize('NFKC').str.replace(' ', '').str.strip('[]')"
            yield f"grouped = cells.str.match({grouped!r})"
            yield f"cells = cells.mask(grouped, cells.str.replace({thousands!r}, ''))"
            yield "cells = cells.replace({',': '.', '%': 'e-2', '−': '-'}, regex=True)"
            cells = "cells"
        # pandas' own parser can be off in the last digit, which would move a case at the threshold.
        yield f"is_number = pd.to_numeric({cells}, errors='coerce').notna()"
        yield f"table[{name!r}] = {cells}[is_number].map(float)"
    yield "table = table.replace([np.inf, -np.inf], np.nan).dropna()"


def _arrays(report: Report) -> Iterator[str]:
    reading, choices = report.reading, report.reading.choices
    yield f"y_true = table[{choices.truth!r}].to_numpy()"
    if choices.count:
        yield f"counts = table[{choices.count!r}].to_numpy()"
    if report.positive is not None:
        yield f"positive = {report.positive!r}"
    if reading.one_score_a_class:
        column_of = {column.owner: column.name for column in reading.scores}
        yield f"classes = np.array({list(report.classes)!r})"
        yield f"scores = table[{[column_of[name] for name in report.classes]!r}].to_numpy()"
    if reading.ranks_by_margin:
        yield "score = scores[:, 0] - scores[:, 1]"
    elif report.scores:
        column = next(column for column in reading.scores if column.name == report.scores.column)
        yield f"score = {_turned(column, choices.prediction)}"
    if report.threshold is not None:
        threshold = repr(report.threshold).replace("inf", "np.inf")
        yield f"y_pred = np.where(score >= {threshold}, positive, {report.classes[1]!r})"
    elif report.label_source == "largest_score":
        yield "y_pred = classes[scores.argmax(axis=1)]"
    elif report.label_source == "column":
        yield f"y_pred = table[{choices.prediction!r}].to_numpy()"


def _turned(column: ScoreColumn, prediction: str | None) -> str:
    score = f"table[{column.name!r}].to_numpy()"
    return {
        None: score,
        "complement": f"1 - {score}",
        "negation": f"-{score}",
        "confidence": f"np.where(table[{prediction!r}] == positive, {score}, 1 - {score})",
    }[column.turn]


def _calls(report: Report) -> Iterator[tuple[str, str]]:
    end = ", sample_weight=counts)" if report.reading.choices.count else ")"
    for name, value in report.measures.items():
        if math.isnan(value):
            continue
        if name in OF_LABELS:
            yield name, f"metrics.{OF_LABELS[name]}{end}"
        elif name in OF_SCORES and report.scores:
            yield name, f"metrics.{OF_SCORES[name]}(y_true == positive, score{end}"
        elif name in OF_SCORES:
            each = f"metrics.{OF_SCORES[name]}(y_true == c, s{end}"
            yield name, f"np.mean([{each} for c, s in zip(classes, scores.T) if c in y_true])"
