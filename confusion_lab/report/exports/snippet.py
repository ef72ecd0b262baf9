"""The pandas and scikit-learn lines that reproduce a report's numbers from its file."""

import math
from collections.abc import Iterator

from confusion_lab.predictions import ModelColumns, Reading
from confusion_lab.predictions.reading.delimited import DIALECTS, HEAD_BYTES
from confusion_lab.predictions.table import Origin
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


def sklearn_lines(report: Report, source: str | bytes) -> str:
    """A script that prints the measures that are defined, and leaves them in `results`.

    `source` is the file's name, or the cells that were pasted, which the script then holds.
    """
    is_matrix = report.reading.origin.format == "matrix"
    reading = list(_matrix(report) if is_matrix else _table(report.reading, source))
    imports = [line for line in reading if line.startswith(("import ", "from "))]
    lines = [
        *imports,
        "import numpy as np",
        "import pandas as pd",
        "from sklearn import metrics",
        "",
        *(line for line in reading if line not in imports),
        *_arrays(report),
        "",
        "results = {",
        *(f"    {name!r}: {call}," for name, call in _calls(report)),
        "}",
        "print(pd.Series(results))",
    ]
    return "\n".join(lines) + "\n"


def _matrix(report: Report) -> Iterator[str]:
    yield "# The confusion matrix, with the truth in rows."
    yield f"cells = {report.matrix.counts.tolist() if report.matrix else []!r}"
    yield f"matrix = pd.DataFrame(cells, *[{list(report.classes)!r}] * 2)"
    yield "table = matrix.stack().rename_axis(['truth', 'prediction']).reset_index(name='count')"


def _table(reading: Reading, source: str | bytes) -> Iterator[str]:
    """Lines that leave the columns in `table`, without the rows that the report left out."""
    origin = reading.origin
    yield from _opening(origin, source)
    if origin.format == "jsonl":
        yield "import json"
        yield "records = [json.loads(line.lstrip('\\ufeff')) for line in lines if '{' in line]"
        yield "def cells(record, prefix=''):"
        yield "    for name, value in record.items():"
        yield "        if isinstance(value, dict):"
        yield "            yield from cells(value, f'{prefix}{name}.')"
        yield "        else:"
        yield "            yield prefix + name, '' if value is None else str(value)"
        yield "rows = [dict(cells(record)) for record in records]"
    elif origin.format == "parquet":
        yield "import pyarrow.parquet as pq"
        yield f"data, places = pq.read_table(file), {list(reading.positions.values())!r}"
        yield "rows = {at: data[at].cast('string').to_pylist() for at in places}"
    elif origin.format == "xlsx":
        yield "from python_calamine import CalamineWorkbook"
        yield f"sheet = CalamineWorkbook.from_filelike(file).get_sheet_by_name({origin.sheet!r})"
        yield f"rows = sheet.to_python(skip_empty_area=False)[{_span(origin)}]"
        yield "def text(cell):"
        yield "    return str(cell).removesuffix('.0') if isinstance(cell, float) else str(cell)"
        yield "rows = [[text(cell) for cell in row] for row in rows]"
    else:
        options = {"delimiter": origin.delimiter, **DIALECTS[origin.quotes]}
        dialect = "".join(f", {name}={value!r}" for name, value in options.items())
        lines = "map(str.strip, lines)" if origin.delimiter == " " else "lines"
        yield "import csv"
        yield f"csv.field_size_limit({HEAD_BYTES})"
        yield f"reader = csv.reader({lines}{dialect}, skipinitialspace=True)"
        yield "rows = [dict(enumerate(row)) for row in reader]"
    yield "file.close()"
    if origin.format == "jsonl":
        yield f"table = pd.DataFrame(rows).iloc[:, {list(reading.positions.values())!r}]"
    else:
        yield f"table = pd.DataFrame(rows)[{list(reading.positions.values())!r}]"
    yield f"table = table.set_axis({list(reading.positions)!r}, axis=1).fillna('').astype(str)"
    yield from _cleaning(reading)


def _opening(origin: Origin, source: str | bytes) -> Iterator[str]:
    yield "import io"
    yield (
        f"file = io.BytesIO({source!r})"
        if isinstance(source, bytes)
        else f"file = open({source!r}, 'rb')"
    )
    if origin.is_gzipped:
        yield "import gzip"
        yield "with file as packed:"
        yield "    file = io.BytesIO(gzip.decompress(packed.read()))"
    if origin.format in ("text", "jsonl"):
        yield f"text = file.read().decode({origin.encoding!r}).removeprefix('\\ufeff')"
        yield f"lines = io.StringIO(text, newline=None).readlines()[{_span(origin)}]"


def _span(origin: Origin) -> str:
    """The slice of lines between the header and any totals."""
    return f"{origin.first_line - 1}:{origin.last_line or ''}"


def _cleaning(reading: Reading) -> Iterator[str]:
    choices = reading.choices
    meanings = {" ".join(written.split()): name for written, name in reading.meanings.items()}
    yield f"labels = {meanings!r}"
    yield f"for name in {[choices.truth, *(choices.predictions or ())]!r}:"
    yield "    table[name] = table[name].map(lambda cell: labels.get(' '.join(cell.split())))"
    for name, thousands in reading.thousands.items():
        grouped = rf"^[+-]?[1-9]\d{{0,2}}([{thousands}]\d{{3}})+(?!\d)"
        yield f"cells = table[{name!r}].str.normalize('NFKC')"
        yield "cells = cells.str.replace('[][ \\t\\n\\0\\'\\u200b\\ufeff]', '', regex=True)"
        yield f"grouped = cells.str.match({grouped!r})"
        yield f"cells = cells.mask(grouped, cells.str.replace({thousands!r}, ''))"
        yield f"table[{name!r}] = cells.replace({{',': '.', '%': 'e-2', '−': '-'}}, regex=True)"
    if numbers := list(filter(None, [*(choices.scores or ()), choices.count])):
        yield f"for name in {numbers!r}:"
        # pandas' own parser can be off in the last digit, which would move a case at the threshold.
        yield "    is_number = pd.to_numeric(table[name], errors='coerce').notna()"
        yield "    table[name] = table[name][is_number].map(float)"
    yield "table = table.replace([np.inf, -np.inf], np.nan).dropna()"


def _arrays(report: Report) -> Iterator[str]:
    choices, columns = report.reading.choices, report.columns
    if choices.count:
        yield f"table = table[table[{choices.count!r}] > 0]"
        yield f"counts = table[{choices.count!r}].to_numpy()"
    yield ""
    yield f"y_true = table[{choices.truth!r}].to_numpy()"
    if report.positive is not None:
        yield f"positive = {report.positive!r}"
    if columns.one_score_a_class:
        yield f"classes = np.array({list(report.classes)!r})"
        yield f"scores = table[{[column.name for column in columns.scores]!r}].to_numpy()"
    if report.scores:
        yield f"score = {_score(columns)}"
    if report.threshold is not None:
        threshold = repr(report.threshold).replace("inf", "np.inf")
        yield f"y_pred = np.where(score >= {threshold}, positive, {report.classes[1]!r})"
    elif report.label_source == "largest_score":
        yield "y_pred = classes[scores.argmax(axis=1)]"
    elif report.label_source == "column":
        yield f"y_pred = table[{columns.prediction!r}].to_numpy()"


def _score(columns: ModelColumns) -> str:
    score = f"table[{columns.scores[0].name!r}].to_numpy()"
    return {
        None: "scores[:, 0] - scores[:, 1]" if columns.ranks_by_margin else score,
        "complement": f"1 - {score}",
        "negation": f"-{score}",
        "confidence": f"np.where(table[{columns.prediction!r}] == positive, {score}, 1 - {score})",
    }[columns.scores[0].turn]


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
