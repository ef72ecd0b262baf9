"""Sample weights, answers that are none, a detector's matrix, and infinite scores."""

import json
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from confusion_lab.predictions import Choices
from confusion_lab.report import analyse
from confusion_lab.report.analysis.leaderboard import leaderboard, rankable
from confusion_lab.report.analysis.production import production
from confusion_lab.report.exports.data import json_report
from confusion_lab.report.wording.verdict import findings
from confusion_lab.text import LANGUAGES, Text
from tests.report.helpers import as_csv, by_name

RANDOM = np.random.default_rng(0)
TRUTH = (RANDOM.random(300) < 0.3) * 1
FIRST, SECOND = ((1 / (1 + np.exp(1 - RANDOM.normal(d * TRUTH)))).round(2) for d in (2, 1))
WEIGHTS = RANDOM.lognormal(0, 1, 300).round(3)
OF_LABELS = {
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "mcc": metrics.matthews_corrcoef,
    "kappa": metrics.cohen_kappa_score,
    "macro_f1": lambda *both, **more: metrics.f1_score(*both, average="macro", **more),
    "weighted_f1": lambda *both, **more: metrics.f1_score(*both, average="weighted", **more),
}


def weighted(weights, rows=slice(None)):
    columns = {"y": TRUTH, "a_score": FIRST, "b_score": SECOND}
    columns |= {} if weights is None else {"sample_weight": weights}
    return analyse(as_csv(**{name: each[rows] for name, each in columns.items()}), Choices())


def numbers(report):
    """Every measure, interval, held-out value, baseline and gap."""
    found = [*report.measures.values(), *report.held_out.values(), *report.baselines.values()]
    found += [end for interval in report.intervals.values() for end in interval[:2]]
    for by in rankable(report):
        found += leaderboard(replace(report, by=by)).entries[1].behind[:2]
    return found


def test_two_classes_are_weighted_as_in_scikit_learn():
    report, said, by = weighted(WEIGHTS), FIRST >= 0.5, {"sample_weight": WEIGHTS}
    expected = {name: measure(TRUTH, said, **by) for name, measure in OF_LABELS.items()}
    expected["f1"] = metrics.f1_score(TRUTH, said, **by)
    expected["roc_auc"] = metrics.roc_auc_score(TRUTH, FIRST, **by)
    expected["average_precision"] = metrics.average_precision_score(TRUTH, FIRST, **by)
    assert {name: report.measures[name] for name in expected} == approx(expected)
    cells = metrics.confusion_matrix(TRUTH, said, labels=[1, 0], **by)
    assert report.matrix.counts == approx(cells) and report.rows == 300
    curve = metrics.roc_curve(TRUTH, FIRST, drop_intermediate=False, **by)[:2]
    assert np.array(report.scores.ranking.roc_curve()) == approx(np.array(curve))
    brier = metrics.brier_score_loss(TRUTH, FIRST, **by)
    assert report.scores.calibration.brier_score == approx(brier)
    assert production(report).share == approx(np.average(TRUTH, weights=WEIGHTS))


def test_many_classes_are_weighted_as_in_scikit_learn():
    random = np.random.default_rng(1)
    truth = random.integers(0, 3, 300)
    odds = np.exp(random.normal(np.eye(3)[truth]))
    shares, by = odds / odds.sum(axis=1, keepdims=True), {"sample_weight": WEIGHTS}
    scores = {f"p_{name}": shares[:, at] for at, name in enumerate("abc")}
    report = analyse(as_csv(y=np.array(list("abc"))[truth], **scores, **by), Choices())
    expected = {n: measure(truth, shares.argmax(axis=1), **by) for n, measure in OF_LABELS.items()}
    expected["roc_auc"] = metrics.roc_auc_score(truth, shares, multi_class="ovr", **by)
    assert {name: report.measures[name] for name in expected} == approx(expected)


@pytest.mark.parametrize("each", [1e-40, 1 / 300, 7.3, 1e200])
def test_equal_weights_of_any_size_change_no_number(each):
    assert numbers(weighted(np.full(300, each))) == approx(numbers(weighted(None)))


def test_a_row_of_no_weight_is_no_case():
    zeroed = np.where(np.arange(300) < 200, WEIGHTS, 0)
    assert numbers(weighted(zeroed)) == approx(numbers(weighted(WEIGHTS, slice(200))))


@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_the_order_of_the_rows_changes_no_number(weights):
    first, shuffled = weighted(weights), weighted(weights, RANDOM.permutation(300))
    assert numbers(shuffled) == approx(numbers(first), abs=1e-14)
    assert shuffled.held_out == first.held_out and shuffled.intervals == first.intervals


def test_intervals_rest_on_the_effective_cases():
    report, of_positives = weighted(WEIGHTS), WEIGHTS[TRUTH == 1]
    assert report.effective_rows == approx(WEIGHTS.sum() ** 2 / np.sum(WEIGHTS**2))
    cases, recall = of_positives.sum() ** 2 / np.sum(of_positives**2), report.measures["recall"]
    for end in report.intervals["recall"][:2]:
        assert abs(end - recall) / np.sqrt(end * (1 - end) / cases) == approx(1.96, abs=1e-3)


def test_the_verdict_does_not_call_a_sum_of_weights_a_number_of_cases():
    text = by_name(weighted(WEIGHTS))["weakest"].render(Text("en"))
    assert "By weight" in text and "cases" not in text


def test_no_answer_is_a_miss_and_no_class():
    report = analyse(b"truth,pred\n" + b"a,a\na,\nb,b\nb,b\nc,c\nc,a\n" * 5, Choices())
    truth, said = list("aabbcc"), list("a?bbca")
    macro_f1 = metrics.f1_score(truth, said, labels=list("abc"), average="macro")
    assert (report.measures["accuracy"], report.measures["macro_f1"]) == approx((4 / 6, macro_f1))
    assert [row.name for row in report.per_class] == ["a", "b", "c"]
    assert report.intervals["macro_f1"].low < macro_f1 < report.intervals["macro_f1"].high
    assert report.baselines["macro_f1"] == approx(1 / 3)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (
            b"Predicted,pothole,background\npothole,612.0,74.0\nbackground,131.0,0.0",
            {"precision": 612 / 686, "recall": 612 / 743, "f1": 1224 / 1429, "dice": 1224 / 1429},
        ),
        (
            b"Predicted,car,bus,background\ncar,60,5,15\nbus,10,30,5\nbackground,10,20,0",
            {"macro_f1": (0.75 + 0.6) / 2},
        ),
    ],
)
def test_a_detector_gets_nothing_that_needs_true_negatives(file, expected):
    report = analyse(file, Choices())
    assert report.measures == approx(expected) and report.intervals.keys() == expected.keys()
    assert (report.baselines, production(report)) == ({}, None)
    assert findings(report)[0].name == "detector" and not any(f.link for f in findings(report))
    for language in LANGUAGES:
        assert json.loads(json_report(report, Text(language)))["metrics"]["accuracy"] is None


def test_infinite_scores_rank_at_the_ends():
    report = analyse(b"truth,logit\n1,2.5\n0,-1.5\n1,-inf\n0,inf", Choices())
    assert report.measures["roc_auc"] == 0.25


def test_weights_that_add_up_to_one_can_be_read(command):
    file = "y,p,sample_weight\n" + "1,1,.001\n" * 997 + "1,0,.001\n0,0,.002\n"
    text = command(file, as_json=False).out
    assert "<0.01" not in text and "shown times 100" in text


def test_the_lines_leave_a_class_that_never_occurs_out_of_the_mean(reproduces):
    rows = "a,a,.8,.1,.1\n" * 5 + "a,b,.3,.6,.1\na,,.5,.3,.2\n"
    reproduces(analyse(f"y_true,y_pred,p_a,p_b,p_c\n{rows}".encode(), Choices()), None)
