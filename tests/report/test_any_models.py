"""Whatever a few models say of a few cases, every export is made and holds no stray NaN."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from confusion_lab.live.frame import rows_html
from confusion_lab.predictions import Choices
from confusion_lab.report import analyse
from confusion_lab.report.analysis.leaderboard import rankable
from confusion_lab.report.exports.data import json_report
from confusion_lab.report.exports.plain import text_report
from confusion_lab.report.exports.spreadsheet import csv_report
from confusion_lab.report.view.cards import ReportView
from confusion_lab.text import LANGUAGES, Text
from tests.report.helpers import as_csv

SCALES = [(0.0, 0.25, 0.5, 1.0), (-3.5, 0.0, 80.5), (-1e300, 1e-300, 1e300), (0.5,)]


@st.composite
def reports(draw):
    rows, classes = draw(st.integers(2, 7)), draw(st.sampled_from(["ab", "abc"]))

    def column(values):
        return draw(st.lists(st.sampled_from(values), min_size=rows, max_size=rows))

    labels, scores = {}, {}
    for model in ("tree", "forest", "net")[: draw(st.integers(1, 3))]:
        kind = draw(st.sampled_from(["labels", "scores", "both"]))
        if kind != "scores":
            labels[f"{model}_pred"] = [classes[0], *column(classes)]
        for name in (classes if classes[2:] else ["score"]) if kind != "labels" else ():
            scores[f"{model}_{name}"] = [0.5, *column(draw(st.sampled_from(SCALES)))]
    counts = [1, *column([0, 1, 1, 50, 10**12])]
    file = as_csv(y=[classes[0], *column(classes)], count=counts, **labels, **scores)
    report = analyse(file, Choices("y", tuple(labels), tuple(scores), "count", "a"))
    return replace(
        report,
        place=draw(st.integers(0, len(report.others))),
        by=draw(st.sampled_from(rankable(report))),
        share=draw(st.sampled_from([None, 1e-12, 0.999999])),
        miss_cost=draw(st.sampled_from([None, 0.01, 1e12])),
    )


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=20)
@given(reports(), st.sampled_from(LANGUAGES))
def test_every_export_is_made(report, language):
    t = Text(language)
    frame, document = ReportView(report, t).frame(), json.loads(json_report(report, t))
    page = str(rows_html([*frame.rows, *frame.more()]))
    for shown in (page, text_report(report, t), csv_report(report)):
        assert not re.search(r"\bnan\b|\bNone\b", shown)
    assert not any(t("app.undefined") in finding["text"] for finding in document["findings"])
    for model in document["leaderboard"]["models"]:
        assert model["behind"] is None or model["behind"][0] <= model["behind"][1] >= 0
