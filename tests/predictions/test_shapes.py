"""Shapes of file met in the wild: read rightly, asked about, or refused by name."""

import gzip
import io
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from confusion_lab.predictions import (
    Choices,
    Question,
    cases_of,
    guess,
    read_table,
    table_of_columns,
)
from confusion_lab.predictions.notices import quoted, shortened_apart
from confusion_lab.report import analyse

CASES = Path(__file__).with_name("cases")
RANDOM = np.random.default_rng(0)
Y, OTHER = RANDOM.integers(0, 2, (2, 60))
S = 1 / (1 + np.exp(-RANDOM.normal(2 * Y - 1)))
P = (S >= 0.5).astype(int)

# The flags, the measures, and a part of each warning.
READ = {
    "label_is_prediction.csv": ("--truth returned", {"f1": 0.6, "roc_auc": 0.7714}, []),
    "coded_truth_named_scores.csv": ("", {"macro_f1": 0.7778}, ["“1” → “prediction_birch”"]),
    "bracket_first_row.csv": ("", {"f1": 0.6, "tp": 3, "tn": 5}, []),
    "records.jsonl": ("", {"macro_f1": 0.6984}, []),
    "several_label_models.csv": ("", {"macro_f1": 0.9161}, []),
    "model_prefix_scores.csv": ("", {"f1": 0.6, "roc_auc": 0.7714}, []),
    "hard_labels_as_score.csv": ("", {"f1": 0.6, "roc_auc": None}, ["only 0 and 1"]),
    "ignore_index.csv": ("", {"macro_f1": 0.75}, ["“-100”", "Left out 2 rows"]),
    "sample_weights.csv": ("", {"f1": 0.8929, "roc_auc": 0.9328}, ["“sample_weight”"]),
    "vector_scores_unused.csv": ("", {"f1": 0.6}, ["without “probability”"]),
    "tuning_grid_stacked.csv": ("", {"accuracy": 1}, ["each value of “mtry”"]),
    "models_in_rows.csv": ("", {}, ["each value of “model”"]),
    "train_and_test.csv": ("", {"f1": 0.5455}, ["is “test”"]),
    "folds.csv": ("", {"f1": 0.5909}, []),
    "factor_codes.csv": ("", {"accuracy": 0.875, "macro_f1": 0.8602, "roc_auc": 0.9427}, ["→"]),
    "model_called_logit.csv": ("", {"accuracy": 0.8111, "f1": 0.7606, "roc_auc": 0.9597}, []),
    "class_scores_uneven_names.csv": ("", {"macro_f1": 0.6001, "roc_auc": 0.8331}, []),
    "verdict_flatters.csv": ("", {"accuracy": 12 / 13}, []),
    "zero_counts.csv": ("", {"macro_f1": 0.8935}, ["“n” as the number of cases"]),
    "header_line_break.csv": ("", {"tp": 1, "fn": 1, "tn": 2}, []),
}
REFUSED = {
    "outlier_coding.csv": "--same",
    "matrix_square.csv": "--rows",
    "label_is_prediction.csv": "Which column holds the true labels: “returned”, “label”?",
    "classification_report.txt": "print(confusion_matrix(y_true, y_pred))",
    "multilabel_lists.csv": "several labels a case",
    "two_files_submission.csv": "no truth to compare predictions with",
}


def saved(columns):
    return pd.DataFrame(columns).to_csv(index=False)


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("name", READ)
def test_cases_that_are_read(command, reproduces, name):
    flags, measures, warnings = READ[name]
    found = command(CASES / name, *flags.split()).json
    assert {key: found["metrics"][key] for key in measures} == approx(measures, abs=1e-4)
    assert all(part in said for part, said in zip(warnings, found["warnings"], strict=True))
    wanted = Choices(truth=flags.removeprefix("--truth ") or None)
    for model in analyse(CASES / name, wanted).every_model:
        reproduces(model, str(CASES / name))
        reproduces(model, None)


@pytest.mark.parametrize("name", REFUSED)
def test_cases_that_are_refused(command, name):
    assert REFUSED[name] in command(CASES / name).refusal


@pytest.mark.parametrize(
    "columns",
    [
        {"churned": np.where(Y, "yes", "no"), "label": P, "pred_prob": S},
        {"sold": Y, "class": P, "score": S.round(1) * (P | (S < 0.45))},
        {"sold": Y, "target": P, "p_0": 1 - S, "p_1": S},
        {"sold": Y, "label": P, "confidence": np.maximum(S, 1 - S)},
        {"sold": Y, "label": P, "prediction": P},
    ],
    ids=",".join,
)
def test_a_models_own_output_is_not_taken_for_the_truth(command, columns):
    assert "--truth" in command(saved(columns)).refusal


def test_a_file_sorted_by_class_is_not_perfect_for_that(command):
    truth = np.repeat([1, 0], 1500)
    assert command(saved({"label": truth, "score": RANDOM.random(3000)})).json["warnings"] == []


def test_a_perfect_score_is_doubted_until_the_truth_is_named(command):
    contents = saved({"label": P, "score": S})
    assert "in a file without a truth" in command(contents).refusal
    assert command(contents, "--truth", "label").json["warnings"] == []


TAGS = [["a"], ["a", "b"], ["b"], ["c"], ["b", "c"]]


@pytest.mark.parametrize(
    "contents",
    [
        *(saved({"y": map(mark.join, TAGS), "pred": map(mark.join, TAGS)}) for mark in "|;, "),
        saved({"y": map(tuple, TAGS), "pred": map(tuple, TAGS)}),
        saved({"labels": ["[1 0 1]", "[0 1 0]"], "preds": ["[1 0 0]", "[0 1 0]"]}),
        saved({"true_cat": Y, "true_dog": OTHER, "pred_cat": P, "pred_dog": Y}),
        saved({"toxic": Y, "insult": OTHER, "toxic_prob": S, "insult_prob": S[::-1]}),
        saved({"y_0": Y, "y_1": OTHER, "p_0": S, "p_1": S[::-1]}),
        json_lines({"labels": tags, "predictions": tags} for tags in TAGS),
        pd.DataFrame({"id": range(5), "text": "x", "labels": TAGS, "pred": TAGS}).to_parquet(),
    ],
    ids=lambda contents: repr(contents[:24]),
)
def test_multi_label_data_is_named_and_refused(command, contents):
    assert "multi-label" in command(contents).refusal


def test_one_label_of_several_can_be_judged_alone(command):
    contents = saved({"true_cat": Y, "true_dog": OTHER, "pred_dog": Y, "pred_cat": P})
    found = command(contents, "--truth", "true_cat").json
    assert [model["name"] for model in found["leaderboard"]["models"]] == ["pred_cat"]


@pytest.mark.parametrize(
    "labels",
    [
        ["red", "wine", "red wine"],
        ["Pneumonia, viral", "Pneumonia, other", "Hepatitis, viral"],
        ["[0,10]", "(10,20]", "(20,30]"],
        ["1", "5", "1,5"],
    ],
)
def test_labels_that_only_look_like_lists(command, labels):
    assert len(command(saved({"y": labels * 2, "pred": labels * 2})).json["classes"]) == 3


def test_json_lines_with_records_inside_and_keys_missing(command, reproduces):
    records = [
        {"gold": "cat", "scores": {"cat": 0.7, "dog": 0.2, "fox": 0.1}},
        {"scores": {"fox": 0.1, "dog": 0.6, "cat": 0.3}, "gold": "dog", "note": [1]},
        {"gold": None, "scores": {"cat": 0.1, "dog": 0.1, "fox": 0.8}},
        {"gold": "fox", "scores": {"cat": 0.5, "dog": 0.1, "fox": 0.4}},
    ]
    contents = "\n" + json_lines(records)
    assert command(contents).json["matrix"] == [[1, 0, 0], [0, 1, 0], [1, 0, 0]]
    assert "(row 4)" in command(contents).err
    reproduces(analyse(contents.encode(), Choices()), None)


def test_an_open_file_is_read_like_bytes():
    data = (CASES / "records.jsonl").read_bytes()
    assert read_table(io.BytesIO(gzip.compress(data))).preview == read_table(data).preview


def test_columns_in_memory():
    columns = {"y": [1, "0", True, None], "pred": pd.Series([1, 1, 0, 0], index=[9, 8, 7, 6])}
    table = table_of_columns({**columns, "score": np.array([0.9, 0.6, np.nan, 0.1])})
    cases = cases_of(table, Choices())
    assert (cases.truth.tolist(), cases.models[0].score.tolist()) == ([0, 1], [0.9, 0.6])


@pytest.mark.parametrize("name", ["model_prefix_scores.csv", "label_is_prediction.csv"])
def test_a_guess_can_cross_to_another_process(name):
    found = guess(read_table(CASES / name), Choices())
    copy = pickle.loads(pickle.dumps(found))
    if isinstance(found, Question):
        assert vars(copy.problem) == vars(found.problem) and copy.choices == found.choices
    else:
        assert copy == found


@pytest.mark.parametrize("pattern", ["{}" + "x" * 99, "x" * 99 + "{}", "x" * 99 + "{}" + "x" * 99])
def test_long_names_stay_apart(pattern):
    names = [pattern.format(mark) for mark in "abc"]
    short = shortened_apart(names, 12)
    assert len(set(short)) == 3 and max(map(len, short)) == 12
    assert len(set(quoted(names).split(", "))) == 3
