import csv
import io
import json
import math
import subprocess
import sys
from typing import get_args

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from confusion_lab.predictions import SAMPLES, Choices
from confusion_lab.predictions.choices import Stage
from confusion_lab.report import analyse
from confusion_lab.report.exports.data import json_report
from confusion_lab.report.exports.html import html_report
from confusion_lab.report.exports.plain import text_report
from confusion_lab.report.exports.snippet import sklearn_lines
from confusion_lab.report.exports.spreadsheet import csv_report
from confusion_lab.text import LANGUAGES, Text


def test_among_many_classes_a_measure_says_whose_it_is():
    report = analyse(SAMPLES["many_classes"].path, Choices(positive="8"))
    for shown in (text_report(report, Text("en")), html_report(report, Text("en"))):
        assert "ROC-AUC (class mean)" in shown and "Recall of “8”" in shown


def test_labels_give_the_matrix_until_a_threshold_is_set(monkeypatch):
    report = analyse(b"y,p,s\n1,0,.9\n1,0,.4\n0,0,.2", Choices())
    for slow in ("sort", "argsort"):
        monkeypatch.setattr(np, slow, None)
    assert [report.at(threshold).cells.tp for threshold in (None, 0.9, 0.4)] == [0, 1, 2]
    assert report.at(0.9).at(None).label_source == "column"
    assert report.at(0.4).intervals["recall"].high == 1


@pytest.mark.parametrize(
    ("source", "choices"),
    [
        *((found.path.read_bytes(), {}) for found in SAMPLES.values()),
        (SAMPLES["rare_positives"].path.read_bytes(), {"positive": "other", "threshold": 0.8}),
        (SAMPLES["many_classes"].path.read_bytes(), {"predictions": (), "positive": "8"}),
        (b'y,s,n\n1,40,"1,200"\n0,45,7\n1,50,3\n0,NA,9\n0,20,80', {}),
        (b"y,pred,score\n1,1,.9\n1,0,.6\n0,0,.99\n0,1,.7\n", {}),
        (b"y,p\nit's,it's\n\\,it's\n{x},{x}", {}),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else str(value),
)
def test_the_scikit_learn_lines_reproduce_the_numbers(source, choices, tmp_path):
    path, script = tmp_path / "model's.csv", {}
    path.write_bytes(source)
    report = analyse(path, Choices(**choices))
    exec(sklearn_lines(report, str(path)), script)
    defined = {n: v for n, v in report.measures.items() if not math.isnan(v) and n != "dice"}
    assert script["results"] == approx(defined)


def test_csv_keeps_labels_as_text():
    report = analyse(b"y,p\n=1+1,=1+1\n@cmd,+x\n+x,-y\n-y,a;=2", Choices())
    rows = list(csv.DictReader(io.StringIO(csv_report(report))))
    assert {row["name"] for row in rows} == {"", "'=1+1", "'@cmd", "'+x", "'-y", "a;'=2"}
    assert [row["value"] for row in rows if row["measure"] == "accuracy"] == ["0.25"]


def test_a_file_cannot_steer_the_terminal(command):
    outcome = command(
        "y\x1b[2J,p\na\x1b]0;x\x07,a\nb\x9b,b\x9b\nc\u202e,c\n" + "d,d\n" * 50,
        "--same",
        "a=a",
        as_json=False,
    )
    assert outcome.status == 0
    assert not set(outcome.out + outcome.err) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_need_no_choices(name, language):
    text, stages = Text(language), []
    report = analyse(SAMPLES[name].path, Choices(), stages.append)
    assert (tuple(stages), report.warnings) == (get_args(Stage), ())
    assert text.write(report.measures["macro_f1"]) in text_report(report, text)
    assert json.loads(json_report(report, text))["findings"][0]["tone"] == "good"
    assert "UCI" in SAMPLES[name].credit(text)


def test_a_big_matrix_is_printed_as_its_worst_errors(command):
    rows = [f"c{place},c{place}" for place in range(50)] + ["c7,c9"] * 3
    printed = command("\n".join(["y,p", *rows]), as_json=False).out
    assert ["c7", "c9", "3"] in map(str.split, printed.splitlines())
    assert max(map(len, printed.splitlines())) <= 100


def test_the_command_loads_neither_pandas_nor_streamlit(tmp_path, workbook):
    (tmp_path / "a").write_bytes(workbook(data=[["y", "s"], [1, "90%"], [0, None], [0, 0.2]]))
    (tmp_path / "b").write_text("y;s\n1;0,9\n\n0;NA\n0;0,2")
    pd.DataFrame({"y": ["1", "0", None], "s": [0.9, 0.2, None]}).to_parquet(tmp_path / "c")
    script = (
        "import sys; from confusion_lab.cli import main\n"
        "assert not any(main(['report', path]) for path in sys.argv[1:])\n"
        "assert not {'pandas', 'streamlit'} & set(sys.modules)"
    )
    paths = [*tmp_path.iterdir(), SAMPLES["two_models"].path]
    done = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_two_logits_rank_by_their_difference(tmp_path):
    path, script = tmp_path / "logits.csv", {}
    path.write_text("label,logit_0,logit_1\n1,-3.5,-1.5\n0,4.5,2.5\n1,0.5,1.5\n0,1.5,0.5\n")
    report = analyse(path, Choices())
    assert (report.measures["roc_auc"], report.measures["accuracy"]) == (1, 1)
    assert "“logit_1” minus “logit_0”" in report.warnings[-1].render(Text("en"))
    exec(sklearn_lines(report, str(path)), script)
    assert script["results"]["roc_auc"] == 1
