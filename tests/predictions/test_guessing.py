import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from confusion_lab.predictions import NO_COLUMN, Choices, cases_of, guess, read_table
from confusion_lab.report import analyse

RANDOM = np.random.default_rng(0)
Y, SEX = RANDOM.integers(0, 2, (2, 200))
K, AGE, NOISE = RANDOM.integers(0, 3, 200), RANDOM.integers(18, 90, 200), RANDOM.random(200)
LOGIT = RANDOM.normal(2 * Y - 1)
S = 1 / (1 + np.exp(-LOGIT))
P = (S >= 0.5).astype(int)
SHARES = RANDOM.dirichlet([1, 1, 1], 200)
PETS = np.array(["cat", "dog", "새"])


def saved(columns):
    return pd.DataFrame(columns).to_csv(index=False)


def table(contents):
    return read_table(contents.replace(" ", "\n").encode())


def guessed(contents, **wanted):
    return guess(table(contents), Choices(**wanted))


def built(contents, **wanted):
    return cases_of(table(contents), Choices(**wanted))


@pytest.mark.parametrize(
    ("contents", "truth", "prediction", "scores"),
    [
        ("y_pred,y_true 1,1 0,1 0,0", "y_true", "y_pred", ()),
        ("PredictedLabel,Label 1,1 0,1 0,0", "Label", "PredictedLabel", ()),
        ("label,actual 1,1 0,1 0,0", "actual", "label", ()),
        ("번호,정답,예측,정답여부 1,1,1,1 2,1,0,0 3,0,0,1", "정답", "예측", ()),
        ("species,prediction a,a b,a c,c", "species", "prediction", ()),
        ("target,prediction 1,.9 0,.2 0,.4", "target", "", ("prediction",)),
        ("id,survived,probability 1,1,.9 2,0,.2 3,0,.4", "survived", "", ("probability",)),
        ("target,smoker,score 1,0,.9 0,1,.2 0,0,.4", "target", "", ("score",)),
        ("y,age,forest,boost 1,30,.9,.8 0,41,.2,.3 0,35,.4,.1", "y", "", ("forest", "boost")),
        ("y,pred,body_weight,word_count 1,1,.5,7 0,1,.2,9 0,0,.4,7 0,0,.1,3", "y", "pred", ()),
        ("y,pred,credit_score 1,1,700 0,0,720 0,0,500", "y", "pred", ()),
        ("y,p,x -,-,- +,-,- +,+,a -,-,-", "y", "p", ()),
        ("y,p good,good poor,fair fair,poor average,good", "y", "p", ()),
        (",species,guess a1,x,x a2,z,x a3,w,w", "species", "guess", ()),
        ("y,margin 1,2.5 0,-1.5 0,.5", "y", "", ("margin",)),
        (",y,0,1 0,1,.1,.9 1,0,.8,.2 2,0,.6,.4", "y", "", ("0", "1")),
        ("y,p y,y n,y n,n y,y", "y", "p", ()),
        ("true,pred true,true false,true true,false", "true", "pred", ()),
        ("y,p 1.5,1.5 2.5,1.5 1.5,3 2.5,2.5 3,3 3,3", "y", "p", ()),
    ],
)
def test_columns(contents, truth, prediction, scores):
    cases = built(contents)
    found = cases.reading.choices
    assert (found.truth, "".join(found.predictions), found.scores) == (truth, prediction, scores)
    assert found.count == NO_COLUMN
    assert len(cases.truth) == contents.count(" ")


@pytest.mark.parametrize(
    "pair",
    ["1 0", "1 -1", "TRUE FALSE", "Yes No", "양성 음성", "악성 양성", "spam ham", "cat not_cat"],
)
def test_the_positive_class_by_name(pair):
    positive, negative = pair.split()
    assert guessed(f"y,p {negative},{positive} {positive},{negative}").choices.positive == positive


@pytest.mark.parametrize(
    ("contents", "choice", "options", "answer"),
    [
        ("a,b 1,1 0,1 0,0 1,1", "truth", ("a", "b"), "b"),
        ("y,age,a,b 1,30,1,0 0,41,1,0", "predictions", ("a", "b"), ("a",)),
        ("y,age,a,b,c 1,30,.1,.2,.3 0,41,.3,.2,.1", "scores", ("a", "b", "c"), ("c",)),
        ("y,prob_a,prob_b 1,.1,.9 0,.7,.3", "scores", ("prob_a", "prob_b"), ("prob_b",)),
        ("y,p cat,cat dog,cat", "positive", ("cat", "dog"), "dog"),
        ("y,p,people 1,1,40 1,0,7 0,1,9 0,0,300", "count", ("people",), NO_COLUMN),
    ],
)
def test_a_toss_up_is_asked_and_the_answer_settles_it(contents, choice, options, answer):
    asked = guessed(contents).problem
    assert (asked.choice, asked.options) == (choice, options)
    assert getattr(built(contents, **{choice: answer}).reading.choices, choice) == answer


def test_a_question_keeps_what_was_settled():
    asked = guessed("y,p cat,cat dog,cat", threshold=0.3)
    assert (asked.choices.truth, asked.choices.predictions, asked.choices.threshold) == (
        "y",
        ("p",),
        0.3,
    )
    assert asked.classes == ("cat", "dog")


def test_labels_that_sound_like_column_names_do_not_move_the_header():
    assert read_table(b"a,b\nTrue,False\nFalse,False").names == ("a", "b")
    assert read_table(b"a,b\nclass 1,class 2\nclass 3,class 3").names == ("a", "b")


def test_numbered_models_are_not_taken_for_classes():
    cases = built("y,score_1,score_2 1,.9,.8 0,.2,.3", positive="0")
    assert [model.scores[0].of_class for model in cases.reading.models] == ["1", "1"]


@pytest.mark.parametrize(("name", "pair"), [("proba", "ab"), ("y-score", "-+")])
def test_a_class_is_not_found_inside_a_plain_name(name, pair):
    cases = built(f"y,{name} {pair[0]},.2 {pair[1]},.9", positive=pair[1])
    assert cases.models[0].score.tolist() == [0.2, 0.9]


def test_a_column_can_be_declined():
    contents = "y,p,score,n 1,0,.9,5 0,0,.2,7"
    cases = built(contents, predictions=(), count=NO_COLUMN)
    (model,) = cases.models
    assert (model.predicted, cases.counts, model.score.tolist()) == (None, None, [0.9, 0.2])
    assert built(contents, scores=()).models[0].score is None


def test_a_class_that_is_never_the_truth_can_win_a_row():
    report = analyse(b"y,p_c,p_a,p_b\na,.1,.8,.1\nb,.6,.1,.3\nb,.1,.2,.7", Choices())
    assert report.classes == ("a", "b", "c")
    assert report.matrix.counts.tolist() == [[1, 0, 0], [0, 1, 1], [0, 0, 0]]


def test_confidence_in_the_predicted_class_is_not_taken_for_the_positives_score(command):
    outcome = command("y,pred,score\n1,1,.9\n1,1,.6\n0,0,.99\n0,0,.7\n")
    assert outcome.json["metrics"]["roc_auc"] == 1
    assert "confidence" in outcome.err


def test_one_score_for_many_classes_is_set_aside_with_a_warning(command):
    outcome = command("y,pred,confidence\na,a,.9\nb,c,.6\nc,c,.8\n")
    assert outcome.json["metrics"]["roc_auc"] is None
    assert "“confidence”" in outcome.err


def test_two_sheets_of_predictions_are_a_toss_up(command, workbook):
    book = workbook(train=[["y", "p"], [1, 1], [0, 0]], test=[["y", "p"], [1, 0], [0, 0]])
    assert "--sheet" in command(book).refusal
    assert command(book, "--sheet", "test").json["metrics"]["accuracy"] == 0.5


@pytest.mark.parametrize(
    ("columns", "roles"),
    [
        ({"human_label": Y, "llm_label": P}, "human_label llm_label"),
        ({"is_ai": Y, "pred": P}, "is_ai pred"),
        ({"true_model": K, "pred_model": K[::-1]}, "true_model pred_model"),
        ({"on_time": Y, "score": S}, "on_time score"),
        ({"성별": SEX, "이탈여부": Y, "이탈확률": S}, "이탈여부 이탈확률"),
        ({"sex": SEX, "class": ["?", *Y[1:]], "score": S}, "class score"),
        ({"sex": SEX, "class": PETS[K], "xgb": PETS[K[::-1]]}, "class xgb"),
        ({"y": Y, "pred": P, "f1_score": 0.7}, "y pred"),
        ({"TRUELABEL": Y, "predlabel": P}, "TRUELABEL predlabel"),
        ({"Pclass": K + 1, "Survived": Y, "pred": P}, "Survived pred"),
        ({"category": PETS[K], "is_fraud": Y, "score": S}, "is_fraud score"),
        ({"Obs": range(200), "y": Y, "pred": P}, "y pred"),
        ({"label": K, "label_name": PETS[K], "pred": PETS[K[::-1]]}, "label_name pred"),
        ({"sex": SEX, "churn": Y, "churn_prob": S}, "churn churn_prob"),
        ({"run": 3, "kfold": K, "died": Y, "oof": S}, "died oof"),
        ({"label": Y, "pred": P, "true_positive": Y & P, "pred_correct": Y == P}, "label pred"),
        ({"prediction_id": RANDOM.permutation(200), "y": Y, "score": S}, "y score"),
        ({"y": Y, "prediction_date": PETS[K], "score": S, "decision_threshold": 0.5}, "y score"),
        ({"y": Y, "xgb": S, "birth_weight": NOISE}, "y xgb"),
        ({"y": Y, "pred": P, "ratio": NOISE, "xgb": S}, "y pred xgb"),
        ({"y": Y, "sex": SEX, "xgb": P, "score": S}, "y xgb score"),
        ({"y": Y, "logit": LOGIT, "prob": S}, "y prob"),
        ({"y": Y, "pred": P, "confidence": np.maximum(S, 1 - S), "prob": S}, "y pred prob"),
        ({"y": Y, "credit_score": AGE, "prob": S}, "y prob credit_score"),
        ({"y": Y, "pred": P, "Score": [0.8, 0.7] + [None] * 198}, "y pred"),
        ({"y": Y, "pred": P, "word_count": AGE}, "y pred"),
    ],
    ids=lambda value: "" if isinstance(value, str) else ",".join(value),
)
def test_columns_among_features_and_bookkeeping(command, columns, roles):
    used = command(saved(columns)).json["columns"]
    found = [used["truth"], used["prediction"], *used["scores"], used["count"]]
    assert list(filter(None, found)) == roles.split()


@pytest.mark.parametrize(
    ("columns", "flag"),
    [
        ({"real_estate": SEX, "label": Y, "pred": P}, "--truth"),
        ({"Purchase": Y, "Label": P, "Score": np.maximum(S, 1 - S)}, "--truth"),
        ({"age": AGE, "frequency": K, "y": Y, "pred": P}, "--count"),
    ],
)
def test_a_name_that_may_mislead_is_asked_about(command, columns, flag):
    assert flag in command(saved(columns)).refusal


@pytest.mark.parametrize("pattern", ["xgb_{}", "P(pet={})", "prob{}", "{}일 확률", "y_{}"])
def test_scores_whose_names_differ_only_in_the_class(command, pattern):
    scores = {pattern.format(PETS[at]): SHARES[:, at] for at in (2, 0, 1)}
    found = command(saved({"home": SEX, "pet": PETS[K], **scores})).json["metrics"]
    assert found["roc_auc"] == pytest.approx(roc_auc_score(K, SHARES, multi_class="ovr"))


@pytest.mark.parametrize(
    "columns",
    [
        {"y": Y, "prob_neg": 1 - S, "prob_pos": S},
        {"y": Y, "prob_negative": 1 - S},
        {"y": Y, "p_not_fraud": 1 - S, "p_fraud": S},
        {"y": Y, "p_no_show": S},
        {"y": np.where(Y, "Yes", "No"), "prob_0": 1 - S, "prob_1": S},
        {"y": Y, "pred": P, "prob": 1 - S},
        {"y": Y, "0": S},
        {"y": Y, "pred_0": S, "pred_1": (S + NOISE) / 2},
        {"y": Y, "model_0": S, "model_1": NOISE},
    ],
    ids=",".join,
)
def test_which_of_two_classes_a_score_is_for(command, columns):
    found = command(saved(columns)).json
    assert found["metrics"]["roc_auc"] == pytest.approx(roc_auc_score(Y, S))
    assert found["metrics"]["tp"] == np.sum(Y & P)


@pytest.mark.parametrize("name", ["total", "n_users", "Count of id", "0"])
@pytest.mark.parametrize("others", [{"pred": P}, {"pred": P, "day": K}, {"score": S.round(1)}])
def test_totals_under_a_loose_name(command, name, others):
    totals = pd.DataFrame({"y": Y, **others}).value_counts().reset_index(name=name)
    assert command(saved(totals)).json["rows"] == len(Y)


def test_of_two_probabilities_that_do_not_make_one_the_positives_is_used(command):
    columns = {"y": Y, "p_0": 0.25 + (LOGIT < 0) / 2, "p_1": 0.1 + (LOGIT > 0) / 2}
    assert "“p_1” alone" in command(saved(columns)).err
