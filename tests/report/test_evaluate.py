import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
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
    for given in (scores, scores.tolist(), pd.DataFrame(scores), named):
        assert evaluate(truth, scores=given).to_dict()["metrics"]["roc_auc"] == approx(area)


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
