import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.calibration import calibration_curve

from confusion_lab.predictions import SAMPLES, Choices
from confusion_lab.report import analyse
from confusion_lab.report.analysis.production import production
from confusion_lab.report.exports.spreadsheet import csv_report
from tests.report.helpers import as_csv, by_name, counted

RANDOM = np.random.default_rng(0)
TRUTH = np.arange(600) % 2
SCORES = (1 / (1 + np.exp(1 - RANDOM.normal(2 * TRUTH)))).round(3)
FILE = as_csv(y=TRUTH, score=SCORES)
WEIGHTS = np.where(TRUTH, 0.02, 0.98) * 10_000 / 300


def test_another_share_of_positives():
    in_use = production(replace(counted(90, 10, 5, 95), share=0.01)).measures
    same = counted(90, 10, 495, 9405).measures | {"tp": 90, "fn": 10, "fp": 495, "tn": 9405}
    assert {name: in_use[name] for name in same} == approx(same)
    assert production(replace(counted(5, 1, 0, 0), share=0.5)) is None


def test_the_threshold_is_chosen_for_the_real_share_and_cost(command):
    plain, asked = command(FILE).json, command(FILE, "--share", "2%", "--miss-cost", "10").json
    found = asked.pop("production")
    assert plain.pop("production")["miss_cost"] is None
    assert asked == plain and found["metrics"].keys() == plain["metrics"].keys()
    area = metrics.average_precision_score(TRUTH, SCORES, sample_weight=WEIGHTS)
    assert (found["share"], found["metrics"]["average_precision"]) == (0.02, approx(area))
    said = np.unique(SCORES)[:, None] <= SCORES
    misses, alarms = ~said @ (WEIGHTS * TRUTH), said @ (WEIGHTS * (1 - TRUTH))
    f1 = 2 * (200 - misses) / (400 - misses + alarms)
    best = found["best_thresholds"]
    assert best["f1"]["threshold"] == np.unique(SCORES)[f1.argmax()]
    assert best["f1"]["held_out"] < best["f1"]["value"] == approx(f1.max())
    assert best["f1"]["threshold"] > plain["best_thresholds"]["f1"]["threshold"]
    assert best["cost"]["value"] == approx((10 * misses + alarms).min())
    cheapest = found["at_best"]["cost"]
    assert 10 * cheapest["fn"] + cheapest["fp"] == approx(best["cost"]["value"])


def test_a_cost_alone_keeps_the_files_share(command):
    assert command(FILE, "--miss-cost", "3").json["production"]["share"] == 0.5


def test_the_threshold_that_is_advised_gives_the_errors_that_are_promised(command):
    path, flags = SAMPLES["two_models"].path, ("--share", "0.01", "--miss-cost", "20")
    words = command(path, *flags, as_json=False).out.split()
    advised = words[words.index("costs", words.index("alarm,")) - 1]
    found = command(path, *flags, "--threshold", advised).json["production"]
    assert len(advised) < 8 and found["metrics"] == found["at_best"]["cost"]


def test_advice_on_few_false_alarms_comes_with_a_caution(command):
    assert "Take care" in command(FILE, "--share", "0.001", as_json=False).out
    assert "Take care" not in command(FILE, "--share", "0.4", as_json=False).out


def test_when_flagging_nothing_costs_least(command):
    file, flags = "y,s\n0,.9\n1,.8\n0,.1\n1,.4", ("--share", "0.001", "--miss-cost", "2")
    assert command(file, *flags).json["production"]["best_thresholds"]["cost"]["threshold"] is None
    assert "call nothing positive" in " ".join(command(file, *flags, as_json=False).out.split())


def test_many_classes_need_a_positive_one(command):
    path = SAMPLES["many_classes"].path
    assert "--positive" in command(path, "--share", "0.01").refusal
    found = command(path, "--share", "0.01", "--positive", "8").json
    in_use = found["production"]["metrics"]
    assert (in_use["recall"], in_use["tp"] + in_use["fn"]) == approx(
        (found["metrics"]["recall"], 100)
    )
    assert in_use["precision"] < found["metrics"]["precision"]


@pytest.mark.parametrize(
    "flag", ["--share=0", "--share=1", "--share=2", "--miss-cost=-1", "--miss-cost=1,000"]
)
def test_an_impossible_share_or_cost_is_refused(command, flag, capsys):
    with pytest.raises(SystemExit, match="2"):
        command(FILE, flag)
    assert flag.partition("=")[0] in capsys.readouterr().err.splitlines()[-1]


def test_the_csv_holds_the_production_figures():
    rows = csv.reader(io.StringIO(csv_report(replace(counted(90, 10, 5, 95), share=0.01))))
    assert ["production", "current", "fp", "495.0"] in [row[:4] for row in rows]


def test_probabilities_get_a_brier_score_and_a_reliability_curve(command):
    found = command(FILE).json["calibration"]
    assert (found["brier_score"], found["baseline"]) == approx(
        (metrics.brier_score_loss(TRUTH, SCORES), 0.25)
    )
    observed = calibration_curve(TRUTH, SCORES - 1e-9, n_bins=10)[0]
    assert [part["observed"] for part in found["bins"]] == approx(observed)
    assert command(as_csv(y=TRUTH, score=100 * SCORES)).json["calibration"] is None


def test_scores_that_rank_well_but_mislead_link_to_the_remedies():
    assert "probabilities_off" not in by_name(analyse(FILE, Choices()))
    inflated = analyse(as_csv(y=TRUTH, score=0.9 + SCORES / 10), Choices())
    assert by_name(inflated)["probabilities_off"].link.startswith("remedies")


@pytest.mark.parametrize("share", [None, 0.02])
def test_the_advice_is_judged_on_cases_that_did_not_choose_it(share):
    report = replace(analyse(FILE, Choices()), share=share, miss_cost=10)
    found = production(report)
    assert found.held_out["f1"]["f1"] < found.best["f1"].measures["f1"]
    cells = found.held_out["cost"]
    assert cells["cost"] == approx(10 * cells["fn"] + cells["fp"])
    assert cells["cost"] > found.best["cost"].measures["cost"]
    assert cells["tp"] + cells["fn"] == approx(found.share * 10_000)
    assert share or found.held_out["f1"]["f1"] == approx(report.held_out["f1"])
