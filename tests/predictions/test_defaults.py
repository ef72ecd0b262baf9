"""With no flag, a file gives the right number or a question, and the answer gives the number."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import softmax
from sklearn.metrics import f1_score, roc_auc_score

from confusion_lab.predictions import Choices, Plan, Question, build, guess, read_table
from confusion_lab.report import analyse
from confusion_lab.report.exports import snippet
from confusion_lab.text import LANGUAGES, Text

CASES = Path(__file__).with_name("cases")
RANDOM = np.random.default_rng(0)
Y, HALF = RANDOM.integers(0, 2, (2, 120))
S, RIVAL = 1 / (1 + np.exp(-RANDOM.normal(2 * Y - 1, size=(2, 120))))
P, Q = (S >= 0.5).astype(int), (RIVAL >= 0.5).astype(int)
K, W = RANDOM.integers(0, 3, 120), RANDOM.random(120) + 0.1
LOGITS = RANDOM.normal(np.eye(3)[K] * 2) + RANDOM.normal(0, 3, (120, 1))
SAID, PETS = LOGITS.argmax(1), np.array(["cat", "dog", "fox"])
F1, AREA = f1_score(Y, P), roc_auc_score(Y, S)


def saved(columns):
    return pd.DataFrame(columns).to_csv(index=False)


def rows(written):
    return written.replace(" / ", "\n")


def stacked(*parts):
    return pd.concat(map(pd.DataFrame, parts))


def board(outcome, measure="f1"):
    return {m["name"]: m["metrics"][measure] for m in outcome.json["leaderboard"]["models"]}


@pytest.mark.parametrize(
    ("contents", "flags", "right"),
    [
        ("truth,score / 1,.9 / 1,.8 / 0,.2 / 0,.1", "--positive 0", {"roc_auc": 1, "f1": 1}),
        ("truth,score / 1,.9 / 1,.8 / 0,.2 / 0,.1", "--positive 0 --score-of 0", {"roc_auc": 0}),
        ("truth,score / 1,.1 / 1,.2 / 2,.8 / 2,.9 / 2,.7 / 2,.6", "", {"roc_auc": 1}),
        ("truth,score / fraud,9 / ok,-2 / ok,1", "--positive ok", {"roc_auc": 1}),
        ("truth,pred,confidence / 1,0,.55 / 1,0,.6 / 0,0,.95 / 0,0,.9", "", {"roc_auc": 1}),
        ("truth,pred,confidence / 1,1,90 / 1,1,70 / 0,0,95 / 0,0,80", "", {"roc_auc": 1}),
        ("truth,pred,score / 1,1,90% / 1,1,70% / 0,0,95% / 0,0,80%", "", {"roc_auc": 1}),
        ("truth,a,b,c / a,2,0,0 / b,5,8,5 / c,3,3,6 / a,1,-1,-1", "", {"roc_auc": 1}),
        ("truth,pred / 1,1 / 0,0 / 1, / 0,N/A", "", {"accuracy": 0.5, "fn": 1, "fp": 1}),
        ("truth,pred / 1,1 / 0,0 / 1, / 0,N/A", "--unanswered skip", {"accuracy": 1}),
        ("truth,pred / 1,1 / 0,0 / 1,-1 / 0,0", "", {"accuracy": 0.75, "macro_f1": 11 / 15}),
        ("y,pred,score / 1,1,.9 / 0,0,.2 / 1,, / 0,0,.3", "", {"accuracy": 0.75, "roc_auc": 0.625}),
        ("y,pred / a,a / b,b / c,c / c,", "", {"accuracy": 0.75, "macro_f1": 8 / 9}),
        ("truth,logit / 1,2.5 / 0,-1.5 / 1,-inf / 0,inf", "", {"roc_auc": 0.25}),
        ("n,truth,pred / 1,1,1 / 2,0,0 / 3,1,1 / 4,0,1", "", {"accuracy": 0.75}),
        ("truth,pred,n / 1,1,1 / 1,0,2 / 0,1,3 / 0,0,4", "", {"accuracy": 0.5, "tn": 4}),
        ("truth,pred / 1,1 / 1,0 / 1,1 / 0,0 / 3,2", "", {"accuracy": 0.75}),
        ("truth,pred / 1,1 / 0,0 / #DIV/0!,1 / 0,1", "", {"accuracy": 2 / 3}),
        ('y,pred / cat,cat. / dog,"""Dog""" / fox,**fox** / cat,dog!', "", {"accuracy": 0.75}),
        ("y,pred / cat.,cat / cat,cat / dog,dog / fox,fox", "", {"accuracy": 1}),
        ("y,pred / 1,Yes. / 0,no / 0,yes / 0,no", "", {"accuracy": 0.75}),
        ("y,pred / 0,0 / 1,1 / 255,1 / 2,2", "", {"macro_f1": 1}),
        ("y,pred / 0,0 / 1,1 / 255,1 / 2,2", "--na class", {"accuracy": 0.75}),
        ("y,pred / 0,0 / 255,255 / 255,0", "--positive 255", {"recall": 0.5}),
        ("y,pred / 0,0 / 1,1 / -100,-100 / 1,0", "", {"accuracy": 2 / 3}),
        ("y,score / 0,.1 / 1,.8 / -100,.9", "", {"roc_auc": 1}),
        ("y,p_ok / fraud,0 / ok,1 / ok,0", "--positive fraud", {"f1": 2 / 3, "roc_auc": None}),
        ("y,p_a,p_b,p_c / a,1,0,0 / b,0,1,0 / c,0,1,0", "", {"accuracy": 2 / 3, "roc_auc": None}),
        ("risk,predicted_risk / low,low / mid,high / high,high", "", {"accuracy": 2 / 3}),
        ("age,output,pred / 63,1,1 / 37,0,1 / 41,0,0 / 56,1,1", "", {"accuracy": 0.75}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_small_files(command, contents, flags, right):
    found = command(rows(contents), *flags.split()).json["metrics"]
    assert {name: found[name] for name in right} == approx(right)


QUESTIONS = {
    "parts that say nothing": (saved({"split": HALF, "y": Y, "pred": P}), "--where"),
    "two test sets": (
        saved({"x": np.take(["train", "test_a", "test_b"], K), "y": Y, "pred": P}),
        "--where",
    ),
    "a mark that may be a feature": (saved({"is_valid": HALF, "y": Y, "pred": P}), "--where"),
    "parts among other values": (
        saved({"server": np.take(["dev", "test", "live"], K), "y": Y, "pred": P}),
        "--where",
    ),
    "a shift that no stray code shows": (saved({"y": K, "pred": K.clip(0, 1) + 1}), "--same"),
    "the second column of predict_proba": (
        saved({"y": np.where(Y, "fraud", "ok"), "score": 1 - S}),
        "--score-of",
    ),
    "shuffled methods without ids": (
        saved(
            stacked(*({"method": n, "y": Y, "pred": P} for n in "ab")).sample(240, random_state=0)
        ),
        "--no-model-column",
    ),
    "a bare weight": (saved({"y": Y, "pred": P, "weight": W}), "--no-weight"),
    "counts and weights": (rows("y,pred,n,sample_weight / 1,1,5,.5 / 0,1,7,2"), "--weight"),
    "an outlier detector": (saved({"y": Y, "pred": 1 - 2 * P}), "--same"),
    "codes for words": (saved({"y": PETS[K], "pred": SAID}), "--same"),
    "another word": (
        saved({"y": PETS[K], "pred": np.take(["cat", "dog", "foxes"], SAID)}),
        "--same",
    ),
    "minus one": (saved({"y": K - 1, "pred": P}), "--na"),
    "mostly blank": (saved({"y": Y, "pred": np.where(K, None, P)}), "--unanswered"),
    "whose score": (
        saved({"y": np.where(np.arange(120) < 30, "a", "b"), "score": np.linspace(0, 1, 120)}),
        "--score-of",
    ),
    "a row that may be sums": (rows("truth,pred / 1,1 / 1,0 / 0,0 / 0,0 / 2,1"), "--where"),
    "models with other cases": (saved({"model": PETS[K], "y": Y, "pred": P}), "--no-model-column"),
    "repeated runs": (
        saved(stacked(*[{"id": range(120), "y": Y, "pred": P}] * 2)),
        "--no-model-column",
    ),
    "one row a label": (
        saved(
            stacked(
                *(
                    {"id": range(120), "tag": t, "truth": y, "pred": P}
                    for t, y in zip("ab", (Y, HALF), strict=True)
                )
            )
        ),
        "--where",
    ),
    "a model that lacks a case": (
        saved(stacked(*({"id": range(120), "llm": n, "y": Y, "pred": P} for n in "ab"))[:-3]),
        "--where",
    ),
    "a name that misleads": (saved({"y": Y + 1, "prob_1": S}), "--score-of"),
    "a bare matrix": (",a,b,c\na,9,1,0\nb,4,7,1\nc,0,1,8", "--rows"),
}


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_question_names_its_flag_and_each_answer_settles_it(command, kind):
    contents, flag = QUESTIONS[kind]
    assert flag in command(contents).refusal
    table = read_table(contents.encode())
    asked = guess(table, Choices())
    assert isinstance(asked, Question) and asked.problem.offers
    for answer in asked.problem.offers:
        assert all(answer.notice.render(Text(language)) for language in LANGUAGES)
        plan = guess(table, replace(Choices(), **answer.changes))
        assert isinstance(plan, Plan) and len(build(table, plan).truth)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("split", ["train", "test"]),
        ("whatever", ["Training set", "Test set"]),
        ("stage", ["train", "valid"]),
        ("set", ["val", "test"]),
        ("구분", ["학습", "테스트"]),
        ("is_train", [True, False]),
        ("is_test", [0, 1]),
        ("fold", ["train", "test"]),
        ("is_holdout", ["no", "yes"]),
        ("in_test_set", [0, 1]),
        ("train_flag", [1, 0]),
        ("data", ["X_train", "X_test"]),
        ("Partition", ["1_Training", "2_Testing"]),
        ("sample", ["in-sample", "out-of-sample"]),
        ("cohort", ["derivation", "validation"]),
        ("split", ["", "test"]),
        ("Usage", ["Training", "PublicTest"]),
    ],
)
def test_the_held_out_rows_are_judged(command, name, values):
    contents = saved({name: np.take(values, HALF), "y": Y, "pred": P})
    assert command(contents).json["metrics"]["f1"] == approx(f1_score(Y[HALF == 1], P[HALF == 1]))
    assert command(contents, "--all-rows").json["metrics"]["f1"] == approx(F1)
    assert command(contents, "--where", f"{name}={values[0]}").json["rows"] == np.sum(HALF == 0)


def test_conditions_on_one_column_widen_and_on_two_narrow(command):
    contents = saved({"split": np.take(["train", "test"], HALF), "pet": PETS[K], "y": Y, "pred": P})
    found = command(contents, "--where", "pet=cat", "--where", "PET=Dog").json
    assert found["rows"] == np.sum((K < 2) & (HALF == 1))
    assert "“cat”" in command(contents, "--where", "pet=cow").refusal
    assert "split=test" in command(contents, "--where", "pet").refusal


@pytest.mark.parametrize(
    "extra",
    [
        {"fold": np.arange(120) % 5},
        {"split": np.arange(120) % 5},
        {"Resample": [f"Fold{n % 2}" for n in range(120)]},
        {"index": np.arange(120) % 24, "fold": np.arange(120) // 24},
        {"group": HALF},
        {"patient_id": np.arange(120) // 2, "eye": np.tile(["L", "R"], 60)},
        {"vehicle": np.take(["train", "bus", "car"], K)},
        {"body_weight": W},
        {"method": np.take(["card", "cash", "gift"], K)},
        {"w": W - 0.5},
        {"dataset": np.take(["imdb", "yelp"], HALF)},
        {"task": np.take(["analysis of text", "assessment of risk"], HALF)},
    ],
    ids=",".join,
)
def test_folds_groups_and_features_change_nothing(command, extra):
    found = command(saved(extra | {"y": Y, "pred": P})).json
    assert (found["rows"], found["metrics"]["f1"], found["warnings"]) == (120, approx(F1), [])


@pytest.mark.parametrize("case", ["id", "text", None])
@pytest.mark.parametrize("column", ["model", "prompt"])
def test_models_in_rows_are_the_models_in_columns(command, case, column):
    ids = {case: [f"case {n}" for n in range(120)]} if case else {}
    long = stacked(*(ids | {column: n, "y": Y, "score": s} for n, s in (("u", S), ("v", RIVAL))))
    found = command(saved(long.sample(frac=1, random_state=0) if case else long)).json
    wide = command(saved({"y": Y, "u": S, "v": RIVAL})).json
    for one, other in zip(*(each["leaderboard"]["models"] for each in (found, wide)), strict=True):
        assert (one["name"], one["metrics"]) == (other["name"], approx(other["metrics"]))
        assert one["behind"] == approx(other["behind"])


def test_a_grid_of_settings_is_a_model_for_each(command):
    grid = {(2, "gini"): P, (2, "extra"): Q, (5, "gini"): HALF, (5, "extra"): 1 - P}
    parts = (
        {"rowIndex": range(120), "obs": Y, "pred": p, "mtry": m, "rule": r}
        for (m, r), p in grid.items()
    )
    right = {f"mtry={m}, {r}": f1_score(Y, p) for (m, r), p in grid.items()}
    assert board(command(saved(stacked(*parts)))) == approx(right)


def test_the_known_models_in_rows(command):
    found = board(command(CASES / "models_in_rows.csv"), "macro_f1")
    assert found == approx({"boost": 0.8291, "ridge": 0.6429}, abs=1e-4)
    pooled = command(CASES / "models_in_rows.csv", "--no-model-column").json
    assert pooled["metrics"]["macro_f1"] == approx(0.7382, abs=1e-4)
    found = board(command(CASES / "tuning_grid_stacked.csv"), "accuracy")
    assert found == {"mtry=2": 1, "mtry=5": 0.5}


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("sample_weight", ""),
        ("caseWeights", ""),
        ("obs_wgt", ""),
        ("가중치", ""),
        ("weight", "--weight weight"),
    ],
)
def test_weights_are_used_as_scikit_learn_uses_them(command, name, flags):
    contents = saved({"y": Y, "score": S, name: W})
    found = command(contents, *flags.split()).json["metrics"]
    right = f1_score(Y, P, sample_weight=W), roc_auc_score(Y, S, sample_weight=W)
    assert (found["f1"], found["roc_auc"]) == approx(right)
    assert command(contents, "--no-weight").json["metrics"]["f1"] == approx(F1)


@pytest.mark.parametrize("shift", [-1, 1])
@pytest.mark.parametrize(("truth", "said"), [(Y, P), (K, SAID)], ids=["two", "three"])
def test_shifted_codes_are_matched_for_that_model_alone(command, truth, said, shift):
    found = board(command(saved({"y": truth, "a_pred": said + shift, "b_pred": said})), "accuracy")
    assert found == approx(dict.fromkeys(["a_pred", "b_pred"], np.mean(truth == said)))


@pytest.mark.parametrize(("same", "f1"), [("-1=1", 0.6), ("-1=0", 1 / 3)])
def test_one_pair_of_two_implies_the_other(command, same, f1):
    assert command(CASES / "outlier_coding.csv", "--same", same).json["metrics"]["f1"] == approx(f1)


@pytest.mark.parametrize("pair", ["0 1", "-1 1", "1 2", "no yes", "ham spam", "cat dog", "dog cat"])
def test_the_area_is_the_same_whichever_class_is_positive_or_it_is_asked(command, pair):
    low, high = pair.split()
    contents = saved({"y": np.where(Y, high, low), "score": S})
    for positive in (high, low):
        outcome = command(contents, f"--positive={positive}")
        if low.isalpha() and positive == low and "--score-of" in outcome.err:
            outcome = command(contents, "--positive", low, "--score-of", high)
        assert outcome.json["metrics"]["roc_auc"] == approx(AREA)


@pytest.mark.parametrize("scores", [LOGITS, 100 * softmax(LOGITS, 1)], ids=["logits", "per cent"])
def test_scores_of_many_classes_become_probabilities(command, scores):
    found = command(saved({"y": PETS[K], **dict(zip(PETS, scores.T, strict=True))})).json
    right = roc_auc_score(K, softmax(LOGITS, 1), multi_class="ovr")
    assert found["metrics"]["roc_auc"] == approx(right)


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"id": range(120), "y_true": Y, "y_pred": None}, "“y_pred”"),
        ({"id": range(120), "y_true": None, "y_pred": P, "score": S}, "“y_true”"),
        ({"sex": HALF, "age": K * 9, "label": Y, "prediction": None}, "“prediction”"),
        ({"id": range(120), "y_true": Y}, "no predictions to judge"),
        ({"id": range(120), "prediction": P}, "no truth"),
        ({"predicted": P, "score": S}, "no truth"),
        ({"y_true": 50 * W, "y_pred": 50 * S}, "measurements"),
        ({"y": Y, "pred": P, "sample_weight": W - 0.5}, "a weight is a finite number"),
    ],
    ids=lambda value: "" if isinstance(value, str) else ",".join(value),
)
def test_a_refusal_names_the_real_cause(command, columns, said):
    assert said in command(saved(columns)).refusal


@pytest.mark.parametrize(
    "columns",
    [
        {"y": Y, "pred": P, "score": S, "sample_weight": W},
        {"y": np.where(Y, "None", "Mild"), "p_Mild": 1 - S},
        {"y": PETS[K], **dict(zip(PETS, softmax(LOGITS, 1).T, strict=True))},
        {
            "y": PETS[K],
            "pred": np.where(W < 0.2, None, PETS[SAID]),
            **dict(zip(PETS, LOGITS.T, strict=True)),
        },
    ],
    ids=",".join,
)
def test_the_scikit_learn_lines_print_the_reports_numbers(reproduces, tmp_path, columns):
    (path := tmp_path / "predictions.csv").write_text(saved(columns))
    for source in (str(path), None):
        reproduces(analyse(path, Choices()), source)


def test_pairs_that_leave_a_model_in_doubt_are_asked_about_again(command):
    contents = saved({"y": PETS[K], "pred": SAID})
    assert "--same" in command(contents, "--same", "0=cat").refusal
    flags = [f"--same={code}={pet}" for code, pet in enumerate(PETS)]
    assert command(contents, *flags).json["metrics"]["accuracy"] == np.mean(K == SAID)


def test_test_rows_without_a_truth_are_asked_about(command):
    columns = {"split": np.take(["valid", "test"], HALF), "y": np.where(HALF, None, Y), "pred": P}
    assert "have no true labels" in command(saved(columns)).refusal


@pytest.mark.parametrize(
    "models",
    [{"weighted": S, "not weighted": RIVAL}, {"decision_tree": P, "logit": Q, "knn": HALF}],
    ids=",".join,
)
def test_a_word_in_a_models_name_does_not_outrank_its_contents(command, models):
    right = {name: f1_score(Y, values >= 0.5) for name, values in models.items()}
    assert board(command(saved({"y": Y, **models}))) == approx(right)


def test_labels_under_the_name_of_an_id(command):
    found = command(saved({"key": PETS[K], "predicted_key": PETS[SAID]})).json
    assert found["metrics"]["accuracy"] == np.mean(K == SAID)


def test_too_many_steps_leave_the_counts_of_pairs(monkeypatch):
    monkeypatch.setattr(snippet, "MOST_STEPS", 10)
    report = analyse(saved({"y": Y, "score": S}).encode(), Choices())
    exec(snippet.sklearn_lines(report, None), script := {})
    assert (script["results"]["f1"], script["results"]["roc_auc"]) == approx((F1, AREA))
    assert "average_precision" not in script["results"]


@pytest.mark.parametrize(
    ("contents", "flags", "accuracy"),
    [
        (CASES / "factor_codes.csv", "--same 2=2", 0.1),
        (rows("truth,pred / 1,1 / 0,0 / 1,-1 / 0,0"), "--same -1=-1", 0.75),
        (rows("n,truth,pred / 1,1,1 / 2,0,0 / 3,1,1 / 4,0,1"), "--count n", 0.6),
        (rows("truth,pred / 1,1 / 1,0 / 0,0 / 0,0 / 2,1"), "--all-rows", 0.6),
    ],
)
def test_a_flag_takes_the_file_as_it_stands(command, contents, flags, accuracy):
    assert command(contents, *flags.split()).json["metrics"]["accuracy"] == approx(accuracy)


def test_a_laboratorys_test_is_a_prediction_and_no_split(command):
    assert command(saved({"truth": Y, "test": P})).json["metrics"]["f1"] == approx(F1)


def test_logarithms_of_probabilities(command):
    logarithms = np.log(softmax(LOGITS, 1)).T
    columns = {f"logprob_{pet}": values for pet, values in zip(PETS, logarithms, strict=True)}
    found = command(saved({"y": PETS[K], **columns})).json["metrics"]["roc_auc"]
    assert found == approx(roc_auc_score(K, softmax(LOGITS, 1), multi_class="ovr"))
