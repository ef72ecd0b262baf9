import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from confusion_lab import evaluate
from tests.report.helpers import as_csv

TRUTH, SAID, SCORES = [1, 0, 1, 0, 1, 0], [1, 0, 0, 1, 1, 0], [0.9, 0.2, 0.4, 0.6, 0.8, 0.1]


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, pd.DataFrame])
def test_it_gives_the_commands_json(command, kind):
    printed = command(as_csv(y_true=TRUTH, y_pred=SAID, score=SCORES)).json
    assert evaluate(kind(TRUTH), kind(SAID), kind(SCORES)).to_dict() == printed


@pytest.mark.parametrize("kind", [bool, float, "category", "Int64", "string", "float32"])
def test_labels_of_any_type_are_matched_by_position(kind):
    truth = pd.Series(TRUTH, index=range(6, 0, -1)).astype(kind)
    assert evaluate(truth, pd.Series(SAID)).to_dict()["matrix"] == [[2, 1], [1, 2]]


@pytest.mark.parametrize("classes", [[0, 1], [False, True], [-1, 1], [2, 10, 11], list("cab")])
def test_a_table_of_scores_follows_the_sorted_classes(classes):
    random = np.random.default_rng(0)
    truth, scores = random.choice(classes, 80), random.dirichlet([1] * len(classes), 80)
    own = scores if len(classes) > 2 else scores[:, 1]
    area = metrics.roc_auc_score(truth, own, multi_class="ovr")
    named = pd.DataFrame(scores, columns=sorted(classes)).iloc[:, ::-1]
    for table in (scores, scores.tolist(), pd.DataFrame(scores), named):
        assert evaluate(truth, scores=table).to_dict()["metrics"]["roc_auc"] == approx(area)


def test_the_positive_class_can_be_named():
    found = evaluate(TRUTH, [*SAID[:5], 1], positive=0).to_dict()
    assert (found["positive"], found["metrics"]["recall"]) == ("0", approx(1 / 3))


def test_dicts_are_several_models():
    said, scores = {"tree": SAID, "forest": TRUTH}, {"forest": TRUTH, "tree": SCORES}
    models = evaluate(TRUTH, said, scores).to_dict()["leaderboard"]["models"]
    found = {m["name"]: (m["metrics"]["f1"], m["metrics"]["roc_auc"]) for m in models}
    assert found == {"forest": (1, 1), "tree": approx((2 / 3, 8 / 9))}


def test_it_shows_itself_with_its_warnings_and_keeps_labels_as_text():
    shown = evaluate(["<b>", "x", "x", None], ["<b>", "x", "<b>", "x"])
    assert "Left out 1 row" in repr(shown) and "Confusion matrix" in str(shown)
    page = shown._repr_html_()
    assert "Left out 1 row" in page and '<th scope="row">&lt;b&gt;</th>' in page
    assert "<details>" in page and "<script" not in page and "<style" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((TRUTH,), "y_pred, scores or both"),
        ((TRUTH, SAID[1:]), "differ in length"),
        ((TRUTH, SCORES, SCORES), "give them once"),
        ((np.ones((6, 2)), SAID), "multi-label"),
        ((TRUTH, np.ones((6, 2))), "multi-label"),
        (("abc", "abc"), "one value a case"),
        ((list("ababab"), None, np.ones((6, 3))), "3 columns"),
        ((list("abcabc"), None, SCORES), "a column for each"),
        ((TRUTH, [-1, 1, 1, 1, -1, 1]), "labels of y_true"),
        ((TRUTH, {1: SAID, "1": SAID}), "name of its own"),
        ((list("abab"), list("abba")), "positive="),
        (([], []), "no rows|empty"),
    ],
)
def test_bad_input_says_what_is_wrong(arguments, message):
    with pytest.raises(ValueError, match=message):
        evaluate(*arguments)


def test_the_package_is_light_and_evaluate_needs_no_streamlit():
    script = (
        "import sys, confusion_lab\n"
        "assert not {'numpy', 'pyarrow'} & set(sys.modules)\n"
        "confusion_lab.evaluate([0, 1], [0, 1])._repr_html_()\n"
        "assert 'streamlit' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def numbers(report):
    keys = ("metrics", "standing", "behind", "threshold")
    return [[model[key] for key in keys] for model in report.to_dict()["leaderboard"]["models"]]


ODD_NAMES = [
    "weighted",
    "not weighted",
    "negative",
    "y_true",
    "score",
    "0",
    "p_1",
    "count",
    "",
    " ",
]
NAMES = st.lists(st.sampled_from(ODD_NAMES) | st.text(), min_size=3, max_size=3, unique=True)


@settings(max_examples=40, deadline=None)
@given(NAMES)
@example(["weighted", "not weighted", "negative"])
def test_renaming_a_model_changes_no_number(names):
    def report(one, two, three):
        rival = [0.7, 0.5, 0.6, 0.8, 0.9, 0.55]
        return evaluate(TRUTH, {one: SAID, three: TRUTH}, {one: SCORES, two: rival})

    assert numbers(report(*names)) == numbers(report("a", "b", "c"))


def test_labels_and_scores_under_two_names_are_two_models():
    models = evaluate(TRUTH, {"tree": SAID}, {"forest": SCORES}).to_dict()["leaderboard"]["models"]
    areas = {model["name"]: model["metrics"]["roc_auc"] for model in models}
    assert areas == {"tree": None, "forest": approx(8 / 9)}


def test_one_score_is_class_ones_whichever_is_positive():
    assert evaluate(TRUTH, scores=SCORES, positive=0).to_dict()["metrics"]["roc_auc"] == approx(
        8 / 9
    )


def test_logits_go_through_a_softmax():
    logits = [[2, 0, 0], [5, 8, 5], [3, 3, 6], [1, -1, -1]]
    assert evaluate(list("abca"), scores=logits).to_dict()["metrics"]["roc_auc"] == 1


def test_a_one_hot_truth_and_probabilities_as_predictions():
    random = np.random.default_rng(0)
    truth, scores = random.integers(0, 3, 50), random.dirichlet([1, 1, 1], 50)
    right = evaluate(truth, scores=scores).to_dict()["metrics"]
    named = pd.DataFrame(np.eye(3, dtype=bool)[truth], columns=list("zyx"))
    for y_true in (truth, np.eye(3)[truth], named):
        assert evaluate(y_true, scores).to_dict()["metrics"] == approx(right)
    assert evaluate(TRUTH, SCORES).to_dict() == evaluate(TRUTH, scores=SCORES).to_dict()


@pytest.mark.parametrize("absent", [0, 1, 2])
def test_scores_for_a_class_that_the_truth_lacks(absent):
    random = np.random.default_rng(0)
    truth = random.choice([code for code in range(3) if code != absent], 50)
    scores = random.dirichlet([1, 1, 1], 50)
    named = np.take(list("abc"), truth), pd.DataFrame(scores, columns=["p_a", "p_b", "p_c"])
    for y_true, table in ((truth, scores), named):
        found = evaluate(y_true, scores=table).to_dict()
        assert found["metrics"]["accuracy"] == np.mean(truth == scores.argmax(1))
        assert len(found["classes"]) == 3


def test_indexes_in_another_order_are_refused():
    truth, said = pd.Series(TRUTH), pd.Series(SAID).iloc[::-1]
    with pytest.raises(ValueError, match="another order"):
        evaluate(truth, {"tree": said})
    assert evaluate(truth, said.reindex(truth.index)).to_dict()["matrix"] == [[2, 1], [1, 2]]


def test_a_masked_value_is_missing():
    mask = [True, *[False] * 5]
    for truth, scores in (
        (np.ma.array(TRUTH, mask=mask), SCORES),
        (TRUTH, np.ma.array(SCORES, mask=mask)),
    ):
        assert evaluate(truth, scores=scores).to_dict()["rows"] == 5


def test_a_lone_score_has_the_same_owner_as_in_a_file(command):
    truth = ["cat"] * 10 + ["dog"] * 30
    of_dog = np.linspace(0.01, 0.99, 40)
    said = np.where(of_dog > 0.4, "dog", "cat")
    in_file = command(as_csv(y_true=truth, y_pred=said, score=of_dog)).json["metrics"]
    assert evaluate(truth, said, of_dog).to_dict()["metrics"] == in_file
    assert in_file["roc_auc"] == 1
