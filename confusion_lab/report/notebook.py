"""The report on labels and scores that are already in memory."""

import json
from pathlib import Path
from typing import Any

from confusion_lab.live.markup import template
from confusion_lab.predictions import InputError, build
from confusion_lab.predictions.given import table_and_plan
from confusion_lab.report.analysis.building import build_report
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.exports.data import json_report
from confusion_lab.report.exports.outline import outline
from confusion_lab.report.exports.plain import printable, text_report
from confusion_lab.text import Text

ENGLISH = Text("en")
HINTS: dict[str | None, str] = {
    "positive": " Name it with positive=.",
    "same": " Give y_pred the labels of y_true.",
    "score_of": " Give scores as a DataFrame with a column named after each class.",
    "na": " Leave those cases out, or give the class another label.",
    "unanswered": " Give only the cases that the model was asked.",
}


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
        return template(Path(__file__).with_suffix(".html")).render(
            t=ENGLISH, sections=outline(self._report, ENGLISH), warnings=self._warnings()
        )

    def _warnings(self) -> list[str]:
        messages = (notice.render(ENGLISH) for notice in self._report.warnings)
        return [ENGLISH("reading.prefix.warning", message=message) for message in messages]


def evaluate(
    y_true: Any, y_pred: Any = None, scores: Any = None, *, positive: object = None
) -> Evaluation:
    """Judge predicted labels, scores or both against the truth. Cases are matched by position.

    Each is a list, an array or a Series, and the truth may be one-hot. One score a case is class
    1's, or its like. A table of scores has one column a class: in sorted order, as `predict_proba`
    gives it, or named after the classes in a DataFrame. Scores may be given as `y_pred` too.
    To compare models, give dicts from their names to these. Bad input raises `ValueError`.
    """
    try:
        return Evaluation(build_report(build(*table_and_plan(y_true, y_pred, scores, positive))))
    except InputError as error:
        raise ValueError(error.notice.render(ENGLISH) + HINTS.get(error.choice, "")) from None
