"""Several models in one file, each with its own labels and scores."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, roc_auc_score

from confusion_lab.predictions import Choices, cases_of, guess, read_table
from confusion_lab.report import analyse

RANDOM = np.random.default_rng(0)
Y, SEX = RANDOM.integers(0, 2, (2, 100))
A, B, C = 1 / (1 + np.exp(-RANDOM.normal(2 * Y - 1, size=(3, 100))))
K = RANDOM.integers(0, 3, 100)
PETS = np.array(["cat", "dog", "fox"])
U, V = RANDOM.dirichlet([1, 1, 1], (2, 100))


def said(scores):
    return (scores >= 0.5).astype(int)


def each_pet(pattern, shares):
    return {pattern.format(pet): shares[:, at] for at, pet in enumerate(PETS)}


def saved(columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def models(columns, **wanted):
    cases = cases_of(read_table(saved(columns)), Choices(**wanted))
    return [
        " ".join([f"{m.name}:", *filter(None, [m.prediction]), *(c.name for c in m.scores)])
        for m in cases.reading.models
    ]


TWO = {"y": Y, "lr_pred": said(A), "xgb_pred": said(B), "prob_xgb": B, "prob_lr": A}


@pytest.mark.parametrize(
    ("columns", "found"),
    [
        (TWO, ["lr: lr_pred prob_lr", "xgb: xgb_pred prob_xgb"]),
        ({"y": Y, "a": A, "b": B, "c": C}, ["a: a", "b: b", "c: c"]),
        ({"y": Y, "svm": said(A), "rf": said(B)}, ["svm: svm", "rf: rf"]),
        ({"y": Y, "pred_0": said(A), "pred_1": said(B)}, ["pred_0: pred_0", "pred_1: pred_1"]),
        ({"y": Y, "lr_pred": said(A), "xgb_prob": B}, ["lr_pred: lr_pred", "xgb_prob: xgb_prob"]),
        (
            {"y": Y, "sex": SEX, "lr": said(A), "lr_score": A, "rf": said(B), "rf_score": B},
            ["lr: lr lr_score", "rf: rf rf_score"],
        ),
        (
            {"y": Y, "pred": said(B), "lr_score": A, "rf_score": B},
            ["rf: pred rf_score", "lr_score: lr_score"],
        ),
        (
            {"y": Y, "lr_p0": 1 - A, "lr_p1": A, "svm_score": 100 * B},
            ["lr: lr_p1 lr_p0", "svm_score: svm_score"],
        ),
        (
            {"y": Y, "lr_prob": A, "svm_score": (100 * B).round()},
            ["lr_prob: lr_prob", "svm_score: svm_score"],
        ),
        (
            {"y": PETS[K], "u_pred": PETS[U.argmax(1)]} | each_pet("v_{}", V) | each_pet("u_{}", U),
            ["u: u_pred u_cat u_dog u_fox", "v: v_cat v_dog v_fox"],
        ),
        (
            {"y": K, "model_0": U.argmax(1), "model_1": V.argmax(1), "model_2": K[::-1]},
            ["model_0: model_0", "model_1: model_1", "model_2: model_2"],
        ),
        (
            {"y": PETS[K]} | each_pet("logit_{}", np.log(U)) | each_pet("p_{}", U),
            ["p_cat: p_cat p_dog p_fox"],
        ),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_a_models_columns_stay_together(columns, found, reproduces):
    assert models(columns) == found
    for model in analyse(saved(columns), Choices()).every_model:
        reproduces(model, None)


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ({"predictions": ("xgb_pred",)}, ["xgb_pred: xgb_pred prob_xgb"]),
        ({"scores": ("prob_xgb",)}, ["xgb_pred: xgb_pred prob_xgb"]),
        (
            {"predictions": ("xgb_pred", "lr_pred")},
            ["xgb: xgb_pred prob_xgb", "lr: lr_pred prob_lr"],
        ),
        ({"predictions": ()}, ["prob_xgb: prob_xgb", "prob_lr: prob_lr"]),
    ],
)
def test_naming_a_column_brings_its_model_alone(wanted, found):
    assert models(TWO, **wanted) == found


@pytest.mark.parametrize("pattern", ["m{}", "model_{}", "run{}"])
def test_twenty_models_and_no_more(pattern):
    scores = 1 / (1 + np.exp(-RANDOM.normal(2 * Y - 1, size=(21, 100))))
    columns = {"y": Y}
    for at, score in enumerate(scores):
        name = pattern.format(at)
        columns |= {f"{name}_pred": (score > 0.6).astype(int), f"{name}_prob": score}
    assert guess(read_table(saved(columns)), Choices()).problem.cause == "too_many_models"
    report = analyse(saved(dict(list(columns.items())[:-2])), Choices())
    for model, score in zip(report.every_model, scores[:20], strict=True):
        right = f1_score(Y, score > 0.6), roc_auc_score(Y, score)
        assert (model.measures["f1"], model.measures["roc_auc"]) == pytest.approx(right)


def test_a_row_that_one_model_lacks_is_left_out_for_all(command):
    outcome = command(saved({"y": Y, "a_score": A, "b_score": [None, *B[1:]]}))
    assert (outcome.json["rows"], outcome.json["rows_left_out"]) == (99, 1)
    assert "“b_score” (row 2)" in outcome.err
