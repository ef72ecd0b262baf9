import csv
import io
import json
import math
import subprocess
import sys
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from benchmarks.coverage import SETTINGS, coverage
from confusion_lab.lessons.threshold_state import ThresholdState
from confusion_lab.predictions import SAMPLES, Choices
from confusion_lab.predictions.choices import STAGES
from confusion_lab.report import analyse
from confusion_lab.report.exports.data import csv_report, json_report
from confusion_lab.report.exports.plain import text_report
from confusion_lab.report.exports.snippet import sklearn_lines
from confusion_lab.report.html import html_report
from confusion_lab.report.leaderboard import scored_pair
from confusion_lab.report.verdict import findings
from confusion_lab.text import LANGUAGES, Text


def counted(tp, fn, fp, tn):
    return analyse(f"y,p,n\n1,1,{tp}\n1,0,{fn}\n0,1,{fp}\n0,0,{tn}".encode(), Choices())


def sample(name, **choices):
    return analyse(SAMPLES[name].path, Choices(**choices))


def by_name(report):
    return {finding.name: finding for finding in findings(report)}


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ((90, 10, 10, 90), ["beats"]),
        ((80, 20, 10, 190), ["beats", "weakest"]),
        ((500, 0, 0, 500), ["beats_by_recall"]),
        ((2, 0, 0, 2), ["too_few"]),
        ((52, 48, 48, 52), ["not_shown"]),
        ((10, 90, 90, 10), ["worse"]),
        ((5, 0, 0, 0), ["one_class"]),
        ((0, 10, 0, 990), ["constant", "never_predicted", "accuracy_flatters"]),
        ((100, 0, 200, 0), ["constant", "never_predicted", "f1_flatters", "recall_flatters"]),
        ((40, 160, 2, 198), ["beats", "mostly_missed", "precision_flatters"]),
    ],
)
def test_findings(cells, expected):
    assert list(by_name(counted(*cells))) == expected


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.tuples(*[st.sampled_from([0, 1, 3, 40, 900, 10**10])] * 4).filter(any))
def test_findings_are_true_whatever_the_counts(cells):
    report = counted(*cells)
    found = by_name(report)
    if found.keys() & {"beats", "beats_by_recall"}:
        assert report.intervals["mcc"].low > 0
    if "accuracy_flatters" in found:
        assert report.measures["accuracy"] > report.measures["macro_f1"]
    if "never_predicted" in found:
        assert not report.matrix.predicted.all()
    for finding in found.values():
        assert "undefined" not in finding.render(Text("en"))
        assert "nan" not in finding.link
        query = dict(parse_qsl(urlsplit(finding.link).query))
        assert all(int(query.get(cell, 0)) <= 10**9 for cell in ("tp", "fn", "fp", "tn"))


def test_links_carry_the_models_counts():
    found = by_name(counted(100, 0, 200, 0))
    assert found["f1_flatters"].link == "?tp=100&fn=0&fp=200&tn=0&pos=1&neg=0"
    assert found["recall_flatters"].link.endswith("tn=0&pos=1&neg=0&measure=precision")
    rare = by_name(counted(1, 9, 0, 990))["accuracy_flatters"]
    assert rare.link == "imbalance?share=0.01&recall=0.1&specificity=1&guesser=model"
    ignored = by_name(analyse(b"y,p\na,a\nb,b\nc&d,a", Choices()))["never_predicted"]
    assert dict(parse_qsl(ignored.link.removeprefix("multiclass?"))) == {
        "cells": "1,0,0,0,1,0,1,0,0",
        "names": '["a","b","c&d"]',
        "focus": "2",
    }
    assert by_name(sample("many_classes"))["mostly_missed"].link.startswith("?tp=")


@pytest.mark.parametrize("name", ["rare_positives", "two_models"])
def test_a_finding_on_scores_opens_curves_like_the_models(name):
    report = sample(name)
    path, _, query = by_name(report)["ranks"].link.partition("?")
    state, rejected = ThresholdState.from_link(dict(parse_qsl(query)))
    assert (path, rejected) == ("threshold", [])
    assert (state.positives, state.negatives) == report.tallies.sizes
    assert state.ranking.roc_auc == pytest.approx(report.measures["roc_auc"], abs=2e-4)
    assert state.ranking.at(state.threshold).recall == pytest.approx(report.cells.recall, abs=1e-3)


def test_among_many_classes_a_measure_says_whose_it_is():
    report = analyse(SAMPLES["many_classes"].path, Choices(positive="8"))
    for shown in (text_report(report, Text("en")), html_report(report, Text("en"))):
        assert "ROC-AUC (class mean)" in shown and "Recall of “8”" in shown


def test_intervals_are_flagged():
    assert counted(500, 0, 0, 500).intervals["mcc"].flag == "zero_width"
    flags = {name: found.flag for name, found in counted(4, 2, 40, 900).intervals.items()}
    assert (flags["recall"], flags["macro_f1"], flags["accuracy"]) == ("few_cases",) * 2 + (None,)


def test_intervals_cover_the_truth():
    shares = coverage(SETTINGS["200 cases, half positive"], runs=60)
    assert shares.keys() >= {"accuracy", "f1", "macro_f1", "mcc", "roc_auc"}
    assert all(0.86 <= share.covered <= 1 for share in shares.values())


def test_labels_give_the_matrix_until_a_threshold_is_set(monkeypatch):
    report = analyse(b"y,p,s\n1,0,.9\n1,0,.4\n0,0,.2", Choices())
    for slow in ("sort", "argsort"):
        monkeypatch.setattr(np, slow, None)
    assert [report.at(threshold).cells.tp for threshold in (None, 0.9, 0.4)] == [0, 1, 2]
    assert report.at(0.9).at(None).label_source == "column"
    assert report.at(0.4).intervals["recall"].high == 1


def test_counts_stand_for_repeated_rows():
    rows = {"1,.9,.3": 40, "1,.4,.8": 9, "0,.4,.2": 70, "0,.7,.6": 5, "0,.95,.1": 0}
    spelled = "y,score_a,score_b\n" + "".join(f"{row}\n" * n for row, n in rows.items())
    grouped = "y,score_a,score_b,count\n" + "".join(f"{row},{n}\n" for row, n in rows.items())
    long, short = analyse(spelled.encode(), Choices()), analyse(grouped.encode(), Choices())
    assert (short.rows, short.measures) == (long.rows, approx(long.measures))
    assert scored_pair(short)[0].p_value == approx(scored_pair(long)[0].p_value)
    assert short.intervals["roc_auc"][:2] == approx(long.intervals["roc_auc"][:2])


def test_two_models_side_by_side(command):
    both = command(SAMPLES["two_models"].path).json
    first, second = both["comparison"]["models"]
    alone = command(SAMPLES["two_models"].path, "--score", "tree_score").json
    assert (first["metrics"], second["metrics"]) == (both["metrics"], alone["metrics"])
    gap = both["metrics"]["roc_auc"] - alone["metrics"]["roc_auc"]
    assert both["comparison"]["roc_auc_difference"] == approx(gap)
    swapped = sample("two_models", scores=("tree_score", "logistic_score"))
    assert by_name(swapped)["model_ahead"].values["ahead"] == "logistic_score"
    assert scored_pair(swapped)[0].p_value == approx(both["comparison"]["p_value"])


def test_equal_models_are_not_told_apart():
    report = analyse(b"y,score_a,score_b\n1,.9,.8\n1,.3,.2\n0,.4,.3\n0,.1,.1", Choices())
    assert "models_alike" in by_name(report)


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
        "y\x1b[2J,p\na\x1b]0;x\x07,a\nb\x9b,b\x9b\nc\u202e,c\n" + "d,d\n" * 50, as_json=False
    )
    assert outcome.status == 0
    assert not set(outcome.out + outcome.err) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_need_no_choices(name, language):
    text, stages = Text(language), []
    report = analyse(SAMPLES[name].path, Choices(), stages.append)
    assert (tuple(stages), report.warnings) == (STAGES, ())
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
