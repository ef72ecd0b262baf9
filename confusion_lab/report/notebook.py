"""The report on labels and scores that are already in memory."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from confusion_lab.figures import markup
from confusion_lab.predictions import (
    NO_COLUMN,
    Choices,
    InputError,
    guess_choices,
    table_of_columns,
)
from confusion_lab.report.building import build_report
from confusion_lab.report.exports.data import json_report
from confusion_lab.report.exports.outline import outline
from confusion_lab.report.exports.plain import printable, text_report
from confusion_lab.report.results import Report
from confusion_lab.text import Text

ENGLISH = Text("en")


class Evaluation:
    """A report that shows itself as HTML in a notebook, and as text elsewhere."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def to_dict(self) -> dict[str, Any]:
        """What `confusion-lab report --json` prints."""
        document: dict[str, Any] = json.loads(json_report(self._report, ENGLISH))
        return document

    def __repr__(self) -> str:
        return "\n\n".join([*map(printable, self._warnings()), text_report(self._report, ENGLISH)])

    def _repr_html_(self) -> str:
        environment = markup.environment(Path(__file__).parent / "templates")
        return environment.get_template("notebook.html").render(
            t=ENGLISH, sections=outline(self._report, ENGLISH), warnings=self._warnings()
        )

    def _warnings(self) -> list[str]:
        messages = (notice.render(ENGLISH) for notice in self._report.warnings)
        return [ENGLISH("reading.prefix.warning", message=message) for message in messages]


def evaluate(
    y_true: Any, y_pred: Any = None, scores: Any = None, *, positive: object = None
) -> Evaluation:
    """Judge predicted labels, scores or both against the truth. Cases are matched by position.

    Each is a list, an array or a Series. One score a case is the positive class's. A table of
    scores has one column a class: in sorted order, as `predict_proba` gives it, or named after
    the classes in a DataFrame. To compare models, give dicts from their names to these.
    Bad input raises `ValueError`.
    """
    if y_pred is None and scores is None:
        raise ValueError("give y_pred, scores or both")
    truth = _one_per_case("y_true", y_true)
    said, scored = _by_model(y_pred), _by_model(scores)
    # The reader pairs a model's columns by the words that their names share.
    labels = {
        _column(model, "y_pred", bool(scored)): _one_per_case("y_pred", values)
        for model, values in said.items()
    }
    numbers = {
        column: values
        for model, table in scored.items()
        for column, values in _score_columns(model, table, truth, bool(said)).items()
    }
    if len({"y_true", *labels, *numbers}) <= len(labels) + len(numbers):
        raise ValueError("a model needs a name of its own, and one other than y_true")
    wanted = Choices(
        truth="y_true",
        predictions=tuple(labels),
        scores=tuple(numbers),
        count=NO_COLUMN,
        positive=None if positive is None else str(positive),
    )
    try:
        table = table_of_columns({"y_true": truth, **labels, **numbers})
        return Evaluation(build_report(guess_choices(table, wanted).settled()))
    except InputError as error:
        hint = {"positive": " Name it with positive=.", "scores": " Scores go in scores=."}
        raise ValueError(error.notice.render(ENGLISH) + hint.get(error.choice or "", "")) from None


def _by_model(given: Any) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return {str(name): values for name, values in given.items()}
    return {} if given is None else {"": given}


def _column(model: str, role: str, has_both: bool) -> str:
    return "_".join(filter(None, [model, role])) if has_both or not model else model


def _one_per_case(name: str, values: Any) -> Any:
    """A table of one column is its column."""
    if hasattr(values, "__array__") and np.ndim(values) == 1:
        return values
    cells = np.asarray(values, dtype=object)
    if cells.ndim == 0 or cells.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must hold one value a case, but has shape {cells.shape}")
    return cells.ravel().tolist()


def _score_columns(model: str, scores: Any, truth: Any, has_both: bool) -> dict[str, Any]:
    if np.ndim(scores) != 2 or np.shape(scores)[1] == 1:
        return {_column(model, "score", has_both): _one_per_case("scores", scores)}
    table, classes = np.asarray(scores), list(getattr(scores, "columns", ()))
    if classes and classes != list(range(len(classes))):
        return {_column(model, str(n), True): table[:, at] for at, n in enumerate(classes)}
    found = set(np.asarray(truth, dtype=object).tolist())
    known = [label for label in found if isinstance(label, str) or _is_number(label)]
    classes = sorted(known, key=lambda label: (isinstance(label, str), label))
    if len(classes) != table.shape[1]:
        raise ValueError(
            f"scores has {table.shape[1]} columns, but y_true has {len(classes)} classes: "
            "give a DataFrame with a column named after each class"
        )
    return {_column(model, f"p_{n}", True): table[:, at] for at, n in enumerate(classes)}


def _is_number(label: object) -> bool:
    return isinstance(label, int | float | np.number | np.bool_) and bool(label == label)
