import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import f1_score, roc_auc_score

from confusion_lab.predictions import Choices
from confusion_lab.report import analyse
from confusion_lab.report.analysis.groups import per_group
from tests.report.helpers import as_csv
from tests.report.test_page import Visit

FOLDS = Path(__file__).parents[1] / "predictions/cases/folds.csv"
random = np.random.default_rng(0)
TRUTH = (random.random(900) < 0.2) * 1
SCORES = 1 / (1 + np.exp(1 - 2 * TRUTH - random.normal(size=900)))
HOSPITALS = random.choice(["<b>North</b>", "=South", ""], 900, p=[0.8, 0.15, 0.05])
WARDS = as_csv(y=TRUTH, score=SCORES, hospital=HOSPITALS)


def test_folds_are_judged_unasked_after_the_pooled_result(command):
    found = command(FOLDS).json
    assert found["metrics"]["f1"] == approx(0.5909, abs=5e-5)
    each = [group["metrics"]["f1"] for group in found["per"]["groups"]]
    assert each == approx([0.6667, 0, 0.4444, 0.5455, 0.9091], abs=5e-5)
    assert found["per"]["column"] == "fold"
    assert found["per"]["mean"]["f1"] == approx(0.5131, abs=5e-5)
    assert found["per"]["range"]["f1"] == [0, max(each)]
    text = " ".join(command(FOLDS, as_json=False).out.split())
    assert "mean F1 is 0.513 and the pooled F1 is 0.591" in text
    assert "per" not in command(FOLDS, "--no-per").json


def test_the_reason_given_for_the_mean_is_true():
    report = analyse(FOLDS, Choices())
    cells = [group.cells for group in per_group(report).groups]
    weights = [each.positives + each.predicted_positives for each in cells]
    assert np.average([each.f1 for each in cells], weights=weights) == approx(report.measures["f1"])


@pytest.mark.parametrize("amounts", [None, "count", "sample_weight"])
def test_each_group_agrees_with_scikit_learn(command, amounts):
    weights = np.random.default_rng(1).integers(0, 4, 900) if amounts else np.ones(900)
    extra = {amounts: weights} if amounts else {}
    file = as_csv(y=TRUTH, score=SCORES, hospital=HOSPITALS, **extra)
    groups = command(file, "--per", "Hospital", "--threshold", "0.4").json["per"]["groups"]
    assert [group["name"] for group in groups] == ["<b>North</b>", "=South", ""]
    for group in groups:
        own = group["name"] == HOSPITALS
        y, scores, weight = TRUTH[own], SCORES[own], weights[own]
        assert group["share"] == approx(np.average(y, weights=weight))
        assert group["metrics"]["f1"] == approx(f1_score(y, scores >= 0.4, sample_weight=weight))
        assert group["metrics"]["roc_auc"] == approx(roc_auc_score(y, scores, sample_weight=weight))
    assert not groups[0]["intervals"] and {"f1", "roc_auc"} <= groups[2]["intervals"].keys()


def test_only_a_chosen_columns_values_reach_a_download_and_stay_text():
    visit = Visit(WARDS)
    assert not any("=South" in visit.file(kind) for kind in ("json", "csv", "html"))
    pooled = visit.json["metrics"]
    visit.do(per="hospital")
    assert visit.json["metrics"] == pooled
    for page in (visit.main, visit.file("html")):
        assert "&lt;b&gt;North" in page and "<b>North" not in page and "(blank)" in page
    assert "'=South" in [row["name"] for row in csv.DictReader(io.StringIO(visit.file("csv")))]
    assert "per" not in visit.do(per="").json


def test_the_groups_follow_the_threshold():
    visit = Visit(WARDS).do(per="hospital").do(threshold=0.8)
    found = visit.json
    assert sum(g["metrics"]["tp"] for g in found["per"]["groups"]) == found["metrics"]["tp"]
    assert f"{found['per']['mean']['f1']:.3f}" in visit.words


@pytest.mark.parametrize(
    ("name", "values", "is_folds"),
    [
        ("Resample", ["Fold01", "Fold02"], True),
        ("cv_fold", [0, 1], True),
        ("part", ["fold 1", "fold 2"], True),
        ("fold_change", [2, 4], False),
        ("cv", ["Ann Lee, nurse", "Bo Kim, cook"], False),
        ("note", ["skin fold, Ann", "skin fold, Bo"], False),
        ("fold", [1, 1], False),
    ],
)
def test_only_what_looks_like_folds_is_taken_unasked(command, name, values, is_folds):
    file = as_csv(y_true=TRUTH[:40], y_pred=TRUTH[40:80], **{name: values * 20})
    assert ("per" in command(file).json) == is_folds


def test_more_than_a_hundred_groups_are_refused_but_folds_only_noted(command):
    def file(name, groups):
        return as_csv(y_true=TRUTH, y_pred=TRUTH[::-1], **{name: np.arange(900) % groups})

    assert len(command(file("site", 100), "--per", "site").json["per"]["groups"]) == 100
    assert "more than 100" in command(file("site", 101), "--per", "site").refusal
    found = command(file("fold", 101)).json
    assert "per" not in found and "more than 100 folds" in json.dumps(found["warnings"])
    assert "--per" in command(file("site", 3), "--per", "ward").refusal


def test_a_group_without_positives_is_left_out_of_the_mean(command):
    file = "y_true,y_pred,fold\n1,1,1\n1,0,1\n0,0,1\n0,0,2\n0,0,2\n"
    found = command(file).json["per"]
    assert found["groups"][1]["metrics"]["f1"] is None and found["mean"]["f1"] == approx(2 / 3)
    assert "leave that group out" in " ".join(command(file, as_json=False).out.split())
