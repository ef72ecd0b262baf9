import csv
import io
import pickle
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from confusion_lab import evaluate
from confusion_lab.predictions import SAMPLES, Choices
from confusion_lab.report import analyse
from confusion_lab.report.analysis.leaderboard import leaderboard, rankable, scored_pair
from confusion_lab.report.exports.plain import text_report
from confusion_lab.report.exports.spreadsheet import csv_report
from confusion_lab.text import LANGUAGES, Text
from tests.report.helpers import as_csv, by_name, sample

RANDOM = np.random.default_rng(0)
TRUTH = (RANDOM.random(400) < 0.3).astype(int)
GOOD, FAIR, POOR = (1 / (1 + np.exp(d / 2 - RANDOM.normal(d * TRUTH))) for d in (2.5, 2.4, 0.8))
SCORED = as_csv(y=TRUTH, poor_score=POOR, good_score=GOOD, fair_score=FAIR)
TWO_SCALES = as_csv(y=TRUTH, poor_score=POOR, good_score=100 * GOOD)


def labelled(**models):
    file = as_csv(y=TRUTH, **{name: np.asarray(said, int) for name, said in models.items()})
    return analyse(file, Choices(truth="y", predictions=tuple(models)))


def board_of(outcome):
    return {model["name"]: model for model in outcome.json["leaderboard"]["models"]}


def test_the_best_comes_first_and_the_other_keys_describe_the_first_named(command):
    outcome = command(SCORED)
    board = board_of(outcome)
    areas = sorted((metrics.roc_auc_score(TRUTH, s) for s in (GOOD, FAIR, POOR)), reverse=True)
    assert outcome.json["leaderboard"]["by"] == "roc_auc"
    assert [model["value"] for model in board.values()] == approx(areas)
    leader, second, last = board.values()
    assert leader["behind"] is None and second["behind"][0] < 0 < last["behind"][0]
    assert [model["standing"] for model in board.values()] == ["leader", "level", "behind"]
    assert outcome.json["metrics"] == last["metrics"] and outcome.json["model"] == "poor_score"


def test_each_prediction_flag_adds_a_model(command):
    file = as_csv(y=TRUTH, a=(POOR > 0.5) * 1, b=(GOOD > 0.5) * 1)
    board = board_of(command(file, "--prediction", "a", "--prediction", "b", "--by", "Macro-F1"))
    assert list(board) == ["b", "a"]
    assert board["b"]["value"] == approx(metrics.f1_score(TRUTH, GOOD > 0.5, average="macro"))


def test_a_measure_that_no_model_has_is_refused(command):
    refusal = command(as_csv(y=TRUTH, p=TRUTH[::-1]), "--by", "roc_auc").refusal
    assert "“roc_auc”" in refusal and "macro_f1" in refusal


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_measure_can_rank_and_its_interval_holds_the_gap(language):
    report = analyse(SCORED, Choices())
    for by in rankable(report):
        asked = replace(report, by=by)
        leader, *rivals = leaderboard(asked).entries
        for rival in rivals:
            assert rival.behind.low < leader.value - rival.value < rival.behind.high
            assert (rival.standing == "level") == (rival.behind.low <= 0)
        assert Text(language).write(leader.value) in text_report(asked, Text(language))


def test_pairing_tells_apart_what_two_intervals_cannot():
    first = (GOOD > 0.5) * 1
    second = first.copy()
    second[np.flatnonzero(first == TRUTH)[:9]] ^= 1
    report = replace(labelled(first=first, second=second), by="accuracy")
    assert report.intervals["accuracy"].low < report.others[0].intervals["accuracy"].high
    assert list(by_name(report))[-1] == "model_ahead"


def test_models_that_agree_on_every_case_still_get_an_interval_with_width():
    rival = leaderboard(labelled(a=GOOD > 0.5, b=GOOD > 0.5)).entries[1]
    assert (rival.name, rival.standing) == ("b", "level") and rival.behind.high > 0


def test_the_best_of_many_equal_models_is_not_called_better():
    random = np.random.default_rng(1)
    report = labelled(**{f"m{n}": TRUTH ^ (random.random(400) < 0.2) for n in range(20)})
    assert "models_many_tries" in by_name(report) and "model_ahead" not in by_name(report)


def test_f1_and_macro_f1_can_crown_different_winners():
    def answers(tp, fn, fp, tn):
        return [1] * tp + [0] * fn + [1] * fp + [0] * tn

    models = {"a": answers(90, 10, 100, 100), "b": answers(45, 55, 10, 190)}
    found = evaluate(answers(100, 0, 0, 200), models).to_dict()["findings"][-1]
    assert found["name"] == "winners_differ"
    assert "prefers “a” (0.621)" in found["text"] and "prefers “b” (0.717)" in found["text"]


def test_a_model_without_a_value_is_last_and_unranked():
    report = replace(labelled(never=0 * TRUTH, good=GOOD > 0.5), by="precision")
    assert [entry.standing for entry in leaderboard(report).entries] == ["leader", "unranked"]
    assert "“never”" in by_name(report)["models_unranked"].render(Text("en"))


@pytest.mark.parametrize(
    ("given", "poor", "good"),
    [([], 0.5, None), (["0.4"], 0.4, None), (["40"], 0.5, 40), (["0.4", "60"], 0.4, 60)],
)
def test_each_model_has_its_own_threshold(command, given, poor, good):
    outcome = command(TWO_SCALES, *(word for value in given for word in ("--threshold", value)))
    board = board_of(outcome)
    assert (board["poor_score"]["threshold"], board["good_score"]["threshold"]) == (poor, good)
    accuracy = good and approx(metrics.accuracy_score(TRUTH, good <= 100 * GOOD))
    assert board["good_score"]["metrics"]["accuracy"] == accuracy
    assert ("was not applied" in outcome.err) == (len(given) == 1)


def test_one_threshold_serves_models_on_one_scale_and_too_many_are_refused(command):
    assert {m["threshold"] for m in board_of(command(SCORED, "--threshold", "0.3")).values()} == {
        0.3
    }
    assert "3 models" in command(SCORED, "--threshold", "0.3", "--threshold", "0.4").refusal


def test_a_moved_threshold_gives_the_gap_of_the_labels_that_it_makes():
    report = replace(analyse(SCORED, Choices()), by="mcc")
    leaderboard(report)
    moved = leaderboard(pickle.loads(pickle.dumps(report)).at(0.3)).entries
    fixed = labelled(poor=POOR >= 0.3, good=GOOD >= 0.5, fair=FAIR >= 0.5)
    for one, other in zip(
        moved[1:], leaderboard(replace(fixed, by="mcc")).entries[1:], strict=True
    ):
        assert one.behind[:2] == approx(other.behind[:2])


@pytest.mark.parametrize("by", ["f1", "kappa", "roc_auc", "average_precision"])
def test_counts_stand_for_repeated_rows(by):
    rows = {"1,.9,.3": 40, "1,.4,.8": 9, "0,.4,.2": 70, "0,.7,.6": 5, "0,.95,.1": 0}
    spelled = "y,score_a,score_b\n" + "".join(f"{row}\n" * n for row, n in rows.items())
    grouped = "y,score_a,score_b,count\n" + "".join(f"{row},{n}\n" for row, n in rows.items())
    long, short = (replace(analyse(f.encode(), Choices()), by=by) for f in (spelled, grouped))
    assert (short.rows, short.measures) == (long.rows, approx(long.measures))
    assert scored_pair(short)[0].p_value == approx(scored_pair(long)[0].p_value)
    assert short.intervals["roc_auc"][:2] == approx(long.intervals["roc_auc"][:2])
    assert leaderboard(short).entries[1].behind == approx(leaderboard(long).entries[1].behind)


def test_two_models_side_by_side(command):
    both = command(SAMPLES["two_models"].path).json
    first, second = both["comparison"]["models"]
    alone = command(SAMPLES["two_models"].path, "--score", "tree_score").json
    assert (first["metrics"], second["metrics"]) == (both["metrics"], alone["metrics"])
    gap = both["metrics"]["roc_auc"] - alone["metrics"]["roc_auc"]
    assert both["comparison"]["roc_auc_difference"] == approx(gap)
    swapped = sample("two_models", scores=("tree_score", "logistic_score"))
    assert by_name(swapped)["model_ahead"].values["ahead"] == "logistic_score"
    test = scored_pair(swapped)[0]
    assert (test.difference, test.p_value) == approx((-gap, both["comparison"]["p_value"]))


def test_equal_models_are_not_told_apart():
    report = analyse(b"y,score_a,score_b\n1,.9,.8\n1,.3,.2\n0,.4,.3\n0,.1,.1", Choices())
    assert "models_alike" in by_name(report)


def test_a_gap_links_to_luck_with_both_models_rates():
    link = by_name(labelled(a=TRUTH, b=0 * TRUTH))["model_ahead"].link
    sizes = f"positives={TRUTH.sum()}&negatives={400 - TRUTH.sum()}"
    assert link == f"luck?{sizes}&recall=1&specificity=1&rival_recall=0&rival_specificity=1"


def test_the_csv_holds_the_leaderboard():
    rows = csv.DictReader(io.StringIO(csv_report(analyse(SCORED, Choices()))))
    gaps = {row["name"]: row["low"] for row in rows if row["measure"] == "behind"}
    assert len(gaps) == 3 and float(gaps["poor_score"]) > 0


def test_a_model_is_judged_by_its_own_labels_beside_one_with_scores_alone():
    file = as_csv(y_true=TRUTH, xgb_pred=(GOOD > 0.8) * 1, xgb_prob=GOOD, logreg_prob=FAIR)
    xgb, logreg = scored_pair(analyse(file, Choices()))[1]
    assert (xgb.threshold, logreg.threshold) == (None, 0.5)
    assert xgb.measures["f1"] == approx(metrics.f1_score(TRUTH, GOOD > 0.8))
